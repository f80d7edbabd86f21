/** Word's .docx, by way of HTML. */
import JSZip from 'jszip';
import mammoth from 'mammoth';
import { LexmineError } from '../../runtime/errors.js';
import { MAX_DOCUMENT_SIZE, tooLarge } from '../limits.js';
import { reasonOf } from '../problems.js';
import type { Content } from '../raw.js';
import { readHtml } from './html.js';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name^='toc '] => nav > p:fresh",
  "p[style-name^='List Bullet'] => ul > li:fresh",
  "p[style-name='Definition Term'] => dl > dt:fresh",
  "p[style-name='Definition'] => dl > dd:fresh",
  "p[style-name='Source Code'] => pre:fresh",
  "p[style-name='HTML Preformatted'] => pre:fresh",
  "r[style-name='Emphasis'] => em",
  "r[style-name='Verbatim Char'] => code",
];

export async function readWord(content: Uint8Array): Promise<Content> {
  const buffer = Buffer.from(content.buffer, content.byteOffset, content.length);
  try {
    await checkSize(await JSZip.loadAsync(buffer));
    const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
    const { value } = await mammoth.convertToHtml({ buffer }, { styleMap: STYLES, convertImage });
    // Only bookmarks become ids, and no viewer goes to one.
    return readHtml(value, { hasAnchors: false });
  } catch (cause) {
    if (cause instanceof LexmineError) throw cause;
    const message = `is not a readable Word file (${reasonOf(cause).split(/[?:]/)[0].trim()}); save it again as .docx`;
    throw new LexmineError('INVALID_INPUT', message, { cause });
  }
}

/** Inflates without keeping anything, as the sizes that an archive states may be false. */
async function checkSize(archive: JSZip): Promise<void> {
  let size = 0;
  for (const file of archive.file(/^(?!.*\/(?:media|embeddings)\/.*(?<!\.xml)$)/)) {
    await new Promise((resolve, reject) => {
      const stream = file.nodeStream().on('error', reject).on('end', resolve);
      stream.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size <= MAX_DOCUMENT_SIZE) return;
        stream.pause();
        reject(tooLarge('its decompressed text'));
      });
    });
  }
}

/** The text of a PDF. Runs on worker threads only. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { LexmineError } from '../../runtime/errors.js';
import { reasonOf } from '../problems.js';
import type { Content } from '../raw.js';
import { type Font, type Line, linesOf } from './lines.js';
import { blocksOf } from './paragraphs.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf['getPage']>>;

const PDFJS_FOLDER = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
const OPTIONS = {
  verbosity: 0,
  // No image is decoded.
  maxImageSize: 1,
  disableFontFace: true,
  // Without Adobe's character maps, the text of many Japanese and Chinese fonts is dropped in silence.
  cMapUrl: `${PDFJS_FOLDER}/cmaps/`,
  standardFontDataUrl: `${PDFJS_FOLDER}/standard_fonts/`,
};

// pdf.js needs this to hand over a font, and Node 20 lacks it. The worker's globals are nobody else's.
if (!('transferToFixedLength' in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    value(this: ArrayBuffer, length: number): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this).subarray(0, length));
      return copy.buffer;
    },
  });
}

export async function readPdf(content: Uint8Array): Promise<Content> {
  let pdf: Pdf | undefined;
  try {
    pdf = await getDocumentProxy(new Uint8Array(content), OPTIONS);
    const [pages, fonts]: [Line[][], Map<string, Font>] = [[], new Map()];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number), fonts));
    if (pages.every((lines) => lines.length === 0)) {
      throw new LexmineError('INVALID_INPUT', 'the PDF has no text, so it is probably a scan; run OCR on it first');
    }
    const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
    return { title: (typeof Title === 'string' && Title.trim()) || undefined, blocks: blocksOf(pages) };
  } catch (cause) {
    if (cause instanceof LexmineError) throw cause;
    const isLocked = (cause as Error).name === 'PasswordException';
    const message = isLocked
      ? 'the PDF needs a password; save a copy without one'
      : `is not a readable PDF (${reasonOf(cause)}); get a new copy`;
    throw new LexmineError('INVALID_INPUT', message, { cause });
  } finally {
    await pdf?.loadingTask.destroy();
  }
}

async function readPage(page: Page, fonts: Map<string, Font>): Promise<Line[]> {
  const { items, styles } = await page.getTextContent();
  const unseen = Object.keys(styles).filter((id) => !fonts.has(id));
  // Only drawing a page reveals its fonts' names, and that costs more than its text: draw those that bring a new one.
  if (unseen.length > 0) await page.getOperatorList();
  for (const id of unseen) {
    const name: string = (page.commonObjs.has(id) && page.commonObjs.get(id)?.name) || '';
    fonts.set(id, fontOf(name));
  }
  const lines = linesOf(
    items.filter((item) => 'str' in item),
    fonts,
    page.getViewport({ scale: 1 }).transform,
    page.pageNumber,
  );
  page.cleanup();
  return lines;
}

/** The short names are TeX's. */
function fontOf(name: string): Font {
  if (/mono|courier|consol|typewriter|\b(?:cm|sf|tx|t1x)tt|nimbusmon/i.test(name)) return 'code';
  if (/bold|black|heavy|demi|-medi(?!um)|\b(?:cm|sf)bx/i.test(name)) return 'strong';
  return /ital|oblique|-it\b|\b(?:cm|sf)(?:ti|sl)/i.test(name) ? 'emphasis' : 'plain';
}

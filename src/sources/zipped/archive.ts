/** The zip archives that Office, OpenDocument and EPUB files are. */
import { posix } from 'node:path';
import { type CheerioAPI, load } from 'cheerio/slim';
import JSZip from 'jszip';
import { LexmineError, reasonOf } from '../../runtime/errors.js';
import type { ZippedFormat } from '../detect.js';
import { MAX_DOCUMENT_SIZE, tooLarge } from '../limits.js';
import { parseTree } from '../markup/tree.js';

/** A part that another refers to, and the last word of its type, such as `worksheet`. */
interface Relation {
  readonly path: string;
  readonly type: string;
}

/** The part by which each format is known. */
const MAIN_PARTS: readonly (readonly [ZippedFormat, RegExp])[] = [
  ['word', /^word\/document\d*\.xml$/],
  ['slides', /^ppt\/presentation\.xml$/],
  ['workbook', /^xl\/workbook\.xml$/],
  ['epub', /^META-INF\/container\.xml$/],
  ['open-document', /^content\.xml$/],
];

/** What a zip archive holds, if it is whole and is a document. */
export async function zippedFormat(content: Uint8Array): Promise<ZippedFormat | undefined> {
  const zip = await JSZip.loadAsync(content).catch(() => undefined);
  return MAIN_PARTS.find(([, part]) => zip?.file(part).length)?.[0];
}

export const parseXml = (xml: string): CheerioAPI => load(parseTree(xml, { xmlMode: true }), { xml: true });

/** The path of the part that `target` names from the part at `path`. */
export const resolvePart = (path: string, target: string): string =>
  posix.resolve('/', posix.dirname(path), target).slice(1);

export class Archive {
  readonly zip: JSZip;
  #inflated = 0;

  private constructor(zip: JSZip) {
    this.zip = zip;
  }

  /** Reads an archive. Any failure is put as that of a file of this kind, such as `Word file`. */
  static async read<T>(content: Uint8Array, kind: string, read: (archive: Archive) => Promise<T>): Promise<T> {
    try {
      return await read(new Archive(await JSZip.loadAsync(content)));
    } catch (cause) {
      if (cause instanceof LexmineError) throw cause;
      const message = `is not a readable ${kind} (${reasonOf(cause).split(/[?:]/)[0].trim()}); save it again`;
      throw new LexmineError('INVALID_INPUT', message, { cause });
    }
  }

  has(path: string): boolean {
    return this.zip.file(path) !== null;
  }

  /** Hands on a part's text as it is inflated. All parts together are bounded, as the stated sizes may be false. */
  stream(path: string, onText: (text: string) => void): Promise<void> {
    const decoder = new TextDecoder();
    return new Promise((resolve, reject) => {
      const stream = this.zip.file(path)?.nodeStream();
      if (!stream) throw new Error(`${path} is missing`);
      stream.on('error', reject).on('end', resolve);
      stream.on('data', (chunk: Buffer) => {
        try {
          this.#inflated += chunk.length;
          if (this.#inflated > MAX_DOCUMENT_SIZE) throw tooLarge('its decompressed text');
          onText(decoder.decode(chunk, { stream: true }));
        } catch (error) {
          stream.pause();
          reject(error);
        }
      });
    });
  }

  async text(path: string): Promise<string> {
    const chunks: string[] = [];
    await this.stream(path, (text) => chunks.push(text));
    return chunks.join('');
  }

  async xml(path: string): Promise<CheerioAPI> {
    return parseXml(await this.text(path));
  }

  /** What a part of an Office file refers to, by id. */
  async relations(path: string): Promise<Map<string, Relation>> {
    const list = resolvePart(path, `_rels/${posix.basename(path)}.rels`);
    const relations = this.has(list) ? (await this.xml(list))('Relationship').toArray() : [];
    return new Map(
      relations.map(({ attribs: { Id, Target = '', Type = '' } }) => [
        Id,
        { path: resolvePart(path, Target), type: posix.basename(Type) },
      ]),
    );
  }
}

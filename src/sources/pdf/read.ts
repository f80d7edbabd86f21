/** The text of a PDF. Runs on worker threads only. */
import { fileURLToPath } from 'node:url';
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { LexmineError, reasonOf } from '../../runtime/errors.js';
import type { Content } from '../raw.js';
import { type FontData, type Glyph, Typesetter } from './glyphs.js';
import { type Line, linesOf } from './lines.js';
import { blocksOf } from './paragraphs.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf['getPage']>>;

const OPTIONS = {
  verbosity: 0,
  // No image is decoded.
  maxImageSize: 1,
  // With no page to load its fonts into, pdf.js would trace the outline of every glyph.
  disableFontFace: false,
  ownerDocument: { fonts: new Set() } as never,
  // Without Adobe's character maps, the text of many Japanese and Chinese fonts is dropped in silence.
  cMapUrl: `${fileURLToPath(new URL('../../vendor/cmaps', import.meta.url))}/`,
  // Glyphs are placed but never drawn, and the standard fonts' widths are built in.
  standardFontDataUrl: undefined,
};

/** Tells a font from the images and patterns that a page also depends on. */
const FONT_ID = /^g_d\d+_f/;

// pdf.js needs these to hand over a font, and Node lacks them. The worker's globals are nobody else's.
Object.assign(globalThis, { FontFace: class {} });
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
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push(linesOf(await glyphsOf(await pdf.getPage(number)), number));
    }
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

const { OPS, AnnotationMode } = await getResolvedPDFJS();

/** The typesetter's method for each operator that it follows. */
const METHODS = new Map(
  Object.entries(OPS).flatMap(([name, code]) => {
    const method: unknown = Reflect.get(Typesetter.prototype, name);
    return typeof method === 'function' ? [[code, method] as const] : [];
  }),
);

async function glyphsOf(page: Page): Promise<Glyph[]> {
  const { fnArray: codes, argsArray: operands } = await page.getOperatorList({
    annotationMode: AnnotationMode.DISABLE,
  });
  const fonts = new Map<string, FontData>();
  const ids: string[] = operands.filter((_, index) => codes[index] === OPS.dependency).flat();
  for (const id of new Set(ids.filter((id) => FONT_ID.test(id)))) {
    fonts.set(id, await new Promise((resolve) => page.commonObjs.get(id, resolve)));
  }
  const typesetter = new Typesetter(page.getViewport({ scale: 1 }), fonts);
  for (const [index, code] of codes.entries()) METHODS.get(code)?.apply(typesetter, operands[index]);
  page.cleanup();
  return typesetter.glyphs;
}

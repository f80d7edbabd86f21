/** From a page's scattered runs of text to its lines. */
import type { MarkKind } from '../../text/document.js';
import { isUnspaced } from '../markup/wrapping.js';

export type Font = Extract<MarkKind, 'strong' | 'emphasis' | 'code'> | 'plain';

/** What pdf.js reports. */
export interface TextItem {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
  readonly fontName: string;
}

export interface Run {
  readonly text: string;
  readonly font: Font;
  /** Where it starts, if a gap too wide for a space comes before it. */
  readonly column?: number;
}

/** Lengths are in points, from the top left of the page as it is shown. */
export interface Line {
  readonly page: number;
  readonly runs: Run[];
  text: string;
  readonly left: number;
  right: number;
  /** Of the baseline. */
  y: number;
  /** Of the font of its longest run. */
  size: number;
}

/** In ems: a gap between words, and one between columns. */
const SPACE = 0.15;
const GUTTER = 1.5;
/** Text this much smaller than its line is a note's mark or a reading aid. */
const SMALL = 0.8;
const LIGATURE_OR_RADICAL = /[\ufb00-\ufb06\u2f00-\u2fdf]/g;

/** The lines in the order in which they are drawn, which is nearly always the order in which they are read. */
export function linesOf(
  items: readonly TextItem[],
  fonts: ReadonlyMap<string, Font>,
  [a, b, c, d, e, f]: readonly number[],
  page: number,
): Line[] {
  const lines: Line[] = [];
  let [longest, hasSpace] = [0, false];
  for (const { str, transform, width, fontName } of items) {
    // Word's bullets are in a font for private use.
    const text = str
      .replace(LIGATURE_OR_RADICAL, (glyph) => glyph.normalize('NFKC'))
      .replace(/^[\uf0a7\uf0b7\uf0d8]/, '•')
      .replace(/\p{Cc}|(?<=[ぁ-ヿ㐀-鿿]) (?=[ぁ-ヿ㐀-鿿])/gu, '');
    if (text.trim() === '') {
      hasSpace ||= text !== '';
      continue;
    }
    const [x, y] = [a * transform[4] + c * transform[5] + e, b * transform[4] + d * transform[5] + f];
    const size = Math.hypot(transform[2], transform[3]);
    const font = fonts.get(fontName) ?? 'plain';
    const line = lines.at(-1);
    const previous = line?.runs.at(-1)?.text.slice(-1) ?? '';
    if (!line || Math.abs(y - line.y) > 0.6 * Math.max(size, line.size) || x < line.left - size) {
      lines.push({ page, runs: [{ text, font }], text, left: x, right: x + width, y, size });
      [longest, hasSpace] = [text.length, false];
      continue;
    }
    const isNoteMark = size < SMALL * line.size && y < line.y - 0.2 * line.size && /^[\d*†]+$/.test(text);
    const gap = (x - line.right) / line.size;
    line.right = Math.max(line.right, x + width);
    if (isNoteMark) continue;
    // Justified CJK is spread letter by letter.
    const isSpread = gap < GUTTER && isUnspaced(previous) && isUnspaced(text[0]);
    const spaced = (hasSpace || gap > SPACE) && !isSpread ? ` ${text}` : text;
    const above = gap > GUTTER / 3 ? lines.at(-2)?.runs : undefined;
    const isAligned = above?.some(({ column }) => column !== undefined && Math.abs(column - x) < 1);
    line.runs.push({ text: spaced, font, column: gap > GUTTER || isAligned ? x : undefined });
    line.text += spaced;
    hasSpace = false;
    if (text.length > longest) [longest, line.size, line.y] = [text.length, size, y];
  }
  return lines;
}

/** From the glyphs of a line to its text. */
import { isUnspaced } from '../markup/wrapping.js';
import type { Font, Glyph } from './glyphs.js';
import type { Span } from './spans.js';

export interface Run {
  text: string;
  readonly font: Font;
}

/** In ems, the least gap that is a space: after a space was drawn, between letters, and beside CJK, which is spread. */
const SPACE = { drawn: 0.05, letters: 0.15, besideCjk: 0.6, withinCjk: 1.5 };
/** Text this much smaller than its line, and raised, may be a note's mark. */
const SMALL = 0.85;
const NOTE_MARK = /^[\d*∗†‡§¶,[\]()–-]$/;
/** Accents that stand alone, with the marks that combine. */
const ACCENTS = new Map(
  Object.entries({
    ...{ '`': '\u0300', ˋ: '\u0300', '´': '\u0301', ˊ: '\u0301', ˆ: '\u0302', '^': '\u0302', '˜': '\u0303' },
    ...{ '~': '\u0303', '¯': '\u0304', ˉ: '\u0304', '˘': '\u0306', '˙': '\u0307', '¨': '\u0308', '˚': '\u030a' },
    ...{ '˝': '\u030b', ˇ: '\u030c', '¸': '\u0327', '˛': '\u0328' },
  }),
);
const COMBINING = /^\p{Mn}$/u;
const DOTLESS: Readonly<Record<string, string>> = { ı: 'i', ȷ: 'j' };
const RIGHT_TO_LEFT = /[\u0590-\u06ff]/g;
const LEFT_TO_RIGHT = /[\dA-Za-z](?:[ -~]*[\dA-Za-z])?/g;

const middleOf = ({ left, right }: Glyph): number => (left + right) / 2;

/** Joins each accent to the letter that it is drawn over or under. */
function withAccents(glyphs: readonly Glyph[]): Glyph[] {
  return glyphs.filter((accent, index) => {
    const isCombining = accent.text >= '\u0300' && COMBINING.test(accent.text);
    const mark = isCombining ? accent.text : ACCENTS.get(accent.text);
    if (!mark) return true;
    // A mark with no width reaches back from where it is drawn.
    const middle = middleOf(accent) - (accent.right === accent.left ? 0.1 * accent.size : 0);
    const isBase = (base?: Glyph): boolean =>
      base !== undefined &&
      base.left <= middle &&
      middle < base.right &&
      /\p{L}$/u.test(base.text) &&
      !ACCENTS.has(base.text);
    const base = [glyphs[index - 1], glyphs[index + 1], glyphs[index - 2]].find(isBase);
    if (base) base.text = `${DOTLESS[base.text] ?? base.text}${mark}`.normalize();
    return !base;
  });
}

function isSpaceBetween(before: Glyph, glyph: Glyph, gap: number): boolean {
  if (gap < SPACE.drawn || glyph.text === '\u00ad') return false;
  const cjk = Number(isUnspaced(before.text)) + Number(isUnspaced(glyph.text));
  if (cjk === 2) return gap > SPACE.withinCjk;
  return glyph.isSpaced || gap > (cjk === 1 ? SPACE.besideCjk : SPACE.letters);
}

/** Hebrew and Arabic are drawn in the order in which they are seen. */
function inReadingOrder(text: string): string {
  if ((text.match(RIGHT_TO_LEFT)?.length ?? 0) <= text.length / 2) return text;
  const reversed = (part: string): string => [...part].reverse().join('');
  return reversed(text).replace(LEFT_TO_RIGHT, reversed);
}

/** The span of a line that has the most glyphs. */
export const mainOf = (spans: readonly Span[]): Span =>
  spans.reduce((main, span) => (span.glyphs.length > main.glyphs.length ? span : main));

/** The text of spans that make one line, without the marks of notes. */
export function runsOf(spans: readonly Span[]): Run[] {
  const { y, size } = mainOf(spans);
  const runs: Run[] = [];
  let before: Glyph | undefined;
  let run: Run | undefined;
  let right = -Infinity;
  let isSpaceDue = false;
  for (const span of spans) {
    for (const glyph of withAccents(span.glyphs)) {
      const gap = (glyph.left - right) / Math.max(glyph.size, before?.size ?? 0);
      isSpaceDue ||= before !== undefined && isSpaceBetween(before, glyph, gap);
      right = Math.max(right, glyph.right);
      if (glyph.size < SMALL * size && glyph.y < y - 0.2 * size && NOTE_MARK.test(glyph.text)) continue;
      if (run?.font !== glyph.font) {
        run = { text: '', font: glyph.font };
        runs.push(run);
      }
      run.text += isSpaceDue ? ` ${glyph.text}` : glyph.text;
      before = glyph;
      isSpaceDue = false;
    }
  }
  for (const run of runs) run.text = inReadingOrder(run.text);
  return runs;
}

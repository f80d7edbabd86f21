/** Vertical lines that were set with upright glyphs of a horizontal font, as browsers and word processors do. */
import { isUnspaced } from '../markup/wrapping.js';
import { DOWNWARD, type Glyph, MIDDLE } from './glyphs.js';

/** The most digits or letters that stand side by side within a vertical line. */
const MAX_SIDE_BY_SIDE = 3;
/** In ems: the longest step from a glyph to the next of its line. */
const MAX_STEP = 1.4;
/** These are moved to a corner of their square. */
const CORNERED = /[、。，．]/;

const isBeside = (a: Glyph, b: Glyph): boolean =>
  Math.abs(b.y - a.y) < 0.2 * a.size && b.left > a.left && b.left - a.right < 0.3 * a.size;

const isBelow = (a: Glyph, b: Glyph): boolean =>
  Math.abs(b.left - a.left) < 0.2 * a.size && b.y - a.y > 0.5 * a.size && b.y - a.y < MAX_STEP * a.size;

/** Whether more of the page's CJK glyphs follow each other downward than to the right. */
function isVertical(glyphs: readonly Glyph[]): boolean {
  let lead = 0;
  for (let index = 1; index < glyphs.length; index++) {
    const before = glyphs[index - 1];
    const glyph = glyphs[index];
    if (glyph.text < '\u2e80' || !isUnspaced(glyph.text) || !isUnspaced(before.text)) continue;
    if (glyph.angle === DOWNWARD || (glyph.angle === 0 && isBelow(before, glyph))) lead++;
    else if (isBeside(before, glyph)) lead--;
  }
  return lead > MAX_SIDE_BY_SIDE;
}

/** Upright glyphs that stand side by side, as one glyph of a vertical line. */
function turned(group: readonly Glyph[], before?: Glyph): Glyph {
  const [first] = group;
  const { size } = first;
  const top = first.y - (0.5 + MIDDLE) * size;
  const middle = (first.left + group[group.length - 1].right) / 2;
  const text = group.map((glyph) => glyph.text).join('');
  const glyph = { ...first, text, angle: DOWNWARD, left: top, right: top + size, y: MIDDLE * size - middle };
  const isCornered = CORNERED.test(text) && before && follows(before, glyph);
  return isCornered ? { ...glyph, left: before.right, right: before.right + size, y: before.y } : glyph;
}

const follows = (before: Glyph, { left, y, size }: Glyph): boolean =>
  before.angle === DOWNWARD && Math.abs(y - before.y) < size && Math.abs(left - before.right) < size;

/** On a vertical page, gives the upright glyphs of the vertical lines their direction. Running heads stay level. */
export function withVerticalLines(glyphs: readonly Glyph[]): readonly Glyph[] {
  if (!isVertical(glyphs)) return glyphs;
  const result: Glyph[] = [];
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    const isUpright = glyphs[start].angle === 0;
    while (isUpright && glyphs[end]?.angle === 0 && isBeside(glyphs[end - 1], glyphs[end])) end++;
    const [group, before] = [glyphs.slice(start, end), result.at(-1)];
    const glyph = isUpright && group.length <= MAX_SIDE_BY_SIDE && turned(group, before);
    const isCjk = isUnspaced(group[0].text);
    const next = glyphs[end]?.angle === 0 ? turned([glyphs[end]]) : glyphs[end];
    const isInLine = glyph && ((before && follows(before, glyph)) || (next && follows(glyph, next)));
    if (glyph && (isCjk ? group.length === 1 : isInLine)) result.push(glyph);
    else for (const level of group) result.push(level);
  }
  return result;
}

/** Cuts a page into regions, each of one column, in the order in which they are read. Spans are from the top down. */
import { continuesSentence, isUnspaced } from '../markup/wrapping.js';
import { alignedOn, between, emsOf, isLevel, levelRows, type Span, textOf } from './spans.js';

/** In ems: the narrowest gutter, and how far a line that is too long may reach over it. */
const GUTTER = 0.6;
const OVERHANG = 1;
/** In ems: the narrowest line of prose, and the narrowest column of anything else. */
const MIN_PROSE = 9;
const MIN_COLUMN = 7;
/** In ems: the widest space of a justified line. */
const MAX_SPACE = 2;
/** How much narrower than its neighbour a column of prose may be. */
const MIN_WIDTH_RATIO = 0.45;
/** The end of a clause, in text that has no spaces yet. */
const STOP = /\.$|\.\p{Lu}|[,。、，．]/u;
/** In ems by lines: the least white space in a gutter. The spaces of a few justified lines may line up by chance. */
const MIN_GUTTER_AREA = 3.5;
/** In ems: white space of this height across both columns may end them. */
const BREAK = 2.5;
/** In points: how far apart the starts of a column's lines may be. */
const ALIGNED = 2;
/** Columns within columns. Past this depth a region is read by rows, which bounds the time that a page takes. */
const MAX_DEPTH = 12;
/** How many of the commonest left edges are tried as that of a column. */
const MAX_EDGES = 12;

/** Two sides of a gutter, which are `spans[start..end]`. */
interface Cut {
  readonly start: number;
  readonly end: number;
  readonly left: Span[];
  readonly right: Span[];
  /** How many lines start at the gutter, and its width in ems. */
  readonly lines: number;
  readonly width: number;
}

/** Whether a span looks like a line from the middle of a sentence. */
export const isFlowing = (span: Span): boolean => emsOf(span) >= MIN_PROSE && continuesSentence(span.glyphs[0].text);

/** The spans of a side, with those joined that only the wide spaces of a justified line part. */
function linesIn(side: readonly Span[]): Span[] {
  const lines: Span[] = [];
  for (const row of levelRows(side)) {
    row.forEach((span, index) => {
      const line = index > 0 && lines[lines.length - 1];
      if (line && span.left - line.right < MAX_SPACE * span.size && emsOf(line) * emsOf(span) < MIN_PROSE ** 2) {
        line.right = span.right;
      } else lines.push({ ...span });
    });
  }
  return lines;
}

/** The width in ems of a side's full lines, if it is mostly such lines of sentences. A table's cells seldom are. */
function proseWidth(side: readonly Span[]): number | undefined {
  const lines = linesIn(side);
  const width = lines.map(emsOf).sort((a, b) => b - a)[lines.length >> 2];
  // CJK has no capitals to show that a line runs on, but its lines are all of one length.
  const isFull = (line: Span): boolean =>
    isUnspaced(line.glyphs[0].text) ? Math.abs(emsOf(line) - width) <= 1.5 : emsOf(line) >= 0.75 * width;
  const full = lines.filter(isFull);
  const runsOn = full.length >= 0.45 * lines.length && full.filter(isFlowing).length >= Math.max(1, full.length / 3);
  return runsOn && side.some((span) => STOP.test(textOf(span))) ? width : undefined;
}

/** Whether both sides are prose, in columns of much the same width. */
function hasProseSides({ left, right, lines, width }: Cut): boolean {
  if (lines * width < MIN_GUTTER_AREA) return false;
  const [a = 0, b = 0] = [left, right].map(proseWidth);
  return Math.min(a, b) > MIN_WIDTH_RATIO * Math.max(a, b);
}

/** Whether one side was drawn and then the other. A table is drawn by rows. */
function isDrawnApart({ left, right, lines }: Cut): boolean {
  const isLeft = new Set(left);
  const drawn = [...left, ...right].sort((a, b) => a.first - b.first);
  const turns = drawn.filter((span, index) => index > 0 && isLeft.has(span) !== isLeft.has(drawn[index - 1]));
  // A header and a footer may each add two turns.
  return turns.length <= Math.min(5, Math.max(1, lines / 4));
}

function widthOf(side: readonly Span[]): number {
  const [left, right] = [
    side.reduce((a, b) => (b.left < a.left ? b : a)),
    side.reduce((a, b) => (b.right > a.right ? b : a)),
  ];
  return (right.right - left.left) / right.size;
}

function isColumns(cut: Cut): boolean {
  const { left, right } = cut;
  if (left.length < 2 || right.length < 2) return false;
  const isSideBySide = left[0].y <= right[right.length - 1].y && right[0].y <= left[left.length - 1].y;
  if (!isSideBySide || widthOf(left) < MIN_COLUMN || widthOf(right) < MIN_COLUMN) return false;
  return hasProseSides(cut) || isDrawnApart(cut);
}

/** A cut without what is above or below the shorter side, such as a table under the columns. */
function sideBySide(cut: Cut): Cut {
  const beside = (side: Span[], other: Span[]): Span[] =>
    other.length === 0 ? [] : between(side, other[0].y - other[0].size, other[other.length - 1].y + other[0].size);
  return { ...cut, left: beside(cut.left, cut.right), right: beside(cut.right, cut.left) };
}

/** Narrows `spans[start..end]` to the columns themselves. The spans just outside, if any, cross the gutter. */
function trimmed(spans: readonly Span[], start: number, end: number): [number, number] {
  let [from, to] = [start, end];
  // What is level with a crossing line stays with it.
  while (start > 0 && from < to && isLevel(spans[from], spans[start - 1])) from++;
  while (end < spans.length && from < to && isLevel(spans[to - 1], spans[end])) to--;
  // A lone row far above or below is a title, a running head or a page number.
  const isApart = (index: number): boolean => spans[index].y - spans[index - 1].y > BREAK * spans[index].size;
  let [second, last] = [from, to - 1];
  while (second < to && isLevel(spans[second], spans[from])) second++;
  while (last > from && isLevel(spans[last - 1], spans[to - 1])) last--;
  return [second < to && isApart(second) ? second : from, last > second && isApart(last) ? last : to];
}

/** The stretches of the page in which nothing crosses a gutter that ends where `starts` start. */
function* cutsAt(spans: readonly Span[], starts: readonly Span[]): Generator<Cut> {
  const edge = starts.reduce((least, { left }) => Math.min(least, left), Infinity);
  const gapOf = ({ right, size }: Span): number => (edge - right) / size;
  const isLeft = ({ left, size }: Span): boolean => left < edge - GUTTER * size;
  // A line that has the other column's line beside it is merely too long.
  const crosses = (span: Span): boolean =>
    isLeft(span) && gapOf(span) < -OVERHANG && between(starts, span.y - span.size, span.y + span.size).length === 0;
  for (let from = 0, to = 0; from < spans.length; from = ++to) {
    while (to < spans.length && !crosses(spans[to])) to++;
    const [start, end] = trimmed(spans, from, to);
    const within = spans.slice(start, end);
    const [left, right] = [within.filter(isLeft), within.filter((span) => !isLeft(span))];
    const gaps = left.map(gapOf).filter((gap) => gap >= GUTTER);
    const aligned = right.filter((span) => span.left <= edge + ALIGNED).length;
    if (aligned < 2 || gaps.length < 0.75 * left.length) continue;
    yield { start, end, left, right, lines: aligned, width: gaps.reduce((a, b) => Math.min(a, b), Infinity) };
  }
}

/** The regions of some spans. The tallest pair of columns is cut first, and then each part in the same way. */
export function regionsOf(spans: Span[], depth = 0): Span[][] {
  const edges = alignedOn('left', spans, ALIGNED)
    .slice(1)
    .filter((starts) => starts.length >= 2 && depth < MAX_DEPTH)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_EDGES);
  const cuts = edges
    .flatMap((starts) => [...cutsAt(spans, starts)])
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  const cut = cuts.find((it) => isColumns(it) || isColumns(sideBySide(it)));
  if (!cut) return spans.length > 0 ? [spans] : [];
  const parts = [spans.slice(0, cut.start), cut.left, cut.right, spans.slice(cut.end)];
  return parts.flatMap((part) => regionsOf(part, depth + 1));
}

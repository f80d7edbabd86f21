/** The lines of one region in the order in which they are read, with a table's cells one after another. */
import { BULLET } from '../markup/text.js';
import { isFlowing } from './columns.js';
import { between, isCode, isLevel, levelRows, type Span, textOf } from './spans.js';

/** Spans that make one line of text, or one line of a cell. */
interface Segment {
  readonly spans: Span[];
  /** Whether it starts a cell of a row that has others. */
  isCell: boolean;
}

/** In ems, a gap parts cells: if other rows have one that ends there, if no line runs across it, and in any case. */
const CELL_GAP = { aligned: 0.7, open: 1.5, wide: 4 };
/** In ems: the longest step between the lines of a cell or a paragraph, and how far off other rows are looked for. */
const MAX_STEP = 1.6;
const NEAR = 4;
/** In ems: the shortest line that is taken to be broken for want of room, unless letter case shows that it is. */
const MIN_BROKEN = 3;
/** In ems: the shortest line of text that may have notes beside it without being a cell. */
const MIN_TEXT = 20;
/** The number of a section, a note or a reference. */
const LABEL = /^(?:[A-Z]?[\d.]+|\[\w+\]|\(?\w{1,3}[.)])$/;

const leftOf = ({ spans }: Segment): number => spans[0].left;
const rightOf = ({ spans }: Segment): number => spans[spans.length - 1].right;

/** Parts a row at the gaps between cells. The others are wide spaces, as in a justified line or after a bullet. */
function segmentsOf(row: readonly Span[], spans: readonly Span[], indented: ReadonlySet<Span>): Segment[] {
  const isBoundary = (before: Span, span: Span): boolean => {
    const { y, size } = span;
    const gap = (span.left - before.right) / size;
    const label = before === row[0] && before.glyphs.length <= 12 ? textOf(before) : '';
    const isLabel = BULLET.exec(`${label} x`)?.[0].trim() === label || (row.length === 2 && LABEL.test(label));
    // Text that is drawn over other text is no part of it.
    if (gap < -CELL_GAP.open && span.right > before.right) return true;
    if (gap < CELL_GAP.aligned || (isLabel && gap < CELL_GAP.wide)) return false;
    const near = between(spans, y - NEAR * size, y + NEAR * size).filter((other) => !isLevel(other, span));
    const isCrossed = near.some(
      (other) => Math.abs(other.y - y) < MAX_STEP * size && other.left < before.right && other.right > span.left,
    );
    const aligned = near.filter((other) => indented.has(other) && Math.abs(other.left - span.left) < 0.5).length;
    if (!isCrossed) return aligned > 0 || gap > CELL_GAP.open;
    // A justified line has several wide spaces, which line up with those of other lines only by chance.
    return aligned > (gap > CELL_GAP.open ? 0 : 1) || (gap > CELL_GAP.wide && row.length === 2);
  };
  const isWhole = row.length === 1 || row.every(isCode);
  const segments: Segment[] = [];
  row.forEach((span, index) => {
    if (index > 0 && (isWhole || !isBoundary(row[index - 1], span))) segments[segments.length - 1].spans.push(span);
    else segments.push({ spans: [span], isCell: false });
  });
  return segments;
}

/** Lines under each other that belong together: a paragraph, or the text of a cell. */
interface Stack {
  readonly segments: Segment[];
  readonly top: number;
  bottom: number;
  left: number;
  right: number;
  /** Where the cell to its right starts. */
  limit: number;
  /** Whether it starts as a long line that has its row to itself. */
  readonly isText: boolean;
}

/** Whether a segment is where a stack's next line would be. */
function wraps({ segments, limit }: Stack, segment: Segment): boolean {
  const above = segments[segments.length - 1];
  const [before, span] = [above.spans[above.spans.length - 1], segment.spans[0]];
  const step = (span.y - before.y) / span.size;
  const isUnder = step > 0 && step < MAX_STEP && Math.abs(leftOf(segment) - leftOf(above)) < 2 * span.size;
  // A table may be drawn by columns. A line is then followed by one that would have had room beside it.
  const isFull = rightOf(above) + rightOf(segment) - leftOf(segment) > limit - span.size;
  const isPhrase = /^\p{Lu}\p{Ll}$/u.test(segments[0].spans[0].glyphs[0].text + span.glyphs[0].text);
  return isUnder && isFull && (isPhrase || rightOf(above) - leftOf(above) >= MIN_BROKEN * span.size);
}

/** A line joins the stack that was drawn just before it, or the text whose sentence it goes on with. */
function stacksOf(rows: readonly Segment[][]): Stack[] {
  const stacks: Stack[] = [];
  /** By the place in the order of drawing that a stack's next line would have. */
  const open = new Map<number, Stack>();
  let text: Stack | undefined;
  rows.forEach((row, number) => {
    /** Whether the row is as full as the one above, and starts a cell at its left: its short cells are then new too. */
    let isNew = false;
    row.forEach((segment, index) => {
      const [{ y, first, size }, left, right] = [segment.spans[0], leftOf(segment), rightOf(segment)];
      const isLong = right - left >= MIN_TEXT * size;
      let stack = [open.get(first), segment.spans.some(isFlowing) ? text : undefined].find(
        (it) => it && wraps(it, segment),
      );
      if (index === 0) isNew = !stack && row.length > 1 && row.length === rows[number - 1]?.length;
      if (!stack || (isNew && !stack.isText && !isLong)) {
        const isText = row.length === 1 && isLong;
        stack = { segments: [], top: y, bottom: y, left, right, limit: -Infinity, isText };
        stacks.push(stack);
      }
      stack.segments.push(segment);
      Object.assign(stack, { bottom: y, left: Math.min(stack.left, left), right: Math.max(stack.right, right) });
      if (index + 1 < row.length && !stack.isText) stack.limit = leftOf(row[index + 1]);
      if (stack.isText) text = stack;
      open.set(segment.spans[segment.spans.length - 1].last + 1, stack);
    });
  });
  return stacks;
}

/** Sets of stacks that overlap, across the page or down it. `extent` gives where a stack starts and ends. */
function overlapping(stacks: readonly Stack[], extent: (stack: Stack) => [number, number]): Stack[][] {
  const sets: Stack[][] = [];
  let reach = -Infinity;
  for (const stack of stacks.toSorted((a, b) => extent(a)[0] - extent(b)[0])) {
    const [start, end] = extent(stack);
    if (start > reach || sets.length === 0) sets.push([]);
    sets[sets.length - 1].push(stack);
    reach = Math.max(reach, end);
  }
  return sets;
}

const heightOf = ({ top, bottom, segments }: Stack): [number, number] => [
  top - 0.55 * segments[0].spans[0].size,
  bottom,
];

/** Stacks side by side are a row of cells, unless one is text: the others are then notes, and come after it. */
function segmentsOfBand(band: readonly Stack[]): Segment[] {
  const columns = overlapping(band, ({ left, right }) => [left, right]);
  for (const column of columns) column.sort((a, b) => a.top - b.top);
  const [texts, cells] = [columns.filter(([top]) => top.isText), columns.filter(([top]) => !top.isText)];
  for (const [top] of cells) top.segments[0].isCell = columns.length > 1;
  return [...texts, ...cells].flat().flatMap(({ segments }) => segments);
}

/** `spans` are from the top down. */
export function segmentsInOrder(spans: readonly Span[]): Segment[] {
  const level = levelRows(spans);
  const indented = new Set(level.flatMap((row) => row.slice(1)));
  const stacks = stacksOf(level.map((row) => segmentsOf(row, spans, indented)));
  return overlapping(stacks, heightOf).flatMap(segmentsOfBand);
}

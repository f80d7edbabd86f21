import type { BlockKind } from '../../text/document.js';
import { BULLET } from '../markup/text.js';
import { continuesSentence, endsSentence, isUnspaced } from '../markup/wrapping.js';
import type { Font, Line } from './lines.js';

/** Fonts that differ by more than this share of their size set different things. */
const SIZE_TOLERANCE = 0.08;
/** A step down this much longer than the usual one is the space between paragraphs. */
const PARAGRAPH_STEP = 1.2;
const MAX_HEADING_LENGTH = 100;

/** Lines that belong together. */
export interface Passage {
  kind: BlockKind;
  readonly lines: Line[];
}

function commonest<T>(weighted: Iterable<readonly [T, number]>): T | undefined {
  const weights = new Map<T, number>();
  for (const [value, weight] of weighted) weights.set(value, (weights.get(value) ?? 0) + weight);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

const isAll = ({ runs }: Line, font: Font): boolean => runs.every((run) => run.font === font);
export const isAlike = (a: number, b: number): boolean => Math.abs(a - b) <= SIZE_TOLERANCE * Math.max(a, b);

/** What is usual in a document, and so what sets a line apart. */
export class Layout {
  readonly size: number;
  readonly font: Font;
  /** The usual step from line to line, in ems. */
  readonly #leading: number;
  /** The right edge of each line's column. */
  readonly #edges = new Map<Line, number>();

  constructor(pages: readonly (readonly Line[])[]) {
    const lines = pages.flat();
    this.size = commonest(lines.map(({ size, text }) => [Math.round(2 * size) / 2, text.length] as const)) ?? 10;
    this.font =
      commonest(lines.flatMap(({ runs }) => runs.map(({ font, text }) => [font, text.length] as const))) ?? 'plain';
    const steps = lines.slice(1).flatMap((line, index) => {
      const step = Math.round((20 * (line.y - lines[index].y)) / line.size) / 20;
      return step > 0.8 && step < 3 && !endsSentence(lines[index].text)
        ? [[step, lines[index].text.length] as const]
        : [];
    });
    this.#leading = commonest(steps) ?? 1.2;
    for (const page of pages) {
      page.forEach((line, index) => {
        const near = page.slice(Math.max(0, index - 8), index + 9).filter(({ left }) => left < line.right);
        this.#edges.set(line, Math.max(...near.map(({ right }) => right)));
      });
    }
  }

  kindOf(line: Line): BlockKind {
    const isLarge = line.size > this.size && !isAlike(line.size, this.size);
    if (isLarge && line.text.length <= MAX_HEADING_LENGTH) return 'heading';
    if (this.#isCode(line)) return 'code';
    if (BULLET.test(line.text)) return 'item';
    if (line.runs.some(({ column }) => column !== undefined)) return 'cell';
    return this.#isBold(line) && !endsSentence(line.text) && !this.#isFull(line, '') ? 'heading' : 'paragraph';
  }

  /** A definition list sets its term in bold, and indents the description below it. */
  isTermOf({ kind, lines: [first, second] }: Passage, line: Line): boolean {
    const isIndented =
      line.page === first.page && line.left > first.left + line.size && line.left < first.left + 5 * line.size;
    const isClose = line.y - first.y <= PARAGRAPH_STEP * this.#leading * line.size;
    return kind === 'heading' && !second && isAlike(first.size, line.size) && isIndented && isClose;
  }

  /** Whether a line goes on with a passage. */
  continues({ kind, lines }: Passage, line: Line): boolean {
    const last = lines[lines.length - 1];
    if (!isAlike(last.size, line.size) && !(this.#isCode(last) !== this.#isCode(line) && kind !== 'heading'))
      return false;
    const step = (line.y - last.y) / Math.max(line.size, last.size);
    const isBelow = line.page === last.page && step > 0;
    if (isBelow && step > PARAGRAPH_STEP * this.#leading) return false;
    if (kind === 'code') return this.#isCode(line);
    if (kind === 'heading') return isBelow && this.kindOf(line) === kind && !/^\d/.test(line.text);
    const own = this.kindOf(line);
    const isFull = this.#isFull(last, line.text);
    // A justified line may have a gap as wide as a gutter.
    const isJustified = kind === 'paragraph' && isBelow && isFull && !endsSentence(last.text) && this.#isFull(line, '');
    if (own === 'item' || own === 'cell') return own === 'cell' && isJustified;
    // A cell's text goes on below its own start, and the next row starts at the left.
    if (kind === 'cell') return isBelow && line.left > lines[0].left + line.size;
    if (!endsSentence(last.text)) {
      const isLower = /^\p{Ll}/u.test(line.text) && own !== 'code' && last.text.length >= 25;
      return (
        isLower ||
        (isFull && (isBelow || own === 'paragraph') && (last.text.length >= 25 || continuesSentence(line.text)))
      );
    }
    const isIndented = line.left > last.left + line.size / 2 && (kind !== 'item' || lines.length > 1);
    return isBelow && isFull && !isIndented && own === 'paragraph';
  }

  /** Whether the first word of `next` would not have fitted on the line. */
  #isFull(line: Line, next: string): boolean {
    const word = isUnspaced(next.charAt(0)) ? 2 : (/^\S*/.exec(next)?.[0].length ?? 0);
    const edge = this.#edges.get(line) ?? line.right;
    return edge - line.right < Math.max((1 + 0.6 * word) * line.size, 0.12 * (edge - line.left));
  }

  #isCode(line: Line): boolean {
    return this.font !== 'code' && isAll(line, 'code');
  }

  #isBold(line: Line): boolean {
    return this.font !== 'strong' && isAll(line, 'strong');
  }
}

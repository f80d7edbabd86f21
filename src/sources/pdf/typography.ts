import type { BlockKind } from '../../text/document.js';
import { BULLET } from '../markup/text.js';
import { continuesSentence, endsSentence, isUnspaced, widthOf } from '../markup/wrapping.js';
import type { Font } from './glyphs.js';
import type { Line } from './lines.js';

/** Fonts that differ by more than this share of their size set different things. */
const SIZE_TOLERANCE = 0.08;
/** A step down this much longer than the usual one is the space between paragraphs. */
const PARAGRAPH_STEP = 1.2;
/** Within a sentence, a raised mark or a formula may make the step this much longer. */
const TALL_STEP = 1.4;
const MAX_HEADING_LENGTH = 100;
/** The share of its column that a line may leave empty and yet be full: as a rule, and within a sentence. */
const SLACK = { usual: 0.12, unended: 0.25 };
/** A line of fewer characters than this may be a label or an entry of a list, though it is the longest near by. */
const MIN_PROSE_LENGTH = 25;
/** The label of a figure or a table, in any language: a word and a number. */
const CAPTION = /^[\p{Lu}\p{Lo}]\p{L}{0,8}\.? ?\d[\d.-]{0,5}[.:：] ?\p{L}/u;
const BROKEN_WORD = /\p{L}[-‐\u00ad]/u;

/** The lines of one paragraph, heading, item or cell. */
export interface Stretch {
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
export class Typography {
  readonly size: number;
  readonly font: Font;
  /** The usual step from line to line, in ems. */
  readonly #leading: number;

  constructor(lines: readonly Line[]) {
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
  }

  kindOf(line: Line): BlockKind {
    const isLarge = line.size > this.size && !isAlike(line.size, this.size);
    if (isLarge && line.text.length <= MAX_HEADING_LENGTH) return 'heading';
    if (this.#isCode(line) && !line.isCell) return 'code';
    if (BULLET.test(line.text)) return 'item';
    if (line.isCell) return 'cell';
    return this.#isBold(line) && !endsSentence(line.text) && !this.#isFull(line, '') ? 'heading' : 'paragraph';
  }

  /** A definition list sets its term in bold, and indents the description below it. */
  isTermOf({ kind, lines: [first, second] }: Stretch, line: Line): boolean {
    const isIndented =
      line.page === first.page && line.left > first.left + line.size && line.left < first.left + 5 * line.size;
    const isClose = line.y - first.y <= PARAGRAPH_STEP * this.#leading * line.size;
    return kind === 'heading' && !second && isAlike(first.size, line.size) && isIndented && isClose;
  }

  /** Whether a line goes on with a stretch. */
  continues({ kind, lines }: Stretch, line: Line): boolean {
    const last = lines[lines.length - 1];
    if (!isAlike(last.size, line.size) && !(this.#isCode(last) !== this.#isCode(line) && kind !== 'heading'))
      return false;
    const step = (line.y - last.y) / Math.max(line.size, last.size);
    const isBelow = line.page === last.page && step > 0;
    const runsOn = !endsSentence(last.text) && /^\p{Ll}/u.test(line.text) && this.#isFull(last, '');
    if (isBelow && step > (runsOn && kind === 'paragraph' ? TALL_STEP : PARAGRAPH_STEP) * this.#leading) return false;
    if (kind === 'code') return this.#isCode(line) && !line.isCell;
    if (kind === 'heading') return isBelow && this.kindOf(line) === kind && !/^\d/.test(line.text);
    const own = this.kindOf(line);
    if (own === 'item' || line.isCell || (!isBelow && CAPTION.test(line.text))) return false;
    // A cell's text goes on below its own start, and the next row starts at the left.
    if (kind === 'cell') return isBelow && Math.abs(line.left - lines[0].left) < 2 * line.size;
    const isLong = widthOf(last.text) >= MIN_PROSE_LENGTH;
    if (BROKEN_WORD.test(last.text.slice(-2)) && (isBelow || own === 'paragraph')) return true;
    if (!endsSentence(last.text)) {
      if (isLong && own !== 'code' && /^\p{Ll}/u.test(line.text)) return true;
      // A column ends where it must, so there a paragraph's last line would have ended its sentence.
      if (!isBelow && own === 'paragraph' && lines.length > 1 && kind === 'paragraph') return true;
      const isFull = this.#isFull(last, line.text, own === 'paragraph' ? SLACK.unended : SLACK.usual);
      return isFull && (isBelow || own === 'paragraph') && (isLong || lines.length > 1 || continuesSentence(line.text));
    }
    const isFull = this.#isFull(last, line.text);
    const isIndented = line.left > last.left + line.size / 2 && (kind !== 'item' || lines.length > 1);
    return isBelow && isFull && !isIndented && own === 'paragraph';
  }

  /** Whether a line takes up a sentence that broke off in an earlier column, before a note, a figure or a table. */
  resumes({ lines }: Stretch, line: Line): boolean {
    const last = lines[lines.length - 1];
    const isNextColumn = line.page === last.page ? line.left > last.right : line.page - last.page <= 2;
    const isCut = isNextColumn && isAlike(last.size, line.size);
    return isCut && this.kindOf(line) === 'paragraph' && /^\p{Ll}/u.test(line.text);
  }

  /** Whether a stretch of the body stops at the end of a full line, within a sentence. */
  breaksOff({ kind, lines }: Stretch): boolean {
    const last = lines[lines.length - 1];
    const isBody = kind !== 'code' && kind !== 'cell' && kind !== 'heading' && isAlike(last.size, this.size);
    return isBody && !endsSentence(last.text) && widthOf(last.text) >= MIN_PROSE_LENGTH && this.#isFull(last, '');
  }

  /** Whether the first word of `next` would not have fitted on the line. */
  #isFull({ left, right, edge, size }: Line, next: string, slack = SLACK.usual): boolean {
    const word = isUnspaced(next.charAt(0)) ? 2 : (/^\S*/.exec(next)?.[0].length ?? 0);
    return edge - right < Math.max((1 + 0.6 * word) * size, slack * (edge - left));
  }

  #isCode(line: Line): boolean {
    return this.font !== 'code' && isAll(line, 'code');
  }

  #isBold(line: Line): boolean {
    return this.font !== 'strong' && isAll(line, 'strong');
  }
}

/** From a PDF's lines to its blocks. */
import type { Block, BlockKind } from '../../text/document.js';
import { CONTENTS_LINE } from '../markup/boilerplate.js';
import { InlineText } from '../markup/inline.js';
import { BULLET } from '../markup/text.js';
import { continuesSentence, endsSentence, isUnspaced, LineJoiner } from '../markup/wrapping.js';
import type { Draft } from '../raw.js';
import type { Font, Line, Run } from './lines.js';
import { runningLines } from './margins.js';

/** Fonts that differ by more than this share of their size set different things. */
const SIZE_TOLERANCE = 0.08;
/** A step down this much longer than the usual one is the space between paragraphs. */
const PARAGRAPH_STEP = 1.2;
const MAX_HEADING_LENGTH = 100;
/** Where a paragraph that runs over a page is cut, so that each sentence has the page on which it starts. */
const SENTENCE_BREAK = /(?<=\p{Ll}{4}[.!?]) (?=\p{Lu})|(?<=。)(?=[^」』）”])/u;

/** Lines that belong together. */
interface Passage {
  readonly kind: BlockKind;
  readonly lines: Line[];
}

function commonest<T>(weighted: Iterable<readonly [T, number]>): T | undefined {
  const weights = new Map<T, number>();
  for (const [value, weight] of weighted) weights.set(value, (weights.get(value) ?? 0) + weight);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

const isAll = ({ runs }: Line, font: Font): boolean => runs.every((run) => run.font === font);
const isAlike = (a: number, b: number): boolean => Math.abs(a - b) <= SIZE_TOLERANCE * Math.max(a, b);

export function blocksOf(pages: readonly (readonly Line[])[]): Block[] {
  const running = runningLines(pages);
  const layout = new Layout(pages.map((lines) => lines.filter((line) => !running.has(line))));
  const passages: Passage[] = [];
  /** The latest passage in the body's font. Footnotes and running lines may come between its lines. */
  let body: Passage | undefined;
  let latest: Passage | undefined;
  for (const line of pages.flat()) {
    if (running.has(line) || CONTENTS_LINE.test(line.text.slice(-40))) {
      passages.push({ kind: 'boilerplate', lines: [line] });
      continue;
    }
    const open = latest === body || body?.lines.at(-1)?.page === line.page ? [latest] : [latest, body];
    latest = open.find((passage) => passage && layout.continues(passage, line));
    if (latest) latest.lines.push(line);
    else {
      latest = { kind: layout.kindOf(line), lines: [line] };
      passages.push(latest);
    }
    if (line.size > layout.size || isAlike(line.size, layout.size)) body = latest;
  }
  const writer = new BlockWriter(
    new LineJoiner(
      () =>
        pages
          .flat()
          .map(({ text }) => text)
          .join('\n'),
      true,
    ),
    layout.font,
  );
  return passages.flatMap((passage) => writer.write(passage));
}

/** What is usual in a document, and so what sets a line apart. */
class Layout {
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
    if (own === 'item' || own === 'cell') return false;
    // A cell's text goes on below its own start, and the next row starts at the left.
    if (kind === 'cell') return isBelow && line.left > lines[0].left + line.size;
    const isFull = this.#isFull(last, line.text);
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

class BlockWriter {
  readonly #joiner: LineJoiner;
  readonly #plain: Font;
  readonly #inline = new InlineText();
  /** The groups of the open lists and tables, by kind and position. */
  readonly #open = new Map<string, number>();
  #groups = 0;

  constructor(joiner: LineJoiner, plain: Font) {
    this.#joiner = joiner;
    this.#plain = plain;
  }

  write({ kind, lines }: Passage): Block[] {
    if (kind === 'paragraph' || kind === 'heading') this.#open.clear();
    const blocks: Block[] = [];
    let [{ page, left }] = lines;
    const end = (): void => {
      const { text, marks } = this.#inline.take();
      const block: Draft = { kind, text, page };
      if (kind === 'item' || kind === 'cell') block.group = this.#groupAt(`${kind} ${Math.round(left / 6)}`);
      if (marks.length > 0) block.marks = marks;
      if (text !== '') blocks.push(block);
    };
    lines.forEach((line, index) => {
      let bullet = kind === 'item' && index === 0 ? (BULLET.exec(line.text)?.[0].length ?? 0) : 0;
      for (const run of this.#runsOf(line, lines[index + 1])) {
        let text = run.text.slice(bullet);
        bullet = Math.max(0, bullet - run.text.length);
        if (kind === 'cell' && run.column !== undefined) {
          end();
          left = run.column;
        }
        const cut = line.page === page ? -1 : text.search(SENTENCE_BREAK);
        if (cut >= 0) {
          this.#add(text.slice(0, cut), run.font);
          end();
          [text, page] = [text.slice(cut), line.page];
        }
        this.#add(text, run.font);
      }
      if (line.page !== page && endsSentence(line.text) && !line.text.endsWith(':')) {
        end();
        page = line.page;
      }
    });
    end();
    return blocks;
  }

  /** A line's runs, the last of which ends as it must before the next line. */
  #runsOf({ runs, text }: Line, next?: Line): Run[] {
    if (!next) return runs;
    const [last, line] = [runs[runs.length - 1], text.trimEnd()];
    const joined = this.#joiner.before(line, next.text.trimStart());
    const end =
      joined.length < line.length ? last.text.trimEnd().slice(0, -1) : last.text.trimEnd() + joined.slice(line.length);
    return [...runs.slice(0, -1), { ...last, text: end }];
  }

  #add(text: string, font: Font): void {
    const mark = font === 'plain' || font === this.#plain ? undefined : font;
    if (mark) this.#inline.open(mark);
    this.#inline.add(text);
    if (mark) this.#inline.close(mark);
  }

  #groupAt(position: string): number {
    const group = this.#open.get(position) ?? this.#groups++;
    this.#open.set(position, group);
    return group;
  }
}

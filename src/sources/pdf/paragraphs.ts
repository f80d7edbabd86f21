/** From a PDF's lines to its blocks. */
import type { Block } from '../../text/document.js';
import { CONTENTS_LINE } from '../markup/boilerplate.js';
import { InlineText } from '../markup/inline.js';
import { BULLET } from '../markup/text.js';
import { endsSentence, LineJoiner } from '../markup/wrapping.js';
import type { Draft } from '../raw.js';
import { isAlike, Layout, type Passage } from './layout.js';
import type { Font, Line, Run } from './lines.js';
import { runningLines } from './margins.js';

/** Where a paragraph that runs over a page is cut, so that each sentence has the page on which it starts. */
const SENTENCE_BREAK = /(?<=\p{Ll}{4}[.!?]) (?=\p{Lu})|(?<=。)(?=[^」』）”])/u;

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
      const before = passages.at(-1);
      latest = { kind: layout.kindOf(line), lines: [line] };
      if (before && latest.kind === 'paragraph' && layout.isTermOf(before, line)) {
        [before.kind, latest.kind] = ['term', 'description'];
      }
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
      if (kind === 'item' || kind === 'cell' || kind === 'term')
        block.group = this.#groupAt(`${kind} ${Math.round(left / 6)}`);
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

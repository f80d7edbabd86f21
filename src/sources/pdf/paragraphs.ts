/** From a PDF's lines to its blocks. */
import type { Block } from '../../text/document.js';
import { CONTENTS_LINE } from '../markup/boilerplate.js';
import { InlineText } from '../markup/inline.js';
import { BULLET } from '../markup/text.js';
import { endsSentence } from '../markup/wrapping.js';
import type { DraftBlock } from '../raw.js';
import type { Font } from './glyphs.js';
import { Hyphens } from './hyphens.js';
import type { Line } from './lines.js';
import { runningLines } from './margins.js';
import type { Run } from './runs.js';
import { isAlike, type Stretch, Typography } from './typography.js';

/** Where a paragraph that runs over a page is cut, so that each sentence has the page on which it starts. */
const SENTENCE_BREAK = /(?<=\p{Ll}{4}[.!?]) (?=\p{Lu})|(?<=。)(?=[^」』）”])/u;

export function blocksOf(pages: readonly (readonly Line[])[]): Block[] {
  const running = runningLines(pages);
  const lines = pages.flat();
  const typography = new Typography(lines.filter((line) => !running.has(line)));
  const [main, asides] = [new Flow(typography), new Flow(typography)];
  const stretches: Stretch[] = [];
  for (const line of lines) {
    const isBoilerplate = running.has(line) || CONTENTS_LINE.test(line.text.slice(-40));
    const started: Stretch | undefined = isBoilerplate
      ? { kind: 'boilerplate', lines: [line] }
      : (line.isAside ? asides : main).add(line);
    if (started) stretches.push(started);
  }
  const writer = new BlockWriter(new Hyphens(lines), typography.font);
  return stretches.flatMap((stretch) => writer.write(stretch));
}

/** Gathers lines into stretches. Notes, figures and tables may come between the lines of one. */
class Flow {
  readonly #typography: Typography;
  #latest?: Stretch;
  /** The latest stretch in the body's size or larger. */
  #body?: Stretch;
  /** The latest stretch that was left within a sentence. */
  #brokenOff?: Stretch;

  constructor(typography: Typography) {
    this.#typography = typography;
  }

  /** Gives the stretch that the line starts, if it goes on with none. */
  add(line: Line): Stretch | undefined {
    const [typography, before] = [this.#typography, this.#latest];
    const last = this.#body?.lines.at(-1);
    const isNewColumn = last && (last.page !== line.page || last.y > line.y);
    let stretch = [before, isNewColumn ? this.#body : undefined].find(
      (open) => open && typography.continues(open, line),
    );
    if (!stretch && this.#brokenOff && typography.resumes(this.#brokenOff, line)) {
      [stretch, this.#brokenOff] = [this.#brokenOff, undefined];
    }
    if (before && stretch !== before && typography.breaksOff(before)) this.#brokenOff = before;
    if (stretch === this.#brokenOff) this.#brokenOff = undefined;
    const latest = stretch ?? { kind: typography.kindOf(line), lines: [] };
    latest.lines.push(line);
    if (!stretch && before && latest.kind === 'paragraph' && typography.isTermOf(before, line)) {
      [before.kind, latest.kind] = ['term', 'description'];
    }
    this.#latest = latest;
    if (line.size > typography.size || isAlike(line.size, typography.size)) this.#body = latest;
    return stretch ? undefined : latest;
  }
}

class BlockWriter {
  readonly #hyphens: Hyphens;
  readonly #plain: Font;
  readonly #inline = new InlineText();
  /** The groups of the open lists and tables, by kind and position. */
  readonly #open = new Map<string, number>();
  #groups = 0;

  constructor(hyphens: Hyphens, plain: Font) {
    this.#hyphens = hyphens;
    this.#plain = plain;
  }

  write({ kind, lines }: Stretch): Block[] {
    if (kind === 'paragraph' || kind === 'heading') this.#open.clear();
    const blocks: Block[] = [];
    const [{ left }] = lines;
    let [{ page }] = lines;
    const end = (): void => {
      const { text, marks } = this.#inline.take();
      const block: DraftBlock = { kind, text, page };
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
    const joined = this.#hyphens.before(line, next.text.trimStart());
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

/** Plain text, with the structure that its layout shows. */
import type { Block, BlockKind, Mark } from '../../text/document.js';
import type { DraftBlock } from '../raw.js';
import { CONTENTS_LINE } from './boilerplate.js';
import { endsSentence, isUnspaced, LineJoiner, widthOf } from './wrapping.js';

/** Widths that editors wrap to. */
const MIN_WRAP = 16;
const MAX_WRAP = 160;
/** The longest heading, term or entry of a list without bullets. */
const MAX_LABEL_LENGTH = 60;
const MIN_LIST_LENGTH = 3;
const MIN_PROSE_LENGTH = 500;

export const BULLET = /^(?:[*+\-–]\s+|[•◦▪‣●○■・]\s*|\d{1,2}[.)]\s+)(?=\S)/;
const RULE = /^([-=~^*_#+"─━])\1{2,}$/;
const LOWER_CASE = /^\p{Ll}/u;
const HASHES = /^#{1,6} +/;
const STARRED = /(?<![\w*])(\*\*?)(\p{L}[^*]{0,80}(?<!\s))\1(?![\w*])/gu;

/** The width to which the lines were wrapped, if they were. */
function wrapWidth(lines: readonly string[], length: number): number | undefined {
  let inLongLines = 0;
  for (const line of lines) if (line.length > MAX_WRAP) inLongLines += line.length;
  if (inLongLines > length / 5) return undefined;
  const widths: number[] = [];
  const openWidths: number[] = [];
  let [beforeLowerCase, beforeUnspaced] = [0, 0];
  for (let index = 0; index + 1 < lines.length; index++) {
    const [line, next] = [lines[index].trimEnd(), lines[index + 1].trim()];
    const width = widthOf(line);
    if (width < MIN_WRAP || next === '' || BULLET.test(next) || RULE.test(next) || isTabular(line.trim())) continue;
    widths.push(width);
    if (endsSentence(line)) continue;
    openWidths.push(width);
    if (LOWER_CASE.test(next)) beforeLowerCase++;
    else if (isUnspaced(next[0])) beforeUnspaced++;
  }
  const open = openWidths.length;
  if (open === 0 || open < widths.length / 2 || !lines.some((line) => /[.!?](?:\s|$)|[。！？]/.test(line)))
    return undefined;
  const width = widths.sort((a, b) => a - b)[Math.floor(0.8 * widths.length)];
  // CJK has no capitals to show that a sentence goes on, but it is wrapped to the column.
  const isFlush = openWidths.filter((own) => Math.abs(own - width) <= 0.15 * width).length >= open / 2;
  return beforeLowerCase + (isFlush ? beforeUnspaced : 0) >= open / 4 ? width : undefined;
}

const isTabular = (line: string): boolean => line.includes('\t') || line.startsWith('|');

const isLabel = (text: string): boolean =>
  text.length <= MAX_LABEL_LENGTH && !endsSentence(text) && !/[,;、，]$|。/.test(text);

/** Whether preformatted text is a page of sentences, not a program or its output. */
export function readsAsProse(text: string): boolean {
  if (text.length < MIN_PROSE_LENGTH) return false;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const sentences = count(/\p{Ll}\.\s+\p{Lu}|。/gu);
  return sentences > text.length / 600 && count(/[{}=$]|;\n|^ *(?:#|\/[/*]|\*\*)/gm) < sentences;
}

/** The blocks of a text. With `firstLine` they are numbered from it. */
export function textBlocks(text: string, firstLine?: number): Block[] {
  return new TextReader(text, firstLine).read();
}

/** `*Emphasis*` and `**bold**` as marks. */
function unstarred(starred: string): Pick<Block, 'text' | 'marks'> {
  const marks: Mark[] = [];
  let removed = 0;
  const text = starred.replace(STARRED, (_, stars: string, words: string, at: number) => {
    marks.push({ kind: stars === '*' ? 'emphasis' : 'strong', start: at - removed, end: at - removed + words.length });
    removed += 2 * stars.length;
    return words;
  });
  return marks.length > 0 ? { text, marks } : { text };
}

class TextReader {
  readonly #lines: string[];
  /** The lines without their indentation. */
  readonly #texts: string[];
  readonly #firstLine?: number;
  readonly #width?: number;
  readonly #joiner: LineJoiner;
  readonly #blocks: Block[] = [];
  #groups = 0;
  /** The groups of the open list by indentation, and of the open table by column. */
  #items: number[] = [];
  #columns: number[] = [];
  #headings?: number;
  #terms?: number;

  constructor(text: string, firstLine?: number) {
    this.#lines = text.split('\n');
    this.#texts = this.#lines.map((line) => line.trim());
    this.#firstLine = firstLine;
    this.#width = wrapWidth(this.#lines, text.length);
    this.#joiner = new LineJoiner(() => text, false);
  }

  read(): Block[] {
    for (let at = 0; at < this.#texts.length; ) at = this.#texts[at] === '' ? at + 1 : this.#readBlock(at);
    return this.#blocks;
  }

  /** Reads what starts on a line that is not blank, and gives the line after it. */
  #readBlock(at: number): number {
    const texts = this.#texts;
    const text = texts[at];
    const bullet = BULLET.exec(text);
    if (RULE.test(text)) return at + 1;
    if (/^\$ [a-z]/.test(text) || (text.length <= MAX_WRAP && CONTENTS_LINE.test(text.slice(-20)))) {
      this.#add(text.startsWith('$') ? 'code' : 'boilerplate', text, at);
      return at + 1;
    }
    const isFirst = at === 0 || texts[at - 1] === '' || RULE.test(texts[at - 1]);
    if (isFirst && text.length <= 2 * MAX_LABEL_LENGTH && RULE.test(texts[at + 1] ?? '') && !endsSentence(text)) {
      return this.#addHeading(at);
    }
    if (bullet) {
      const indent = Math.min(this.#indent(at), MAX_WRAP);
      this.#items.length = indent + 1;
      this.#items[indent] ??= this.#groups++;
      return this.#addWrapped('item', at, this.#items[indent], bullet[0].length);
    }
    if (this.#isRow(at)) return this.#addRow(at);
    if (isFirst) this.#columns = [];
    if (this.#items.length > 0 && this.#indent(at) < this.#items.length) this.#items = [];
    if (isFirst && isLabel(text) && !this.#wraps(at)) {
      const end = this.#readLabels(at);
      if (end !== undefined) return end;
    }
    return this.#addWrapped('paragraph', at);
  }

  /** A short line after a blank one is a heading if alone, a term if an indented line follows, or starts a list. */
  #readLabels(at: number): number | undefined {
    const texts = this.#texts;
    const next = texts[at + 1];
    if (next === '')
      return at + 2 < texts.length && (texts[at + 2] || texts[at + 3]) ? this.#addHeading(at) : undefined;
    if (next === undefined) return undefined;
    if (HASHES.test(texts[at])) return this.#addHeading(at);
    const isIndented = this.#indent(at + 1) >= this.#indent(at) + 2 && !BULLET.test(next);
    if (isIndented && (!isLabel(next) || this.#wraps(at + 1))) {
      this.#terms ??= this.#groups++;
      this.#add('term', texts[at], at, this.#terms);
      return this.#addWrapped('description', at + 1);
    }
    let end = at;
    while (texts[end] && isLabel(texts[end]) && !isTabular(texts[end]) && !BULLET.test(texts[end])) end++;
    if (texts[end] || end - at < MIN_LIST_LENGTH) return undefined;
    const group = this.#groups++;
    for (let index = at; index < end; index++) this.#add('item', texts[index], index, group);
    return end;
  }

  #addHeading(at: number): number {
    this.#headings ??= this.#groups++;
    [this.#items, this.#columns, this.#terms] = [[], [], undefined];
    this.#add('heading', this.#texts[at].replace(HASHES, ''), at, this.#headings);
    return at + 1;
  }

  /** A tab in a sentence, with none on the lines around it, is only a space. */
  #isRow(at: number): boolean {
    const hasTab = (index: number): boolean => this.#texts[index]?.includes('\t');
    return hasTab(at) && (hasTab(at - 1) || hasTab(at + 1) || !endsSentence(this.#texts[at]));
  }

  #addRow(at: number): number {
    this.#texts[at].split('\t').forEach((cell, column) => {
      this.#columns[column] ??= this.#groups++;
      this.#add('cell', cell.trim(), at, this.#columns[column]);
    });
    return at + 1;
  }

  #addWrapped(kind: BlockKind, at: number, group?: number, from = 0): number {
    const texts = this.#texts;
    let [text, end] = ['', at];
    for (; this.#wraps(end); end++) text += this.#joiner.before(texts[end], texts[end + 1]);
    this.#add(kind, (text + texts[end]).slice(from), at, group);
    return end + 1;
  }

  /** Whether a line was broken only because the next word did not fit. */
  #wraps(at: number): boolean {
    if (this.#width === undefined) return false;
    const [line, next] = [this.#texts[at], this.#texts[at + 1]];
    if (!next || BULLET.test(next) || RULE.test(next) || isTabular(next) || isTabular(line)) return false;
    const [width, firstWord] = [this.#indent(at) + widthOf(line), /^[!-~]*/.exec(next)?.[0].length ?? 0];
    const isOpen = !endsSentence(line) && LOWER_CASE.test(next);
    if (!isOpen && this.#indent(at + 1) >= this.#indent(at) + 2 && endsSentence(line) && !BULLET.test(line))
      return false;
    return width + 1 + firstWord >= this.#width * (isOpen ? 0.5 : 0.85) && width <= this.#width * 1.5;
  }

  #indent(at: number): number {
    return this.#lines[at].length - this.#lines[at].trimStart().length;
  }

  #add(kind: BlockKind, text: string, at: number, group?: number): void {
    if (text === '') return;
    const block: DraftBlock = kind !== 'code' && text.includes('*') ? { kind, ...unstarred(text) } : { kind, text };
    if (group !== undefined) block.group = group;
    if (this.#firstLine !== undefined) block.line = this.#firstLine + at;
    this.#blocks.push(block);
  }
}

/** Reads CoNLL-U, as https://universaldependencies.org/format.html defines it. */
import { LexmineError } from '../runtime/errors.js';
import type { Block, ParsedWord } from './document.js';
import { depths, mergeWords } from './tree.js';

interface ConlluWord extends ParsedWord {
  /** The treebank's own part of speech (XPOS), or the word's features where it has none. */
  readonly fineTag: string;
}

/** A sentence. Its words are in order, cover all of its text but the spaces, and form a tree. */
export interface ConlluBlock extends Block {
  readonly line: number;
  readonly parse: readonly ConlluWord[];
}

/** What stands in the text: one word, or the several of a multiword token. */
interface Token {
  readonly form: string;
  readonly spaceAfter: boolean;
  readonly words: Row[];
}

interface Row extends Omit<ConlluWord, 'start' | 'end'> {
  readonly form: string;
  readonly line: number;
}

const COLUMNS = 10;
const TEXT = /^#\s*text\s*=(.*)$/s;
const ID = /^(\d+)(?:([-.])(\d+))?$/;
const NO_SPACE = /(?:^|\|)SpaceAfter=No(?:\||\s*$)/;
const SPACES = /[\s\p{Cc}\u200b]+/gu;

const oneLine = (text: string): string => text.replace(SPACES, ' ').trim();

/** Yields a block for each sentence. A malformed one goes to `onProblem` with its line number, or else is thrown. */
export async function* readConllu(
  lines: AsyncIterable<string[]>,
  source: string,
  onProblem?: (problem: LexmineError) => void,
): AsyncGenerator<ConlluBlock> {
  /** Unset for the rest of a malformed sentence. */
  let sentence: SentenceReader | undefined = new SentenceReader(source);
  let number = 0;
  const take = (line: string): ConlluBlock | undefined => {
    const [open, isEnd] = [sentence, line.trim() === ''];
    if (isEnd) sentence = new SentenceReader(source);
    try {
      if (isEnd) return open?.isEmpty === false ? open.finish() : undefined;
      open?.add(line, number);
    } catch (error) {
      if (!onProblem || !(error instanceof LexmineError)) throw error;
      if (!isEnd) sentence = undefined;
      onProblem(error);
    }
    return undefined;
  };
  for await (const batch of lines) {
    for (const line of batch) {
      number++;
      const block = take(line);
      if (block) yield block;
    }
  }
  const last = take('');
  if (last) yield last;
}

class SentenceReader {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  readonly #rows: Row[] = [];
  #text: string | undefined;
  /** The last word of the latest multiword token, and that token's line. */
  #range = { last: 0, line: 0 };

  constructor(source: string) {
    this.#source = source;
  }

  get isEmpty(): boolean {
    return this.#tokens.length === 0;
  }

  add(text: string, line: number): void {
    if (text.startsWith('#')) {
      this.#text = TEXT.exec(text)?.[1] ?? this.#text;
      return;
    }
    const columns = text.split('\t');
    if (columns.length < COLUMNS) {
      this.#fail(line, `a word needs ${COLUMNS} columns between tabs, and this line has ${columns.length}`);
    }
    const [id, spelling, , tag, xpos, features, head, relation, , misc] = columns;
    const [, first, separator, last] = ID.exec(id) ?? this.#fail(line, 'the first column must be the number of a word');
    // An empty node belongs to the enhanced graph only.
    if (separator === '.') return;
    const expected = this.#rows.length + 1;
    if (Number(first) !== expected) {
      this.#fail(line, `word ${expected} must come next, not ${id}; a blank line goes between sentences`);
    }
    const form = oneLine(spelling);
    const isCovered = expected <= this.#range.last;
    if (!isCovered) this.#tokens.push({ form, spaceAfter: !NO_SPACE.test(misc), words: [] });
    if (separator === '-') {
      if (isCovered || Number(last) < expected) this.#fail(line, `the range ${id} is empty or overlaps another`);
      this.#range = { last: Number(last), line };
      return;
    }
    if (!/^\d+$/.test(head)) this.#fail(line, 'the HEAD column must be a number; run a dependency parser first');
    const row = { form, line, tag, fineTag: xpos === '_' ? features : xpos, head: Number(head), relation };
    this.#rows.push(row);
    this.#tokens[this.#tokens.length - 1].words.push(row);
  }

  finish(): ConlluBlock {
    const rows = this.#rows;
    if (this.#range.last > rows.length) this.#fail(this.#range.line, 'the range goes past the last word');
    const stray = rows.find(({ head }) => head > rows.length);
    if (stray) this.#fail(stray.line, `the head ${stray.head} is not a word of this sentence`);
    const { line } = rows[0];
    if (!depths(rows)) this.#fail(line, 'the heads of this sentence go round in a circle');
    const given = oneLine(this.#text ?? '');
    const spelled = (): string => oneLine(this.#tokens.map((it) => (it.spaceAfter ? `${it.form} ` : it.form)).join(''));
    const placed = placeWords(given, this.#tokens);
    const text = placed ? given : spelled();
    const words = oneRoot(placed ?? (placeWords(text, this.#tokens) as ConlluWord[]));
    // A word with no characters of its own, such as the `le` of French `du`, joins its neighbour.
    const parse = mergeWords(words, (word, previous) => word.start === word.end || previous.end === 0);
    return { kind: 'paragraph', text, line, parse: text ? parse : [] };
  }

  #fail(line: number, cause: string): never {
    throw new LexmineError('INVALID_INPUT', `${this.#source}:${line}: not valid CoNLL-U: ${cause}`);
  }
}

/** The words with their offsets, or `undefined` if the tokens do not spell the text. */
function placeWords(text: string, tokens: readonly Token[]): ConlluWord[] | undefined {
  const placed: ConlluWord[] = [];
  let at = 0;
  for (const { form, words } of tokens) {
    if (form && text[at] === ' ') at++;
    if (!text.startsWith(form, at)) return undefined;
    const isSpelledOut = words.map((word) => word.form).join('') === form;
    const end = at + form.length;
    for (const { form: part, tag, fineTag, head, relation } of words) {
      const start = at;
      at = isSpelledOut ? at + part.length : end;
      placed.push({ start, end: at, tag, fineTag, head, relation });
    }
  }
  return at === text.length ? placed : undefined;
}

/** Some parsers leave several roots; the later ones go under the first. */
function oneRoot(words: readonly ConlluWord[]): ConlluWord[] {
  const root = words.findIndex(({ head }) => head === 0);
  return words.map((word, index) =>
    word.head === 0 && index > root ? { ...word, head: root + 1, relation: 'parataxis' } : word,
  );
}

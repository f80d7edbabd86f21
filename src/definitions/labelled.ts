/** Sentences with labels, and the files that hold them. */
import { Readable } from 'node:stream';
import { LexmineError } from '../runtime/errors.js';
import { nameOf } from '../sources/bytes.js';
import { jsonLines } from '../sources/containers/json.js';
import { tableBatches } from '../sources/containers/table.js';
import { readLines } from '../sources/lines.js';
import { type ReadOptions, reportProblem } from '../sources/types.js';
import type { Span } from '../text/document.js';
import { detectLanguage } from '../text/language.js';
import { findPhrase } from '../text/phrases.js';
import { faultOf } from './scoring.js';

/** Where a `Span` starts and ends, without its text. */
export type Extent = Pick<Span, 'start' | 'end'>;

/** A term of a labelled sentence. */
export interface LabelledTerm extends Extent {
  /** The words that define it, if they are marked. */
  readonly definition?: Extent;
}

/** A sentence to train or evaluate on. */
export interface LabelledSentence {
  /** The sentence. */
  readonly text: string;
  /** Whether it defines a term. */
  readonly isDefinition: boolean;
  /** The terms that it defines or, if it is no definition, those that it only mentions. */
  readonly terms?: readonly LabelledTerm[];
  /** How much its label counts in training; 1 by default. At 0 it is only a sample of ordinary text. */
  readonly weight?: number;
  /** Whether the label was only guessed from the sentence's position, as for the first sentence of an article. */
  readonly presumed?: boolean;
}

const MARKED = /\[\[(.+?)\]\]|\{\{(.+?)\}\}/g;
const HEADER = /(?:^|[,;\t|])[\s"]*(?:label|isDefinition)[\s"]*(?:$|[,;\t|])/i;
const YES = /^(?:true|yes|y)$/i;
const NO = /^(?:false|no|n)$/i;

/** The language of some sentences, told from the first few. */
export function languageOf(sentences: readonly LabelledSentence[]): string {
  return detectLanguage(
    sentences
      .slice(0, 20)
      .map(({ text }) => text)
      .join(' '),
  );
}

/** Reads `A [[kitten]] is {{a young cat}}.` The k-th term goes with the k-th defining words. */
export function parseMarked(line: string): LabelledSentence {
  const [terms, definitions]: Extent[][] = [[], []];
  const text = line.replace(MARKED, (_, term: string | undefined, words: string, at: number) => {
    const start = at - 4 * (terms.length + definitions.length);
    (term ? terms : definitions).push({ start, end: start + (term ?? words).length });
    return term ?? words;
  });
  return {
    text,
    isDefinition: terms.length > 0,
    terms: terms.map((term, k) => ({ ...term, definition: definitions[k] })),
  };
}

/** A row with `text`, `label` or `isDefinition`, and optionally `term`, or `start` and `end`. Or else what is wrong. */
function parseRow(row: unknown): LabelledSentence | string {
  const fields = Object.fromEntries(
    Object.entries(row ?? {}).map(([name, value]) => [name.trim().toLowerCase(), value]),
  );
  const { text = fields.sentence, label = fields.isdefinition, term } = fields;
  const offset = (value: unknown): number | undefined => (value == null || value === '' ? undefined : Number(value));
  let [start, end] = [offset(fields.start ?? term?.start), offset(fields.end ?? term?.end)];
  if (start === undefined && typeof term === 'string' && term.trim() !== '' && typeof text === 'string') {
    const found = findPhrase(term, text, detectLanguage(text));
    if (!found) return `the term "${term}" is not in the sentence`;
    ({ start, end } = found);
  }
  const answer = String(label).normalize('NFKC').trim();
  const number = /\d/.test(answer) ? Number(answer.replace(',', '.')) : undefined;
  const isDefinition = number === 1 || YES.test(answer);
  if (!isDefinition && number !== 0 && !NO.test(answer)) return `"label" must be 1 or 0, not ${JSON.stringify(label)}`;
  const terms = start === undefined || end === undefined ? [] : [{ start, end }];
  return faultOf({ text, start, end }) ?? { text, isDefinition, terms };
}

/** Reads labelled sentences from JSON Lines, CSV or TSV, or from text with `[[term]]` and `{{defining words}}` marked. */
export async function readLabelledSentences(path: string, options: ReadOptions = {}): Promise<LabelledSentence[]> {
  const name = nameOf(path);
  const sentences: LabelledSentence[] = [];
  const add = ({ line, value }: { line: number; value: unknown }): void => {
    const row = parseRow(value);
    if (typeof row !== 'string') sentences.push(row);
    else if (value !== undefined) reportProblem(options, new LexmineError('INVALID_INPUT', `${name}:${line}: ${row}`));
  };
  const lines: string[] = [];
  for await (const batch of readLines(path, options)) for (const line of batch) lines.push(line);
  const text = Readable.from(lines.join('\n'));
  const opening = lines.filter((line) => line.trim()).slice(0, 5);
  if (opening.some((line) => /^\s*\{\s*"/.test(line))) {
    for await (const rows of jsonLines(text, name, options)) rows.forEach(add);
  } else if (opening.some((line) => HEADER.test(line))) {
    for await (const { rows } of tableBatches(text, name, ['label', 'isDefinition'], options)) rows.forEach(add);
  } else if (lines.some((line) => line.includes('[['))) {
    for (const line of lines) if (line.trim() && !line.startsWith('# ')) sentences.push(parseMarked(line.trim()));
  }
  if (sentences.length > 0) return sentences;
  throw new LexmineError('INVALID_INPUT', `${name} holds no labelled sentence; give each a "text" and a "label"`);
}

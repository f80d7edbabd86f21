/** The ways in which `terms` writes, and what `expand` shares of them. */
import { csvFormat } from '../formats/csv.js';
import { adapt, type Items, type StreamFormat } from '../formats/format.js';
import { jsonLinesFormat } from '../formats/jsonl.js';
import { Publication } from '../formats/publication.js';
import { TBX_2008, TBX_2019 } from '../formats/tbx.js';
import { gather } from '../runtime/pipeline.js';
import type { Term } from '../terms/term.js';
import { printable, table, tableFormat } from './table.js';

/** The table shows this many characters of evidence. */
const EXCERPT_LENGTH = 72;
const HEADER = ['term', 'score', 'frequency', 'context'];

/** Terms, and the language of most of their corpus. */
interface Terminology {
  readonly terms: Items<Term>;
  readonly language: string;
}

export const TERM_COLUMNS = {
  term: (it: Term) => it.term,
  score: (it: Term) => it.score,
  variants: (it: Term) => it.variants.join('; '),
  source: (it: Term) => it.evidence[0]?.source,
  evidence: (it: Term) => it.evidence[0]?.text,
  frequency: (it: Term) => it.frequency,
  documents: (it: Term) => it.documents,
};

/** One term a line. Such a file bears no sign of who wrote it. */
export const PLAIN_LIST = { extensions: ['.list', '.lst'], recognises: () => false };
export const listLine = ({ term }: Term): string => `${printable(term)}\n`;

/** A format that must see every term before it can write. */
function gathered(write: (terms: Term[], language: string) => Iterable<string>): (data: Terminology) => Items<string> {
  return async function* ({ terms, language }) {
    yield* write(await gather(terms), language);
  };
}

function termBase(edition: typeof TBX_2008): StreamFormat<Terminology> {
  const entries = (terms: Term[], language: string) => terms.map((term) => ({ ...term, language }));
  return {
    ...edition,
    write: gathered((...data) => edition.write(new Publication(entries(...data), { title: 'Terms' }))),
  };
}

const streamed = (format: StreamFormat<Items<Term>>): StreamFormat<Terminology> => adapt(format, ({ terms }) => terms);
const row = (it: Term): string[] => [it.term, it.score.toFixed(2), String(it.frequency), excerpt(it)];

export const TERM_FORMATS: Readonly<Record<string, StreamFormat<Terminology>>> = {
  table: tableFormat(
    HEADER,
    gathered((terms) => [table([HEADER, ...terms.map(row)])]),
  ),
  list: { ...PLAIN_LIST, write: gathered((terms) => terms.map(listLine)) },
  jsonl: streamed(jsonLinesFormat<Term>('term', 'score', 'variants', 'frequency', 'evidence')),
  csv: streamed(csvFormat(TERM_COLUMNS)),
  tbx: termBase(TBX_2008),
  'tbx-2019': termBase(TBX_2019),
};

/** The part of a term's first evidence that is around it. */
export function excerpt({ term, variants, evidence: [first] }: Term): string {
  if (!first || first.text.length <= EXCERPT_LENGTH) return first?.text ?? '';
  const { text } = first;
  const at = [term, ...variants].map((name) => text.indexOf(name)).find((found) => found >= 0) ?? 0;
  const start = Math.max(0, Math.min(at - EXCERPT_LENGTH / 3, text.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  let part = text.slice(start, end);
  if (start > 0) part = `…${part.replace(/^(?:\S{0,15} |\p{Cs})/u, '')}`;
  return end < text.length ? `${part.replace(/(?: \S{0,15}|\p{Cs})$/u, '')}…` : part;
}

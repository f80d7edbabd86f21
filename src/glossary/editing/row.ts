/** An entry as a row of CSV or JSON Lines, the two formats that people edit. */
import type { Evidence } from '../../terms/term.js';
import type { Span } from '../../text/document.js';
import { canonicalTag, languageNamed } from '../../text/language-tags.js';
import { type DefiningSentence, type GlossaryEntry, type Sense, withDerived } from '../entry.js';

/** How a rerun marks a row. An `unsourced` one has lost its entry in the sources, and stays because it was edited. */
export type Change = 'new' | 'changed' | 'unsourced';

/** All that is known of a row. Its `tracking` cell holds a copy, so a later run knows exactly what was written. */
export interface Row {
  /** Names the corpus's entry, even if the row has been renamed. */
  readonly id: string;
  readonly entry: GlossaryEntry;
  /** The fields that a person wrote. They never follow the corpus again. */
  readonly own: readonly Field[];
  /** The term before a person last renamed it, by which other rows may still link to this one. */
  readonly formerTerm?: string;
  /** The definition that the corpus last gave. Absent until an added row has been looked up. */
  readonly offered?: string;
  /** That definition, if it is news and did not replace the person's own or approved one. */
  readonly proposal?: string;
  readonly change?: Change;
  /** For a row that version 0.1 wrote, until it is merged: the digests of its cells as generated. */
  readonly digests?: readonly string[];
}

/** The columns that `withDerived` fills. Files from before them may have a person's own under these names. */
export const DERIVED: readonly string[] = ['needsDefinition', 'context'];

/** The columns of every CSV glossary, in order. Those that are no `Field` or `status` are written afresh by each run. */
export const COLUMNS: readonly string[] = [
  ...['term', 'definition', 'variants', 'broader', 'related', 'senses', 'source', 'evidence'],
  ...['score', 'frequency', 'rank', 'language', 'status', 'change', 'proposal', 'translations', ...DERIVED],
];

export const FIGURES: readonly string[] = ['score', 'frequency', 'rank'];

type Fields = Readonly<Record<string, unknown>>;

const LIST_SEPARATOR = ' | ';

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

export const asText = (value: unknown): string =>
  (isObject(value) ? JSON.stringify(value) : String(value ?? '')).trim();

const itemsOf = (value: unknown, separator: RegExp): unknown[] =>
  Array.isArray(value) ? value : asText(value).split(separator);

export const asNames = (value: unknown): string[] =>
  itemsOf(value, /[|;\n]/)
    .map(asText)
    .filter(Boolean);

function asSenses(value: unknown): Sense[] {
  const items = itemsOf(value, /[|\n]/).map((item): Fields => (isObject(item) ? item : { definition: item }));
  const senses = items.map(({ definition, source }) => ({ definition: asText(definition), source: asText(source) }));
  return senses.filter(({ definition }) => definition !== '');
}

function asEvidence(value: unknown): (DefiningSentence | Evidence)[] {
  return [value ?? []].flat().flatMap((item: unknown) => {
    const { source, text: given, term, definition }: Fields = isObject(item) ? item : { text: item };
    const text = typeof given === 'string' ? given : asText(given);
    const fits = (span: unknown): span is Span =>
      isObject(span) && text.slice(Number(span.start), Number(span.end)) === span.text;
    return text ? [{ source: asText(source), text, ...(fits(term) && fits(definition) && { term, definition }) }] : [];
  });
}

const isLanguageTag = (value: unknown): boolean => /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(asText(value));

/** From an object, or a cell such as `de: Kiel | French: quille`. Nothing unless each part is a language and a term. */
function parseTranslations(value: unknown): Record<string, string> | undefined {
  const isRecord = isObject(value) && !Array.isArray(value);
  const parts = isRecord
    ? []
    : itemsOf(value, /[|\n]|;(?=[^;:：]+[:：])/)
        .map(asText)
        .filter(Boolean);
  const pairs = isRecord ? Object.entries(value) : parts.map((part) => part.split(/[:：](.*)/s));
  const read = pairs.map(([name, term]) => [
    (isRecord && canonicalTag(name)) || languageNamed(name),
    typeof term === 'string' ? term.trim() : undefined,
  ]);
  const isWhole = !read.flat().includes(undefined) && new Set(read.map(([language]) => language)).size === read.length;
  return isWhole ? Object.fromEntries(read.filter(([, term]) => term)) : undefined;
}

function asTranslations(value: unknown): GlossaryEntry['translations'] {
  const translations = parseTranslations(value) ?? {};
  return Object.keys(translations).length > 0 ? translations : undefined;
}

/** Whether a field can hold the value. A cell that it cannot hold is kept as it was typed, in `extra`. */
export function canHold(name: Field, value: unknown): boolean {
  if (name === 'language') return isLanguageTag(value);
  return name !== 'translations' || parseTranslations(value) !== undefined;
}

/** The fields that a person may edit, each with how to read it from a cell or a JSON value. */
const READERS = {
  term: asText,
  definition: asText,
  variants: asNames,
  translations: asTranslations,
  broader: asText,
  related: asNames,
  senses: asSenses,
  source: asText,
  evidence: asEvidence,
  language: (value: unknown): string => (isLanguageTag(value) ? asText(value) : ''),
} satisfies { [Name in keyof GlossaryEntry]?: (value: unknown) => GlossaryEntry[Name] };

export type Field = keyof typeof READERS;
export const FIELDS = Object.keys(READERS) as Field[];
export const isField = (name: string): name is Field => Object.hasOwn(READERS, name);

/** Without the optional fields that are undefined. */
export const withoutAbsent = (entry: GlossaryEntry): GlossaryEntry =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)) as unknown as GlossaryEntry;

/** An entry from values of any type, as a file may hold them. A field that it lacks is empty. */
export function toEntry({ status, extra, ...values }: Fields): GlossaryEntry {
  const fields: Fields = Object.fromEntries(FIELDS.map((name) => [name, READERS[name](values[name])]));
  const [score, frequency, rank] = [values.score, values.frequency, values.rank].map((figure) => Number(figure) || 0);
  return withoutAbsent({
    ...values,
    ...(fields as Pick<GlossaryEntry, Field>),
    ...{ score, frequency, rank },
    ...(asText(status) && { status: asText(status) }),
    ...(isObject(extra) && Object.keys(extra).length > 0 && { extra }),
  });
}

/** What a row shows, by column. A person's own value stands in the place of ours. */
export function valuesOf({ entry: { extra, ...entry }, change, proposal }: Row): Fields {
  return { ...entry, change, proposal, ...extra };
}

/** A value as the text of a cell. Of the evidence, a table shows only the first sentence. */
export function cellOf(name: string, value: unknown): string {
  if (name === 'needsDefinition' && typeof value === 'boolean') return value ? 'yes' : '';
  if (name === 'translations' && isObject(value) && canHold(name, value) && !Array.isArray(value)) {
    return Object.entries(value)
      .map((pair) => pair.join(': '))
      .join(LIST_SEPARATOR);
  }
  if (!Array.isArray(value) || !isField(name)) return typeof value === 'string' ? value : asText(value);
  if (name === 'evidence') return value[0]?.text ?? '';
  return value.map((item) => item?.definition ?? item).join(LIST_SEPARATOR);
}

/** The row after a person has set some of its fields, its `status` or its `extra`. */
export function edited(row: Row, changes: Fields): Row {
  const entry = toEntry({ ...row.entry, ...changes });
  const own = FIELDS.filter((name) => name in changes || row.own.includes(name));
  // A table shows a sense without its source.
  const senses = entry.senses.map(
    (sense) => row.entry.senses.find((it) => it.definition === sense.definition) ?? sense,
  );
  const proposal = row.proposal === entry.definition ? undefined : row.proposal;
  const formerTerm = (entry.term !== row.entry.term && row.entry.term) || row.formerTerm;
  return { ...row, entry: withDerived({ ...entry, senses }), own, formerTerm, proposal };
}

/** Whether a person has written anything in the row. */
export const isTouched = ({ own, entry: { status, extra = {} } }: Row): boolean =>
  own.length > 0 || status !== undefined || Object.values(extra).some((value) => value !== '');

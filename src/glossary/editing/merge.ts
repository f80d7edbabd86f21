/** The three-way merge of one row: what was written, what a person made of it, and what the corpus gives now. */
import { type GlossaryEntry, isDefining, withDerived } from '../entry.js';
import type { Match, Mode } from './match.js';
import { cellOf, type Field, type Row, withoutAbsent } from './row.js';
import { verdictOf } from './status.js';

/** The text that a person approves, and whose change marks a row. */
const TEXT: readonly Field[] = ['term', 'definition', 'variants', 'translations', 'broader', 'senses'];
/** The fields that belong to one definition, and so are kept along with an approved one. */
const SUPPORT = ['source', 'evidence', 'score'] as const;

const pick = (entry: GlossaryEntry, names: readonly (keyof GlossaryEntry)[]): Partial<GlossaryEntry> =>
  Object.fromEntries(names.map((name) => [name, entry[name]]));

/** The corpus's entry with the definition that a person chose in first place, if that is one of its senses. */
function preferring(fresh: GlossaryEntry, definition: string): GlossaryEntry {
  const chosen = fresh.senses.find((sense) => sense.definition === definition);
  if (!chosen) return fresh;
  const isChosen = (item: GlossaryEntry['evidence'][number]): number =>
    Number(isDefining(item) && item.definition.text === definition);
  const evidence = fresh.evidence.toSorted((a, b) => isChosen(b) - isChosen(a));
  return { ...fresh, ...chosen, evidence, senses: fresh.senses.filter((sense) => sense !== chosen) };
}

/** The person's fields, and an approved row's text, stay. All else follows the corpus. */
function follow(row: Row, corpus: GlossaryEntry): Row {
  const { entry: before, own, offered } = row;
  const fresh = own.includes('definition') ? preferring(corpus, before.definition) : corpus;
  // The empty cells of a row that was added as approved have not been seen yet.
  const isApproved = verdictOf(before) === 'approved' && offered !== undefined;
  const approved = isApproved ? [...TEXT, ...(fresh.definition === before.definition ? [] : SUPPORT)] : [];
  const merged = withoutAbsent({ ...fresh, ...pick(before, [...own, ...approved, 'status', 'extra']) });
  const entry = { ...merged, variants: merged.variants.filter((variant) => variant !== merged.term) };

  const isNews = offered !== undefined && corpus.definition !== offered;
  const isProposed = (isNews || row.proposal !== undefined) && corpus.definition !== entry.definition;
  const proposal = (isProposed && corpus.definition) || undefined;
  const isChanged = TEXT.some((name) => cellOf(name, entry[name]) !== cellOf(name, before[name]));
  const change = isChanged || (proposal && isNews) ? 'changed' : undefined;
  return { ...row, entry, offered: corpus.definition, proposal, change };
}

function rowOf({ id, fresh, row }: Match, mode: Mode, isRerun: boolean): Row {
  if (row && fresh) return { ...follow(row, fresh), id };
  if (fresh) return { id, entry: fresh, own: [], offered: fresh.definition, change: isRerun ? 'new' : undefined };
  const kept = row as Row;
  if (mode === 'hold') return kept;
  const wasSourced = Boolean(kept.offered) || kept.entry.frequency > 0;
  return {
    ...kept,
    id,
    offered: kept.offered ?? '',
    change: wasSourced && mode === 'follow' ? 'unsourced' : undefined,
  };
}

/** The row of a match. `isRerun` says that there was an earlier glossary, beside which an entry can be new. */
export function mergeRow(match: Match, mode: Mode, isRerun: boolean): Row {
  const row = rowOf(match, mode, isRerun);
  const entry = withDerived(row.entry);
  return entry === row.entry ? row : { ...row, entry };
}

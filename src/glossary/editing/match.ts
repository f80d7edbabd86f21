/** Pairs the entries that the corpus gives with the rows of a sheet, and decides which of them are in the glossary. */
import { addIfNew, Tally } from '../../runtime/collections.js';
import type { JobOptions } from '../../runtime/job.js';
import { paced } from '../../runtime/pace.js';
import { mayShareLanguage, primaryLanguage } from '../../text/language-tags.js';
import type { GlossaryEntry } from '../entry.js';
import { formerIdsOf, idOf, namesakeIdOf } from './ids.js';
import { finishMigration } from './migration.js';
import { isTouched, type Row } from './row.js';
import { freeId, type Sheet } from './sheet.js';
import { isRejected } from './status.js';

/** What becomes one row. A new entry has no `row` yet; a row that was added, or that the corpus has lost, no `fresh`. */
export interface Match {
  readonly id: string;
  readonly fresh?: GlossaryEntry;
  readonly row?: Row;
}

/**
 * How far the corpus may change a sheet:
 * - `follow`: entries come, change and go.
 * - `extend`: they come and change, but none goes, since part of the corpus could not be read.
 * - `hold`: the rows stay as they are, in their order. Only those that a person has just added are filled in.
 */
export type Mode = 'follow' | 'extend' | 'hold';

interface Matching {
  readonly matches: readonly Match[];
  /** Entries that are left out because they may have been deleted, by id. */
  readonly withheld: ReadonlyMap<string, GlossaryEntry>;
}

const STAGE = 'keeping edits';

function idsOf(entries: readonly GlossaryEntry[]): Map<GlossaryEntry, string> {
  const plain = entries.map(({ term }) => idOf(term));
  const uses = new Tally();
  for (const id of plain) uses.add(id);
  const byId = new Map<string, GlossaryEntry>();
  for (const [at, entry] of entries.entries()) {
    byId.set(freeId(uses.of(plain[at]) > 1 ? namesakeIdOf(entry) : plain[at], byId), entry);
  }
  return new Map([...byId].map(([id, entry]) => [entry, id]));
}

const inLanguage = (id: string, { language }: GlossaryEntry): string => `${primaryLanguage(language)}:${id}`;

/** Whether a person added the row and gave its language, and it has not been looked up yet. */
const isNewInLanguage = ({ own, offered }: Row): boolean => offered === undefined && own.includes('language');

/**
 * The entry that each id stands for, under the id alone and under its `inLanguage` key. Where entries compete for an id,
 * a term comes before a variant, a variant before a former spelling, and then the higher rank first.
 */
async function ownersOf(
  ids: ReadonlyMap<GlossaryEntry, string>,
  sought: readonly string[],
  options: JobOptions,
): Promise<Map<string, GlossaryEntry>> {
  const owners = new Map([...ids].map(([entry, id]) => [id, entry]));
  const tiers: ((entry: GlossaryEntry) => string[])[] = [
    (entry) => [namesakeIdOf(entry), idOf(entry.term)],
    ({ variants }) => variants.map(idOf),
    ({ term, variants }) => [term, ...variants].flatMap(formerIdsOf),
  ];
  for (const tier of tiers) {
    if (sought.every((id) => owners.has(id))) break;
    await paced([...ids.keys()], STAGE, options, (entry) => {
      for (const id of tier(entry).flatMap((it) => [it, inLanguage(it, entry)]))
        if (!owners.has(id)) owners.set(id, entry);
    });
  }
  return owners;
}

/** The entry of each row that has one. No entry goes to two rows, and the surest signs are tried first. */
function pairRows(
  rows: readonly Row[],
  ids: ReadonlyMap<GlossaryEntry, string>,
  owners: ReadonlyMap<string, GlossaryEntry>,
): Map<Row, GlossaryEntry> {
  const entryOf = new Map<Row, GlossaryEntry>();
  const claimed = new Set<GlossaryEntry>();
  const claim = (find: (row: Row) => GlossaryEntry | false | undefined): void => {
    for (const row of rows) {
      const entry = !entryOf.has(row) && find(row);
      if (entry && addIfNew(claimed, entry)) entryOf.set(row, entry);
    }
  };
  // An entry of another language will do only for a row whose language is no more than our guess.
  const ownerOf = (id: string, { entry }: Row, isGuess: boolean): GlossaryEntry | undefined =>
    [owners.get(inLanguage(id, entry)), owners.get(id)].find((it) => it && (isGuess || mayShareLanguage(it, entry)));
  for (const isGuess of [false, true]) {
    const byId = (row: Row): GlossaryEntry | undefined => ownerOf(row.id, row, isGuess && !isNewInLanguage(row));
    claim((row) => ids.get(byId(row) as GlossaryEntry) === row.id && byId(row));
    claim(byId);
  }
  // Last, rows are paired by their terms. One that a person renamed is not, or it would take another row's entry.
  claim((row) => {
    const [isTyped, isGuess] = [row.own.includes('term'), !row.own.includes('language')];
    return (!row.offered || !isTyped) && ownerOf(idOf(row.entry.term), row, isTyped && isGuess);
  });

  return entryOf;
}

/** The first `top` that are not rejected, and every other that a person has touched. */
function cut(matches: readonly Match[], top: number): Match[] {
  let shown = 0;
  return matches.filter(({ row }) => {
    if (row && isRejected(row.entry)) return true;
    return shown++ < top || (row !== undefined && isTouched(row));
  });
}

/** The matches are in the order of `entries`, with rows that have no entry last; or for `hold` in the sheet's order. */
export async function matchRows(
  entries: readonly GlossaryEntry[],
  sheet: Sheet,
  mode: Mode,
  top: number,
  options: JobOptions,
): Promise<Matching> {
  const ids = idsOf(entries);
  // A row may be in one person's copy and deleted from another's. It stays only if it was edited.
  const rows = sheet.rows.filter((row) => !sheet.deleted.has(row.id) || isTouched(row));
  const owners = await ownersOf(ids, [...rows.map(({ id }) => id), ...sheet.deleted], options);
  const entryOf = pairRows(rows, ids, owners);
  const claimed = new Set(entryOf.values());
  const entryIds = new Set(ids.values());
  const taken = new Set([...entryIds, ...rows.map(({ id }) => id)]);
  // A row without an entry takes a namesake's id if the same term in another language has, or may get, the plain one.
  const idWithoutEntry = (row: Row): string => {
    const id = isNewInLanguage(row) || entryIds.has(row.id) ? freeId(namesakeIdOf(row.entry), taken) : row.id;
    taken.add(id);
    return id;
  };
  const paired = rows.map((saved): Match => {
    const fresh = entryOf.get(saved);
    const row = saved.digests ? finishMigration(saved, fresh) : saved;
    const isOpen = mode !== 'hold' || row.offered === undefined;
    const id = mode === 'hold' ? row.id : ((fresh && ids.get(fresh)) ?? idWithoutEntry(row));
    return { id, fresh: isOpen ? fresh : undefined, row };
  });
  const withheld = new Map<string, GlossaryEntry>();
  if (mode === 'hold') return { matches: cut(paired, top), withheld };

  const deleted = new Set([...sheet.deleted].map((id) => owners.get(id)));
  const byEntry = new Map(paired.map((match) => [match.fresh, match]));
  const ranked = [...ids].flatMap(([fresh, id]): Match | [] => {
    // A term that was deleted while it had one entry stays so when it has one in each of two languages.
    const isDeleted = deleted.has(fresh) || sheet.deleted.has(idOf(fresh.term));
    if (claimed.has(fresh) || isDeleted) return byEntry.get(fresh) ?? [];
    if (sheet.hasLostDeletions) withheld.set(id, fresh);
    return sheet.hasLostDeletions ? [] : { id, fresh };
  });
  const unsourced = paired.filter(({ fresh, row }) => !fresh && row && (mode === 'extend' || isTouched(row)));
  return { matches: [...cut(ranked, top), ...unsourced], withheld };
}

/** A glossary in the making: what the corpus gave, the files that people edited, and the merge of the two. */
import { alphabetical } from '../../formats/alphabet.js';
import type { JobOptions } from '../../runtime/job.js';
import { paced } from '../../runtime/pace.js';
import { cjkLanguage } from '../../text/language.js';
import type { GlossaryEntry } from '../entry.js';
import { type LookUp, lookedUp } from './look-up.js';
import { type Match, type Mode, matchRows } from './match.js';
import { mergeRow } from './merge.js';
import type { SavedSheet } from './read-sheet.js';
import { COLUMNS, type Row } from './row.js';
import { combine, type Sheet } from './sheet.js';
import { verdictOf } from './status.js';

/** What the corpus gave. It is kept, so that a file that changes can be merged again without the sources. */
export interface Findings {
  /** The most important first. */
  readonly entries: readonly GlossaryEntry[];
  /** For added rows that name none. */
  readonly language?: string;
  /** Looks up terms that are not among the entries. */
  readonly find?: LookUp;
  /** Gives the entries that are in the glossary their links to each other. */
  readonly link?: (matches: readonly Match[], options: JobOptions) => Promise<readonly Match[]>;
}

interface Plan {
  readonly findings: Findings;
  readonly files: readonly SavedSheet[];
  readonly mode: Mode;
  readonly top?: number;
  readonly order?: 'importance' | 'alphabetical';
}

/** What a run did to the glossaries that it was given. `new`, `changed` and `kept` add up to its rows. */
export interface GlossarySummary {
  /** The entries that the sources gave, before `top` and any edits. */
  readonly found: number;
  /** Rows that the files did not have. */
  readonly new: number;
  /** Rows whose text the sources changed, or that got a proposal. */
  readonly changed: number;
  /** Unedited rows that were dropped, because the sources no longer give them or `top` cut them off. */
  readonly gone: number;
  /** The other rows. */
  readonly kept: number;
  /** Cells that a spreadsheet or an encoding had damaged, and that were put right. */
  readonly restored: number;
  /** Terms that were taken for deleted, because the file had lost its record of which rows it once held. */
  readonly withheld: readonly string[];
  /** Each status that is neither an approval nor a rejection, nor a word such as `todo`. */
  readonly unknownStatuses: readonly string[];
}

export interface Draft extends Plan {
  readonly sheet: Sheet;
  readonly summary: GlossarySummary;
}

/** For a file without sources. A person's own may name no language. */
function languageOf(rows: readonly Row[]): string {
  const stated = rows.find(({ entry }) => entry.language)?.entry.language;
  return stated ?? cjkLanguage(rows.map(({ entry }) => `${entry.term} ${entry.definition}`).join(' ')) ?? 'en';
}

function sorted(rows: Row[], order: Plan['order'], language: string): Row[] {
  if (order !== 'alphabetical') return order ? rows.sort((a, b) => a.entry.rank - b.entry.rank) : rows;
  return alphabetical(rows, ({ entry }) => entry, language).map(({ item }) => item);
}

/** Merges the findings with the files. Sources that give nothing at all change nothing. */
export async function makeDraft(plan: Plan, options: JobOptions): Promise<Draft> {
  const { findings, files, top = Number.POSITIVE_INFINITY } = plan;
  const mode = findings.entries.length === 0 ? 'hold' : plan.mode;
  const earlier = combine(files);
  const { matches: paired, withheld } = await matchRows(findings.entries, earlier, mode, top, options);
  const matches = findings.find ? await lookedUp(paired, mode, findings.find, options) : paired;
  const isLinked = findings.link && matches.some(({ fresh }) => fresh);
  const linked = isLinked ? await findings.link(matches, options) : matches;

  const language = findings.language ?? languageOf(earlier.rows);
  const isRerun = earlier.rows.length + earlier.deleted.size > 0;
  // Where a person's column has taken the place of one of ours, a new row leaves it empty.
  const blanks = earlier.columns.filter((name) => COLUMNS.includes(name)).map((name) => [name, '']);
  let lastRank = mode === 'hold' ? earlier.rows.reduce((most, { entry }) => Math.max(most, entry.rank), 0) : 0;
  const rows: Row[] = [];
  await paced(linked, 'keeping edits', options, (match) => {
    const row = mergeRow(match, mode, isRerun);
    const rank = (mode === 'hold' && row.entry.rank) || ++lastRank;
    const extra = blanks.length > 0 && { extra: { ...Object.fromEntries(blanks), ...row.entry.extra } };
    const isSame = rank === row.entry.rank && row.entry.language !== '' && !extra;
    rows.push(
      isSame ? row : { ...row, entry: { ...row.entry, rank, language: row.entry.language || language, ...extra } },
    );
  });

  const deleted = new Set([...earlier.deleted, ...withheld.keys()]);
  for (const { id } of rows) deleted.delete(id);
  const hasLostDeletions = earlier.hasLostDeletions && mode !== 'follow';
  const sheet = { rows: sorted(rows, plan.order, language), deleted, hasLostDeletions, columns: earlier.columns };

  const carried = matches.filter(({ row }) => row).length;
  const changed = mode === 'hold' ? 0 : rows.filter(({ change }) => change === 'changed').length;
  const unknown = rows.flatMap(({ entry }) => (verdictOf(entry) === 'unknown' && entry.status) || []);
  const summary = {
    found: findings.entries.length,
    new: rows.length - carried,
    changed,
    gone: earlier.rows.length - carried,
    kept: carried - changed,
    restored: files.reduce((sum, { restored }) => sum + restored, 0),
    withheld: [...withheld.values()].map(({ term }) => term),
    unknownStatuses: [...new Map(unknown.map((status) => [status.toLowerCase(), status])).values()],
  };
  return { ...plan, sheet, summary };
}

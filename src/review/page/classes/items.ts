/** What the lists of a class show, and the edits that decide it. */
import type { Cells, Edit, Row, Suggestion } from '../../protocol.js';
import { isMember, namesOf, type Standing, standingOf } from '../../standing.js';
import { add, change, plain, variantsOf } from '../edits.js';

/** A suggestion, a row of the file, or a suggestion that has become one. */
export interface Item {
  readonly id: string;
  readonly term: string;
  readonly variants: readonly string[];
  readonly suggestion?: Suggestion;
  readonly row?: Row;
  /** The other class that has it as a member. */
  readonly rival?: string;
}

export const WORDS: Readonly<Record<Standing, string>> = {
  open: 'undecided',
  approved: 'accepted',
  deprecated: 'accepted',
  rejected: 'rejected',
  skipped: 'skipped',
};

export const standingIn = (row: Row | undefined): Standing =>
  !row ? 'open' : isMember(row) ? 'approved' : standingOf(row);

export const isOpen = ({ row, rival }: Item): boolean => !row && !rival;

/** A row's own term overrules another's variant. */
export function byName(rows: readonly Row[]): Map<string, Row> {
  const variants = rows.filter(isMember).flatMap((row) => row.variants.map((name) => [plain(name), row] as const));
  return new Map([...variants, ...rows.map((row) => [plain(row.term), row] as const)]);
}

/** Changes an item's row, or gives it one. */
export function write({ row, term, variants }: Omit<Item, 'id'>, label: string, set: Partial<Cells>): Edit {
  return row ? change(row, set) : add({ term, variants, label, ...set });
}

/** The others' rows stay, as skipped, so that nothing that a person wrote in them is lost. */
export function merge(target: Omit<Item, 'id'>, others: readonly Item[], label: string): Edit[] {
  const variants = variantsOf(target.term, [...target.variants, ...others.flatMap(namesOf)]);
  const status = target.row && isMember(target.row) ? target.row.status : 'approved';
  const aside = others.map((item) => write(item, label, { status: `skip: merged into ${target.term}` }));
  return [write(target, label, { variants, status }), ...aside];
}

/** Accepts a term under a corrected name. `twin` is the row that has that name already. */
export function correct(item: Item, term: string, variants: string[], label: string, twin?: Row): Edit[] {
  const isSame = twin ? twin === item.row : item.row !== undefined || plain(term) === plain(item.term);
  if (isSame)
    return [
      write(item, label, { term, variants, status: item.row && isMember(item.row) ? item.row.status : 'approved' }),
    ];
  const all = variantsOf(twin?.term ?? term, [...(twin?.variants ?? []), ...variants]);
  const accepted = write({ term, variants, row: twin }, label, { variants: all, status: 'approved' });
  return [accepted, write(item, label, { status: `skip: corrected to ${term}` })];
}

/** What a person can do to the entries of a glossary. */
import { addIfNew } from '../../../runtime/collections.js';
import type { Cells, Edit, Row } from '../../protocol.js';
import { isMember, namesOf } from '../../standing.js';
import type { Cursor } from '../cursor.js';
import { type Field, Form, Picker } from '../dialog.js';
import { add, change, describe, plain, splitNames, variantsOf } from '../edits.js';
import type { Dialogs } from '../frame.js';
import { store } from '../store.js';
import { isOpen } from './filters.js';

interface Scene {
  readonly cursor: Cursor<Row>;
  readonly dialogs: Dialogs;
  /** Goes to a row among all the entries. */
  reveal(id: string): void;
  /** Returns to this view and row. */
  back(): void;
}

/** The definition that gives way becomes a sense, so it can be chosen again. */
function preferring({ definition, source, senses }: Row, at: number): Partial<Cells> {
  return { ...senses[at], senses: definition ? senses.with(at, { definition, source }) : senses.toSpliced(at, 1) };
}

/** The others' rows stay, as rejected, so that a rerun does not bring them back and nothing in them is lost. */
function merged(target: Row, others: readonly Row[]): Edit[] {
  const all = [target, ...others];
  const defined = all.flatMap(({ definition, source, senses }) => [{ definition, source }, ...senses]);
  const seen = new Set(['']);
  const [first, ...senses] = defined.filter(({ definition }) => addIfNew(seen, definition));
  const variants = variantsOf(target.term, all.flatMap(namesOf));
  const set = { variants, ...(!target.definition && first), ...(first && { senses }) };
  return [change(target, set), ...others.map((row) => change(row, { status: `rejected: merged into ${target.term}` }))];
}

export class Actions {
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  decide(verb: string, status: string): void {
    const { cursor } = this.#scene;
    const edits = cursor.selected.map((row) => change(row, { status }));
    if (this.#commit(`${verb} ${describe(cursor.selected)}`, edits) && status) cursor.advance(isOpen);
  }

  edit(row: Row, typed: Partial<Cells> = {}): void {
    const { term, definition, variants } = { ...row, ...typed };
    const fields = [
      { name: 'term', label: 'Term', value: term, isRequired: true },
      { name: 'definition', label: 'Definition', value: definition, isLong: true },
      { name: 'variants', label: 'Other names, parted by semicolons', value: variants.join('; ') },
    ] as const;
    this.#form(`Edit “${row.term}”`, fields, (values) => {
      const cells = { ...values, variants: variantsOf(values.term, splitNames(values.variants)) };
      return this.#write(`Edited “${values.term}”`, row, cells, (now, set) => this.edit(now, set));
    });
  }

  note(row: Row, typed: Partial<Cells> = {}): void {
    const fields = [{ name: 'note', label: 'Note', value: typed.note ?? row.note, isLong: true }] as const;
    this.#form(`Note on “${row.term}”`, fields, (values) =>
      this.#write(`Noted “${row.term}”`, row, values, (now, set) => this.note(now, set)),
    );
  }

  /** `at` is a sense's index. Without it the proposal is taken. */
  prefer(row: Row, at?: number): void {
    const set = at === undefined ? { definition: row.proposal } : preferring(row, at);
    this.#commit(`Chose another definition of “${row.term}”`, [change(row, set)]);
  }

  choose(row: Row): void {
    const senses = row.senses.map(({ definition, source }, at) => ({
      text: definition,
      hint: source,
      choose: () => this.prefer(row, at),
    }));
    const proposed = row.proposal ? [{ text: row.proposal, hint: 'proposed', choose: () => this.prefer(row) }] : [];
    this.#scene.dialogs.open((close) => (
      <Picker
        title={`Other definitions of “${row.term}”`}
        label="Definition"
        choices={[...proposed, ...senses]}
        onClose={close}
      />
    ));
  }

  merge(): void {
    const { cursor, dialogs } = this.#scene;
    const selected = new Set(cursor.selected);
    const targets = [
      ...(selected.size > 1 ? selected : []),
      ...store.rows.filter((row) => isMember(row) && !selected.has(row)),
    ];
    const choices = targets.map((target) => ({
      text: target.term,
      hint: target.definition,
      choose: () => {
        const others = [...selected].filter((row) => row !== target);
        if (this.#commit(`Merged ${describe(others)} into “${target.term}”`, merged(target, others)))
          cursor.advance(isOpen);
      },
    }));
    const title = `Merge ${describe(cursor.selected)}`;
    dialogs.open((close) => <Picker title={title} label="The entry to keep" choices={choices} onClose={close} />);
  }

  add(): void {
    const fields = [
      { name: 'term', label: 'Term, to be filled in from the corpus', value: '', isRequired: true },
    ] as const;
    this.#form('Add a term', fields, ({ term }) => {
      const twin = store.rows.find((row) => namesOf(row).some((name) => plain(name) === plain(term)));
      const edit = add({ term });
      if (twin) store.tell(`“${term}” has an entry already`);
      else if (!this.#commit(`Added “${term}”`, [edit])) return false;
      this.#scene.reveal((twin ?? edit).id);
      return true;
    });
  }

  #form<Name extends string>(
    title: string,
    fields: readonly Field<Name>[],
    onSubmit: (values: Record<Name, string>) => boolean,
  ): void {
    this.#scene.dialogs.open((close) => <Form title={title} fields={fields} onSubmit={onSubmit} onClose={close} />);
  }

  /** Writes only the cells that differ, so the others still follow the corpus. If refused, what was typed is shown again. */
  #write(title: string, row: Row, cells: Partial<Cells>, again: (row: Row, typed: Partial<Cells>) => void): boolean {
    const differs = ([name, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(row[name as keyof Cells]);
    const set: Partial<Cells> = Object.fromEntries(Object.entries(cells).filter(differs));
    const refused = (): void => again(store.rows.find(({ id }) => id === row.id) ?? row, set);
    const edits = Object.keys(set).length > 0 ? [change(row, set)] : [];
    return store.commit({ title, edits, back: this.#scene.back, refused });
  }

  #commit(title: string, edits: readonly Edit[]): boolean {
    return store.commit({ title, edits, back: this.#scene.back });
  }
}

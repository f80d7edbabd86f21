/** What a person can do to the rows of a class, and to the classes themselves. */
import type { Edit, Row, Word } from '../../protocol.js';
import { isMember } from '../../standing.js';
import type { Cursor } from '../cursor.js';
import { type Choice, Picker } from '../dialog.js';
import { change, describe, plain } from '../edits.js';
import type { Dialogs } from '../frame.js';
import { store } from '../store.js';
import { Correction, Naming, Search } from './dialogs.js';
import { byName, correct, type Item, isOpen, merge, write } from './items.js';

interface Scene {
  readonly label: string;
  readonly classes: ReadonlyMap<string, readonly Row[]>;
  readonly cursor: Cursor<Item>;
  readonly dialogs: Dialogs;
  show(label: string): void;
  /** Returns to this class, view and row. */
  back(): void;
}

export class Actions {
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  decide(verb: string, status: string): void {
    const { label, cursor } = this.#scene;
    const edits = cursor.selected.map((item) => write(item, label, { status }));
    this.#finish(`${verb} ${describe(cursor.selected)}`, edits);
  }

  correct(term: string, variants: string[] = []): boolean {
    const { label, cursor } = this.#scene;
    if (!cursor.current) return false;
    const twin = this.#rows(label).find((row) => plain(row.term) === plain(term));
    getSelection()?.removeAllRanges();
    return this.#finish(`Accepted “${term}”`, correct(cursor.current, term, variants, label, twin));
  }

  edit(): void {
    const { cursor, dialogs } = this.#scene;
    const item = cursor.current;
    if (item)
      dialogs.open((close) => <Correction item={item} onSubmit={(...it) => this.correct(...it)} onClose={close} />);
  }

  merge(): void {
    const { label, cursor } = this.#scene;
    const { selected } = cursor;
    const selectedRows = new Set(selected.map(({ row }) => row));
    const members = this.#rows(label).filter((row) => isMember(row) && !selectedRows.has(row));
    const targets = [...(selected.length > 1 ? selected : []), ...members.map((row) => ({ ...row, row }))];
    const choices = targets.map((target) => {
      const choose = (): void => {
        const others = selected.filter((item) => item !== target);
        this.#finish(`Merged ${describe(others)} into “${target.term}”`, merge(target, others, label));
      };
      return { text: target.term, hint: target.variants.join('; '), choose };
    });
    this.#pick(`Merge ${describe(selected)}`, 'The main name', choices);
  }

  search(label = this.#scene.label): void {
    const known = byName(this.#rows(label));
    const accept = ({ term, variants }: Word): void => {
      const row = known.get(plain(term));
      if (row && isMember(row)) store.tell(`“${term}” is a member already`);
      else this.#commit(`Added “${term}”`, [write({ term, variants, row }, label, { status: 'approved: added' })]);
    };
    this.#scene.dialogs.open((close) => <Search label={label} known={known} onChoose={accept} onClose={close} />);
  }

  /** Accepts the selection into another class. */
  transfer(): void {
    const { label, cursor } = this.#scene;
    const into = (other: string): boolean => {
      const known = byName(this.#rows(other));
      const edits = cursor.selected.flatMap((item) => {
        const twin = known.get(plain(item.term));
        if (!twin) return [write(item, other, { label: other, status: 'approved: moved' })];
        const left = item.row && item.row !== twin ? [change(item.row, { status: `skip: moved to ${other}` })] : [];
        return [change(twin, { status: 'approved: moved' }), ...left];
      });
      return this.#finish(`Moved ${describe(cursor.selected)} to ${other}`, edits);
    };
    const choices = [...this.#classChoices(into).filter(({ text }) => text !== label), this.#newClass(into)];
    this.#pick(`Accept ${describe(cursor.selected)} into`, 'Class', choices);
  }

  switchClass(): void {
    const { label, show, dialogs } = this.#scene;
    const rename = (name: string): boolean => {
      const edits = name === label ? [] : this.#rows(label).map((row) => change(row, { label: name }));
      if (!this.#commit(`Renamed ${label} to ${name}`, edits)) return false;
      show(name);
      return true;
    };
    const begin = (name: string): boolean => {
      show(name);
      this.search(name);
      return true;
    };
    const renaming = {
      text: `Rename ${label}…`,
      choose: () =>
        dialogs.open((close) => <Naming title="Rename the class" name={label} onSubmit={rename} onClose={close} />),
    };
    this.#pick('Classes', 'Class', [...this.#classChoices(show), this.#newClass(begin), renaming]);
  }

  #rows(label: string): readonly Row[] {
    return this.#scene.classes.get(label) ?? [];
  }

  #classChoices(choose: (label: string) => void): Choice[] {
    return [...this.#scene.classes].map(([label, rows]) => ({
      text: label,
      hint: `${rows.filter(isMember).length} accepted`,
      choose: () => choose(label),
    }));
  }

  #newClass(onSubmit: (label: string) => boolean): Choice {
    const choose = () =>
      this.#scene.dialogs.open((close) => <Naming title="New class" onSubmit={onSubmit} onClose={close} />);
    return { text: 'New class…', choose };
  }

  #pick(title: string, label: string, choices: readonly Choice[]): void {
    this.#scene.dialogs.open((close) => <Picker title={title} label={label} choices={choices} onClose={close} />);
  }

  #commit(title: string, edits: readonly Edit[]): boolean {
    return store.commit({ title, edits, back: this.#scene.back });
  }

  /** Commits a step that is done with the selection. */
  #finish(title: string, edits: readonly Edit[]): boolean {
    if (!this.#commit(title, edits)) return false;
    this.#scene.cursor.advance(isOpen);
    return true;
  }
}

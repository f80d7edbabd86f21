/** The page's copy of the file. A step shows at once, and counts as saved only when the server says so. */

import { useLayoutEffect, useState } from 'preact/hooks';
import { addIfNew } from '../../runtime/collections.js';
import type { Delta, Edit, Row, State } from '../protocol.js';
import { call, Unreachable } from './api.js';
import { applyTo, invert } from './edits.js';

const POLL_MS = { loading: 200, ready: 1000 };

interface Step {
  /** Such as `Accepted “Ohio”`. */
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Brings back the view in which the step was made. */
  readonly back?: () => void;
  /** The server's refusal is passed here too, so that what a person typed can be shown again. */
  readonly refused?: () => void;
  readonly undoes?: Step;
}

class Store {
  state: State = { phase: 'loading', stage: 'starting', done: 0 };
  /** The saved rows, with the unsaved steps laid over them. */
  rows: readonly Row[] = [];
  revision = 0;
  isGone = false;
  /** What was last done. */
  news = '';
  refusal = '';
  /** The oldest first. */
  unsaved: Step[] = [];
  history: Step[] = [];
  onChange?: () => void;
  readonly #saved = new Map<string, Row>();
  #isSending = false;

  /** Follows the file, which other tabs and programs may change, and notices when the server goes. */
  async watch(): Promise<void> {
    for (;;) {
      await this.#poll();
      if (this.state.phase === 'failed') return;
      void this.#send();
      const pause = POLL_MS[this.state.phase];
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  /** False if the step cannot be taken now. */
  commit(step: Step): boolean {
    if (this.isGone) return false;
    if (step.edits.length === 0) return true;
    this.unsaved.push(step);
    if (!step.undoes) this.history.push(step);
    this.news = step.title;
    this.#showUnsaved();
    void this.#send();
    return true;
  }

  undo(): void {
    const step = this.isGone ? undefined : this.history.pop();
    if (!step) return;
    this.commit({ title: `Undone: ${step.title}`, edits: step.edits.map(invert).reverse(), undoes: step });
    step.back?.();
  }

  tell(news: string): void {
    this.news = news;
    this.onChange?.();
  }

  dismiss(): void {
    this.refusal = '';
    this.onChange?.();
  }

  async #poll(): Promise<void> {
    const state = await call('state', { since: this.revision }).catch(() => undefined);
    this.isGone = !state;
    this.state = state ?? this.state;
    if (state?.phase === 'ready' && state.delta.revision > this.revision) this.#take(state.delta);
    this.onChange?.();
  }

  #take({ revision, rows, removed }: Delta): void {
    if (revision >= this.revision) {
      this.revision = revision;
      for (const id of removed) this.#saved.delete(id);
      for (const row of rows) this.#saved.set(row.id, row);
    }
    this.#showUnsaved();
  }

  #showUnsaved(): void {
    const rows = new Map(this.#saved);
    for (const edit of this.unsaved.flatMap(({ edits }) => edits)) applyTo(rows, edit);
    this.rows = [...rows.values()];
    this.onChange?.();
  }

  /** The first steps that touch no row twice. They go together, since each save rewrites the whole file. */
  #batch(): Step[] {
    const touched = new Set<string>();
    const end = this.unsaved.findIndex(({ edits }) => edits.some(({ id }) => !addIfNew(touched, id)));
    return this.unsaved.slice(0, end < 0 ? undefined : Math.max(1, end));
  }

  async #send(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    // After a batch is refused its steps go singly, so that only the one at fault is lost.
    for (let singly = 0; this.unsaved.length > 0 && !this.isGone; singly--) {
      const steps = singly > 0 ? this.unsaved.slice(0, 1) : this.#batch();
      try {
        const delta = await call('edit', { since: this.revision, edits: steps.flatMap(({ edits }) => edits) });
        this.unsaved.splice(0, steps.length);
        this.#take(delta);
      } catch (error) {
        if (error instanceof Unreachable) this.isGone = true;
        else if (steps.length > 1) singly = steps.length + 1;
        else await this.#refuse(steps[0], (error as Error).message);
        this.#showUnsaved();
      }
    }
    this.#isSending = false;
  }

  async #refuse(step: Step, cause: string): Promise<void> {
    await this.#poll();
    this.unsaved.shift();
    this.history = this.history.filter((it) => it !== step);
    [this.news, this.refusal] = ['', `${step.title} was not saved: ${cause}.`];
    this.#showUnsaved();
    step.refused?.();
  }
}

export const store = new Store();

/** Renders the calling component, which is the root, whenever the store changes. */
export function useStore(): void {
  const [, setTick] = useState(0);
  useLayoutEffect(() => {
    store.onChange = () => setTick((tick) => tick + 1);
    void store.watch();
  }, []);
}

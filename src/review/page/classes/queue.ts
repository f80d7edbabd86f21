/** The suggestions for a class, ranked anew after each saved decision. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Suggestion } from '../../protocol.js';
import { call } from '../api.js';
import { store } from '../store.js';

/** So many suggestions are asked for beyond those that are held. More are fetched when half of them are left. */
const AHEAD = 40;

interface Queue {
  /** Undefined until the first ranking has come. */
  readonly suggestions?: readonly Suggestion[];
  readonly error?: string;
  /** Tells how many from the top must stay as they are: those down to the one that the person is reading. */
  hold(count: number): void;
}

export function useQueue(label: string): Queue {
  const [queues, setQueues] = useState(new Map<string, readonly Suggestion[]>());
  const [last, setLast] = useState({ label: '', revision: 0, top: 0, error: '' });
  const held = useRef(new Map<string, number>());
  const isBusy = useRef(false);
  useEffect(() => {
    const { revision, isGone } = store;
    const count = held.current.get(label) ?? 0;
    const isFresh = last.label === label && last.revision === revision && last.top - count > AHEAD / 2;
    if (isBusy.current || isFresh || isGone) return;
    isBusy.current = true;
    // Held suggestions that are still undecided come back among the answer, and take up room in it.
    const top = count + AHEAD;
    const take = (ranked: readonly Suggestion[]): string => {
      setQueues((all) => {
        const kept = all.get(label)?.slice(0, held.current.get(label)) ?? [];
        const terms = new Set(kept.map(({ term }) => term));
        return new Map(all).set(label, [...kept, ...ranked.filter(({ term }) => !terms.has(term))]);
      });
      return '';
    };
    const decided = new Set(store.rows.map(({ term }) => term));
    const open =
      queues
        .get(label)
        ?.slice(0, count)
        .filter(({ term }) => !decided.has(term)).length ?? 0;
    void call('suggest', { label, top: open + AHEAD })
      .then(take, (error: Error) => error.message)
      .then((error) => {
        isBusy.current = false;
        setLast({ label, revision, top, error });
      });
  });
  return {
    suggestions: queues.get(label),
    error: last.error || undefined,
    hold: (count) => void held.current.set(label, count),
  };
}

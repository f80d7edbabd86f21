/** Dependency trees as CoNLL-U numbers them: heads count from 1, and the root's is 0. */
import type { ParsedWord } from './document.js';

type Dependent = Pick<ParsedWord, 'head'>;

/** Each word's distance from the root, or `undefined` if the heads go round in a circle. */
export function depths(words: readonly Dependent[]): number[] | undefined {
  const found = words.map(() => -1);
  for (let first = 0; first < words.length; first++) {
    const path: number[] = [];
    let word = first;
    for (; word >= 0 && found[word] < 0; word = words[word].head - 1) {
      if (path.push(word) > words.length) return undefined;
    }
    const base = word < 0 ? 0 : found[word] + 1;
    for (const [step, passed] of path.reverse().entries()) found[passed] = base + step;
  }
  return found;
}

/**
 * Makes one word of each run whose later words `continues` accepts. A run takes the labels and the head of its word
 * nearest the root, so a tree stays a tree.
 */
export function mergeWords<Word extends ParsedWord>(
  words: readonly Word[],
  continues: (word: Word, previous: Word) => boolean,
): readonly Word[] {
  const runs: number[][] = [];
  const numbers = words.map((word, index) => {
    if (index > 0 && continues(word, words[index - 1])) runs[runs.length - 1].push(index);
    else runs.push([index]);
    return runs.length;
  });
  if (runs.length === words.length) return words;
  const depth = depths(words) as number[];
  return runs.map((run) => {
    const top = words[run.reduce((best, index) => (depth[index] < depth[best] ? index : best))];
    const head = top.head === 0 ? 0 : numbers[top.head - 1];
    return { ...top, start: words[run[0]].start, end: words[run[run.length - 1]].end, head };
  });
}

/** Mining by brute force, straight from the definitions. A sentence is a list of `{ text, tag, head }`. */

const wordsOf = (sentence, from, to) => sentence.slice(from, to).map(({ text }) => text);

/** Each n-gram's occurrences, as `[start, end]`, in order. */
function occurrences(sentence, maxLength) {
  const found = new Map();
  for (let start = 0; start < sentence.length; start++) {
    for (let end = start + 1; end <= Math.min(start + maxLength, sentence.length); end++) {
      const text = wordsOf(sentence, start, end).join(' ');
      found.set(text, [...(found.get(text) ?? []), [start, end]]);
    }
  }
  return found;
}

/** The subsequences that `ngrams` form in a sentence, each with the positions of its earliest occurrence. */
function subsequences(sentence, ngrams, { maxLength, anchor }) {
  const hits = [...occurrences(sentence, maxLength)].filter(([text]) => ngrams.has(text));
  const positions = ([start, end]) => Array.from({ length: end - start }, (_, offset) => start + offset);
  const found = new Map();
  for (const [left, [first]] of hits) {
    for (const [right, places] of hits) {
      const second = places.find(([start]) => start >= first[1]);
      const anchored = anchor === undefined || `${left} ${right}`.split(' ').includes(anchor);
      if (second && anchored) found.set(`${left} * ${right} *`, [...positions(first), ...positions(second)]);
    }
  }
  return found;
}

/** Prunes the tree to `covered`, and gives it as text and as an exact identity: text hides crossing arcs. */
function subtree(sentence, covered) {
  const headOf = (node) => sentence[node].head - 1;
  const kept = new Set(sentence.keys());
  const children = (head) => [...kept].filter((node) => headOf(node) === head);
  const degree = (node) => children(node).length + Number(kept.has(headOf(node)));
  for (let size = 0; size !== kept.size; ) {
    size = kept.size;
    for (const node of kept) if (!covered.includes(node) && degree(node) <= 1) kept.delete(node);
  }
  const label = (node) => sentence[node][covered.includes(node) ? 'text' : 'tag'];
  const bracket = (head) => {
    const parts = [head, ...children(head)].sort((a, b) => a - b);
    return `[${parts.map((node) => (node === head ? label(node) : bracket(node))).join(' ')}]`;
  };
  const nodes = [...kept];
  const shape = nodes.map((node) => `${label(node)}>${nodes.indexOf(headOf(node))}`);
  return `${bracket(nodes.find((node) => !kept.has(headOf(node))))}|${shape}`;
}

function select(sets, find, { support, growth }, minCount) {
  const counts = new Map();
  for (const [side, set] of sets.entries()) {
    for (const key of set.flatMap((sentence) => [...new Set(find(sentence))])) {
      if (!counts.has(key)) counts.set(key, [0, 0]);
      counts.get(key)[side]++;
    }
  }
  const emerges = (count, to, from) =>
    count[to] >= minCount &&
    count[to] / sets[to].length >= support &&
    count[to] * sets[from].length >= growth * count[from] * sets[to].length;
  return new Map([...counts].filter(([, count]) => emerges(count, 0, 1) || emerges(count, 1, 0)));
}

/** The patterns as `text counts`, and a function that gives those in a sentence; both sorted. */
export function mineSlowly(sets, options) {
  const findNgrams = (sentence) => [...occurrences(sentence, options.maxLength).keys()];
  const ngrams = select(sets, findNgrams, options.ngram, options.minCount);
  const findPairs = (sentence) => [...subsequences(sentence, ngrams, options).keys()];
  const pairs = select(sets, findPairs, options.subsequence, options.minCount);
  const findTrees = (sentence) =>
    [...subsequences(sentence, ngrams, options)]
      .filter(([text]) => pairs.has(text))
      .map(([, covered]) => subtree(sentence, covered));
  const all = new Map([...ngrams, ...pairs, ...select(sets, findTrees, options.subtree, options.minCount)]);
  const show = (keys) =>
    [...new Set(keys)]
      .filter((key) => all.has(key))
      .map((key) => `${key.split('|')[0]} ${all.get(key)}`)
      .sort();
  return {
    patterns: show(all.keys()),
    match: (sentence) => show([findNgrams, findPairs, findTrees].flatMap((find) => find(sentence))),
  };
}

/** Lists of numbers as the typed arrays that the batch calls take. */
export function toIdLists(lists) {
  let end = 0;
  const ends = Uint32Array.from(lists, (list) => {
    end += list.length;
    return end;
  });
  return { ids: Uint32Array.from(lists.flat()), ends };
}

export const fromIdLists = ({ ids, ends }) =>
  Array.from(ends, (end, index) => [...ids.subarray(ends[index - 1] ?? 0, end)]);

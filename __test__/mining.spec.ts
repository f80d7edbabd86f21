import test from 'ava';
import fc from 'fast-check';
import { baselineNgrams } from '../benchmark/baseline/counting.ts';
import { countNgrams, EmergingPatterns } from '../dist/index.js';
import { fromIdLists, mineSlowly, toIdLists } from './support/mining.ts';

const ANY = { support: 0, growth: 0 };
const show = ({ text, counts }) => `${text} ${counts}`;
const tree = (nodes) =>
  nodes.split(' ').map((node) => {
    const [text, tag, head] = node.split('/');
    return { text, tag, head: Number(head) };
  });

/** Any tree, with crossing arcs too: each word hangs from one that comes earlier in a random order. */
const parsedSentence = fc
  .array(fc.tuple(fc.constantFrom(...'abcT'), fc.constantFrom('N', 'V'), fc.nat(), fc.nat()), { maxLength: 8 })
  .map((nodes) => {
    const order = [...nodes.keys()].sort((a, b) => nodes[a][2] - nodes[b][2]);
    return nodes.map(([text, tag, , pick], at) => ({ text, tag, head: (order[pick % order.indexOf(at)] ?? -1) + 1 }));
  });
const threshold = fc.record({ support: fc.constantFrom(0, 0.1, 0.3), growth: fc.constantFrom(0, 1.25, 2) });

test('n-gram counts equal the baseline', async (t) => {
  const table = (result) =>
    Object.fromEntries(fromIdLists(result).map((ids, index) => [ids.join(' '), result.counts[index]]));
  const sentences = fc.array(fc.array(fc.nat(5), { maxLength: 15, size: 'max' }), { maxLength: 40, size: 'max' });
  const count = fc.integer({ min: 1, max: 5 });
  const agrees = async (lists, maxLength, minCount) => {
    const counted = await countNgrams(toIdLists(lists), { maxLength, minCount });
    t.deepEqual(Object.fromEntries(counted), table(baselineNgrams(toIdLists(lists), maxLength, minCount)));
  };
  await fc.assert(fc.asyncProperty(sentences, count, count, agrees), { seed: 1, numRuns: 60 });
});

test('all three kinds are mined and matched as brute force finds them', async (t) => {
  const set = fc.array(parsedSentence, { minLength: 1, maxLength: 10 });
  const settings = fc.record({
    ngram: threshold,
    subsequence: threshold,
    subtree: threshold,
    minCount: fc.integer({ min: 1, max: 3 }),
    maxLength: fc.integer({ min: 1, max: 3 }),
    anchor: fc.constantFrom('T', undefined),
  });
  const kinds = new Set();
  const agrees = async (first, second, unseen, options) => {
    const expected = mineSlowly([first, second], options);
    const patterns = await EmergingPatterns.mine(first, second, options);
    const all = [...patterns];
    t.deepEqual(all.map(show).sort(), expected.patterns);
    const sentences = [...first, ...unseen];
    const rows = fromIdLists(await patterns.match(sentences));
    t.deepEqual(
      rows.map((ids) => ids.map((id) => show(all[id])).sort()),
      sentences.map(expected.match),
    );
    for (const { kind } of all) kinds.add(kind);
  };
  await fc.assert(fc.asyncProperty(set, set, set, settings, agrees), { seed: 2, numRuns: 60 });
  t.is(kinds.size, 3);
});

test('support counts sentences, and text is normalised', async (t) => {
  const counts = await countNgrams(['the cat, the cat.', 'ｔｈｅ cat sat', ''], { maxLength: 2 });
  t.deepEqual(Object.fromEntries(counts), { the: 2, 'the cat': 2, cat: 2 });
});

test('patterns emerge in both directions, and infinite growth is kept', async (t) => {
  const patterns = await EmergingPatterns.mine(
    ['<term> is red', '<term> is blue', '<term> is old', 'see <term>'],
    ['see <term>', 'see it', 'see us', 'see me'],
    { anchor: '<term>', ngram: { growth: 4 } },
  );
  t.deepEqual(
    [...patterns].map(({ text, supports, growth }) => [text, supports, growth]),
    [
      ['<term>', [1, 0.25], 4],
      ['<term> is', [0.75, 0], Infinity],
      ['is', [0.75, 0], Infinity],
      ['see', [0.25, 1], 4],
      ['<term> * is *', [0.75, 0], Infinity],
    ],
  );
  t.deepEqual(fromIdLists(await patterns.match(['A <term> really is', 'nothing'])), [[0, 2, 4], []]);
});

test('a subtree tells apart sentences that share a subsequence', async (t) => {
  const noun = tree('<term>/NOUN/4 is/AUX/4 a/DET/4 tool/NOUN/0 which/PRON/7 was/AUX/7 made/VERB/4');
  const adjective = tree('<term>/NOUN/3 is/AUX/3 late/ADJ/0 which/PRON/6 was/AUX/6 sad/ADJ/3');
  const options = { ngram: ANY, subsequence: ANY, minCount: 1, maxLength: 2, anchor: '<term>' };
  const found = [...(await EmergingPatterns.mine([noun], [adjective], options))].map(show);
  t.true(found.includes('<term> is * which was * 1,1'));
  t.true(found.includes('[[<term>] [is] NOUN [[which] [was] VERB]] 1,0'));
  t.true(found.includes('[[<term>] [is] ADJ [[which] [was] ADJ]] 0,1'));
});

test('ids and counts do not depend on the number of threads', async (t) => {
  const sentences = fc.sample(parsedSentence, { seed: 3, numRuns: 3000 });
  const mine = async (threads) => {
    const options = { ngram: ANY, subsequence: ANY, minCount: 8, maxLength: 2, threads };
    return [...(await EmergingPatterns.mine(sentences.slice(0, 1000), sentences.slice(1000), options))].map(show);
  };
  const alone = await mine(1);
  t.true(alone.some((text) => text.startsWith('[')));
  t.deepEqual(await mine(5), alone);
});

test('counts are exact across slices and blocks', async (t) => {
  const ids = Uint32Array.from({ length: 1_200_000 }, (_, at) => at % 3);
  const ends = Uint32Array.from({ length: 100_000 }, (_, sentence) => 12 * (sentence + 1));
  const counts = await countNgrams({ ids, ends }, { maxLength: 2 });
  t.deepEqual(
    [...counts],
    ['0', '0 1', '1', '1 2', '2', '2 0'].map((text) => [text, 100_000]),
  );
});

test('a signal stops mining', async (t) => {
  const words = Array.from({ length: 1000 }, (_, at) => at);
  const set = toIdLists(Array(500).fill(words));
  const mining = EmergingPatterns.mine(set, set, { ngram: ANY, signal: AbortSignal.timeout(100), threads: 1 });
  await t.throwsAsync(mining, { any: true, name: 'TimeoutError' });
});

const ids = toIdLists([[0, 1]]);
const mine = EmergingPatterns.mine;
for (const [message, code, call] of [
  [/list of sentences/, 'INVALID_ARGUMENT', () => countNgrams('one sentence')],
  [/sentence 1 is neither/, 'INVALID_ARGUMENT', () => countNgrams(['a', null])],
  [/must be Uint32Arrays/, 'INVALID_ARGUMENT', () => countNgrams({ ids: [1], ends: [1] })],
  [/ends must ascend/, 'INVALID_ARGUMENT', () => countNgrams({ ...ids, ends: Uint32Array.of(3) })],
  [/highest word id is 4000000000/, 'LIMIT', () => countNgrams(toIdLists([[4e9]]))],
  [/from 1 to 32/, 'INVALID_ARGUMENT', () => countNgrams(ids, { maxLength: 33 })],
  [/from 0 to 1/, 'INVALID_ARGUMENT', () => mine(ids, ids, { ngram: { support: 5 } })],
  [/as words, or all of them as ids/, 'INVALID_ARGUMENT', () => mine(ids, ['a'])],
  [/do not form one tree/, 'INVALID_ARGUMENT', () => mine([tree('a/N/2 b/N/1')], [])],
  [/length of its sentence/, 'INVALID_ARGUMENT', () => mine([tree('a/N/2')], [])],
  [/for every symbol, or for none/, 'INVALID_ARGUMENT', () => mine([tree('a/N/0'), 'b'], [])],
  [/is 1025, over the limit of 1024/, 'LIMIT', () => mine(['a '.repeat(1025)], [])],
  [/mined from ids/, 'INVALID_ARGUMENT', async () => (await mine(ids, ids)).match(['a'])],
  [/no pattern 0/, 'INVALID_ARGUMENT', async () => (await mine([], [])).get(0)],
]) {
  test(`refuses with ${message}`, (t) => t.throwsAsync(call, { message, code }));
}

import { join } from 'node:path';
import test from 'ava';
import { Corpus, expandByPaper } from '../dist/index.js';
import { folder, lexmine, parseLines } from './support/command.ts';

const page = (source, ...texts) => ({
  source,
  blocks: texts.map((text, at) => ({ kind: 'paragraph', text, line: at + 1 })),
});
const from =
  (...documents) =>
  async () =>
    documents;
const terms = (members) => members.map(({ term }) => term);

const ferry = (port) => `Every morning a ferry sails to ${port}, carrying mail and passengers.`;
const harbour = (port) => `Fishing boats shelter in the harbour at ${port} during the winter storms.`;
const SEEDS = ['Aldmouth', 'Brightwick', 'Corhaven'];
const PORTS = page(
  'ports.txt',
  ...[...SEEDS, 'Dunmere', 'Isle of Skarra'].map(ferry),
  ...[...SEEDS, 'Dunmere'].map(harbour),
);
const ACCOUNTS = page(
  'accounts.txt',
  'Quarterly revenue from software sails to Record Heights, analysts told investors yesterday.',
);

test('members come with scores and evidence, the best supported first, and without the seeds', async (t) => {
  const members = await expandByPaper(from(PORTS), SEEDS);
  t.deepEqual(terms(members), ['Dunmere', 'Isle of Skarra']);
  t.is(members[0].score, 1);
  t.true(members[1].score > 0 && members[1].score < 1);
  t.deepEqual(members[1].evidence, [{ source: 'ports.txt:5', text: ferry('Isle of Skarra') }]);
});

test('the filter drops what a wrapper captures in a foreign context', async (t) => {
  const listed = async (filter) => terms(await expandByPaper(from(PORTS), SEEDS, { filter, noise: [ACCOUNTS] }));
  t.deepEqual(await listed(false), ['Dunmere', 'Isle of Skarra', 'Record Heights']);
  t.deepEqual(await listed(true), ['Dunmere', 'Isle of Skarra']);
});

test('a wrapper has two tokens on the left, and on the right two words or one punctuation mark', async (t) => {
  const text = page(
    'a',
    ferry('Aldmouth'),
    harbour('Aldmouth'),
    'The boat sails to Eastby, they say.',
    'The boat goes to Farley, they say.',
    'We met in the harbour at Garth during the night.',
    'We met in the harbour at Holm during a storm.',
  );
  t.deepEqual(terms(await expandByPaper(from(text), ['Aldmouth'], { filter: false })).sort(), ['Eastby', 'Garth']);
});

test('a mention is a noun phrase of the seeds’ shape, and its variants are one member', async (t) => {
  const crops = [
    'turnips',
    'leeks',
    'runner beans',
    'parsnips',
    'parsnips',
    'parsnip',
    'Farmer Giles',
    'them',
    'very slowly',
  ];
  const text = page('a', ...crops.map((crop) => `In spring the gardeners plant ${crop}, and then they wait for rain.`));
  const members = await expandByPaper(from(text), ['Turnip', 'leek']);
  t.deepEqual(members.map(({ term, variants }) => [term, ...variants]).sort(), [
    ['parsnips', 'parsnip'],
    ['runner beans'],
  ]);
});

test('Japanese and Chinese members are words', async (t) => {
  const listed = async (sentence, cities) =>
    terms(await expandByPaper(from(page('a', ...cities.map(sentence))), cities.slice(0, 2)));
  t.deepEqual(await listed((city) => `毎朝、船は港から${city}へ向かって出発する。`, ['神戸', '長崎', '横浜']), [
    '横浜',
  ]);
  t.deepEqual(await listed((city) => `每天早上都有火车开往${city}，车上坐满了旅客。`, ['上海', '南京', '武汉']), [
    '武汉',
  ]);
});

/** What a wrapper's group matches in a text. */
const captures = (wrapper, text) =>
  Array.from(text.matchAll(new RegExp(wrapper, `${wrapper.flags}g`)), ([, member]) => member);

test('a member has the wrappers that captured it, which match their contexts and no others', async (t) => {
  const [dunmere, skarra] = await expandByPaper(from(PORTS), SEEDS);
  const [sailsTo, harbourAt] = dunmere.wrappers;
  t.is(dunmere.wrappers.length, 2);
  t.true(skarra.wrappers.length === 1 && skarra.wrappers[0] === sailsTo);
  const text = PORTS.blocks.map((block) => block.text).join(' ');
  t.deepEqual(captures(sailsTo, text), [...SEEDS, 'Dunmere', 'Isle of Skarra']);
  t.deepEqual(captures(harbourAt, text), [...SEEDS, 'Dunmere']);
  t.is(sailsTo.exec('She sails\nto  Port Évian, we hear.')[1], 'Port Évian');
  for (const other of ['It assails to Eastby, too.', 'It sails to Eastby daily.', 'It sails to sea, too.']) {
    t.notRegex(other, sailsTo);
  }
});

const NAMES = ['Aldmouth', 'Brightwick', 'Dunmere'];
for (const [name, sentences, members] of [
  ['brackets and operators', (it) => [`The price (in $) [${it}] is a+b?`, `See ^ | ${it} * 2 \\ {3}.`], NAMES],
  ['a backslash', (it) => [`Open the folder \\${it}\\ first.`], NAMES],
  [
    'members with marks',
    (it) => [`We write programs in ${it}, as you know.`],
    ['Java', 'Perl', 'C++', 'Node.js', 'C#'],
  ],
  ['curly quotes and a clitic', (it) => [`It isn’t “${it}” at all.`, `We haven't seen ${it}'s harbour.`], NAMES],
  ['case, accents and number', (it, at) => [`The ${['cafés', 'Cafe', 'CAFE'][at]} of ${it} opened early.`], NAMES],
  ['the start of a sentence', (it, at) => [`${['', 'It rained. ', 'Why? '][at]}${it} has a harbour.`], NAMES],
  ['the second word', (it, at) => [`${['', '', 'It rained 😀. '][at]}In ${it}, ships dock.`], NAMES],
  ['the end of a line', (it) => [`A guide to ${it}`, `Maps of the ${it} coast`], NAMES],
  [
    'Japanese',
    (it) => [`毎朝、船は港から${it}へ向かって出発する。`, `港（${it}）は広い。`],
    ['神戸', '長崎', '名古屋'],
  ],
  ['Chinese', (it, at) => [`每天都有${at ? '火車開往' : '火车开往'}${it}，车上坐满了旅客。`], ['上海', '南京', '武漢']],
]) {
  test(`wrappers match the source text: ${name}`, async (t) => {
    const texts = members.map(sentences);
    const found = await expandByPaper(from(page('a', ...texts.flat())), members.slice(0, 2), { filter: false });
    t.deepEqual(terms(found).sort(), members.slice(2).sort());
    for (const { wrappers } of found) {
      t.is(wrappers.length, texts[0].length);
      for (const wrapper of wrappers) {
        t.deepEqual(
          texts.flat().flatMap((text) => captures(wrapper, text)),
          members,
          String(wrapper),
        );
      }
    }
  });
}

test('a skipped term is left out in either Chinese script, and a member has no wrappers', async (t) => {
  const cities = ['上海', '南京', '武汉', '北京'];
  const corpus = await Corpus.from(page('a', ...cities.map((city) => `每天早上都有火车开往${city}，车上坐满了旅客。`)));
  const { members } = await corpus.expand(cities.slice(0, 2), { method: 'paper', skip: ['武漢'] });
  t.deepEqual(terms(members), ['北京']);
  t.deepEqual(Object.keys(members[0]), ['term', 'score', 'variants', 'evidence', 'frequency', 'documents']);
});

test('more than three seeds are bagged, in a way that their order does not change', async (t) => {
  const seeds = [...SEEDS, 'Eastby', 'Farley'];
  const text = page('a', ...[...seeds, 'Dunmere', 'Garth'].map(ferry), ...[...seeds, 'Dunmere'].map(harbour));
  const queries = [];
  const retrieve = async (drawn, limit) => {
    queries.push([new Set(drawn).size, limit]);
    return [text];
  };
  const members = await expandByPaper(retrieve, seeds);
  t.true(queries.length > 5 && queries.length <= 10 && queries.every(([size, limit]) => size === 3 && limit === 50));
  t.deepEqual(await expandByPaper(retrieve, seeds.toReversed(), { threads: 1 }), members);
  // Every run ranks the two other seeds and Dunmere, each in both wrappers, above Garth.
  t.deepEqual(terms(members), ['Dunmere', 'Garth']);
  t.true(Math.abs(members[1].score - Math.log(3 + 1) / Math.log(4 + 1)) < 1e-9);
});

test('absent seeds give no members, and no seeds an error', async (t) => {
  t.deepEqual(await expandByPaper(from(PORTS), ['Nowhere']), []);
  t.deepEqual(await expandByPaper(from(), SEEDS), []);
  await t.throwsAsync(expandByPaper(from(PORTS), [' ']), { code: 'INVALID_ARGUMENT', message: /at least one seed/ });
  await t.throwsAsync(expandByPaper(from(PORTS), 'Aldmouth'), { code: 'INVALID_ARGUMENT', message: /list of strings/ });
});

test('a signal stops a run', async (t) => {
  const controller = new AbortController();
  const retrieve = async () => {
    controller.abort(new Error('enough'));
    return [PORTS];
  };
  await t.throwsAsync(expandByPaper(retrieve, SEEDS, { signal: controller.signal }), { message: 'enough' });
});

test('the command runs the method with and without its filter', async (t) => {
  const text = ({ blocks }) => blocks.map((block) => block.text).join('\n\n');
  const root = folder(t, {
    'ports.txt': `${text(PORTS)}\n\n${'It rained all that week. '.repeat(9)}\n\n${text(ACCOUNTS)}`,
  });
  const listed = async (method) => {
    const { stdout } = await lexmine([
      'expand',
      ...SEEDS,
      '--corpus',
      join(root, 'ports.txt'),
      '--method',
      method,
      '--format',
      'jsonl',
    ]);
    return terms(parseLines(stdout));
  };
  t.deepEqual(await listed('paper'), ['Dunmere', 'Isle of Skarra']);
  t.deepEqual(await listed('paper-unfiltered'), ['Dunmere', 'Isle of Skarra', 'Record Heights']);
});

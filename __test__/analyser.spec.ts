import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, gzipSync } from 'node:zlib';
import test from 'ava';
import fc from 'fast-check';
import { Analyser } from '../dist/index.js';
import { segmentBatch } from '../dist/syntax/shipped.js';
import { readConllu } from '../dist/text/conllu.js';
import { tokenizeSentences } from '../dist/text/tokens.js';
import { folder, lexmine } from './support/command.ts';

const analyse = async (language, sentence) => (await (await Analyser.load(language)).analyse([sentence]))[0];
const column = (words, field) => words.map((word) => word[field]).join(' ');
const arcs = (words) => words.map(({ text, relation, head }) => `${relation}(${words[head - 1]?.text ?? ''}, ${text})`);
const labels = (words) => words.map(({ tag, head, relation }) => [tag, head, relation]);

function isTree(words) {
  const reachesRoot = (head, steps) => head === 0 || (steps > 0 && reachesRoot(words[head - 1].head, steps - 1));
  return (
    words.filter(({ head }) => head === 0).length === Math.min(words.length, 1) &&
    words.every(({ head, relation }) => reachesRoot(head, words.length) && (head === 0) === (relation === 'root'))
  );
}

/** A line of CoNLL-U from `ID FORM UPOS HEAD DEPREL MISC`. */
function row(fields) {
  if (fields === '' || fields.startsWith('#')) return fields;
  const [id, form, tag = '_', head = '_', relation = '_', misc = '_'] = fields.split(' ');
  return [id, form, '_', tag, '_', '_', head, relation, '_', misc].join('\t');
}

async function read(...lines) {
  const blocks = [];
  for await (const block of readConllu(
    lines.map((line) => [row(line)]),
    'my.conllu',
  )) {
    blocks.push(block);
  }
  return blocks;
}

const spelled = ({ text, parse }) => parse.map(({ start, end }) => text.slice(start, end));

/** Sentences of an invented verb-final language, with the labels of version 1. */
function treebank({ nouns, particle, verbs, misc }) {
  const sentence = (subject, object, verb) =>
    [`1 ${subject} NOUN 4 nsubj`, `2 ${object} NOUN 4 dobj`, `3 ${particle} ADP 2 case`, `4 ${verb} VERB 0 root`]
      .map((line) => `${row(`${line} ${misc}`)}\n`)
      .join('');
  return nouns.flatMap((first) => nouns.flatMap((second) => verbs.map((it) => sentence(first, second, it)))).join('\n');
}

const SPACED = { nouns: ['kalo', 'miro', 'tuvo', 'peno'], particle: 'na', verbs: ['sedit', 'varit'], misc: '_' };
const UNSPACED = {
  nouns: ['山川', '田', '石木', '火'],
  particle: 'ぬ',
  verbs: ['たぺ', 'こぽ'],
  misc: 'SpaceAfter=No',
};

function trainOn(t, text, options) {
  return Analyser.train(join(folder(t, { 'a.conllu': text }), 'a.conllu'), { language: 'qaa', ...options });
}

async function bytesOf(t, analyser) {
  const path = join(folder(t), 'saved.analyser');
  await analyser.save(path);
  return readFileSync(path);
}

test('English gets its tags and its tree, unknown nouns included', async (t) => {
  const words = await analyse('en', 'A zorblat is a device that measures pressure.');
  t.is(column(words, 'tag'), 'DET NOUN AUX DET NOUN PRON VERB NOUN PUNCT');
  t.is(column(words, 'head'), '2 5 5 5 0 7 5 7 5');
  t.is(column(words, 'relation'), 'det nsubj cop det root nsubj acl:relcl obj punct');
  t.deepEqual(words[1], { text: 'zorblat', start: 2, end: 9, tag: 'NOUN', head: 5, relation: 'nsubj' });
});

test('hyphenated and dotted words stay whole and are understood', async (t) => {
  const found = arcs(await analyse('en', 'Node.js is a well-known runtime.'));
  t.true(found.includes('nsubj(runtime, Node.js)') && found.includes('amod(runtime, well-known)'), found.join(' '));
});

test('a subject is found across its relative clause', async (t) => {
  const words = await analyse('en', 'Animals that have a backbone are called vertebrates.');
  t.is(arcs(words)[0], 'nsubj:pass(called, Animals)');
});

test('Japanese and Chinese are segmented and parsed', async (t) => {
  const japanese = await analyse('ja', 'この装置をAPIサーバと呼ぶ。');
  t.is(column(japanese, 'text'), 'この 装置 を API サーバ と 呼ぶ 。');
  t.is(column(japanese, 'head'), '2 7 2 5 7 5 0 7');
  const chinese = await analyse('zh', '老虎是一种动物。');
  t.is(column(chinese, 'text'), '老虎 是 一 种 动物 。');
  t.is(column(chinese, 'head'), '5 5 4 5 0 5');
});

for (const [language, plain, ...variants] of [
  ['ja', 'API(規約)はサーバの窓口です。', 'ＡＰＩ（規約）はサーバの窓口です。', 'API (規約) はサー バの 窓口です｡'],
  ['zh', 'API网关,是一种软件。', 'API 网关，是一 种软件。', 'ＡＰＩ網關，是一種軟件。'],
]) {
  test(`spaces, width and script do not change an analysis in ${language}`, async (t) => {
    const expected = labels(await analyse(language, plain));
    for (const variant of variants) t.deepEqual(labels(await analyse(language, variant)), expected, variant);
  });
}

test('any text gives a tree whose words cover it', async (t) => {
  const piece = fc.oneof(
    fc.constantFrom(' ', 'the ', 'is', '"', '、', 'の', '的', '語', '𠮷'),
    fc.string({ unit: 'grapheme' }),
  );
  const sentences = fc.sample(fc.string({ unit: piece, maxLength: 30 }), { seed: 1, numRuns: 300 });
  const visible = (text) => text.replace(/[\s\p{Cc}\u200b]/gu, '');
  for (const language of ['en', 'ja', 'zh']) {
    const analyser = await Analyser.load(language);
    const results = await analyser.analyse(['', ...sentences], { threads: 3 });
    t.true(results.every(isTree));
    t.deepEqual(
      results.map((words) => visible(column(words, 'text'))),
      ['', ...sentences].map(visible),
    );
    t.deepEqual(await analyser.analyse(sentences, { threads: 1 }), results.slice(1));
  }
});

test('a batch is segmented sentence by sentence', async (t) => {
  t.deepEqual([...(await segmentBatch(tokenizeSentences(['東京の', '', '大学'], 'ja')))], [2, 3, 5]);
  t.deepEqual([...(await segmentBatch(tokenizeSentences(['Guten Tag.'], 'de')))], [1, 2, 3]);
});

test('wrong calls are refused with their cause', async (t) => {
  const analyser = await Analyser.load('en-GB');
  t.is((await analyser.analyse(['a '.repeat(4096)]))[0].length, 4096);
  await t.throwsAsync(analyser.analyse(['a '.repeat(4097)]), { code: 'LIMIT', message: /4097.*4096/ });
  await t.throwsAsync(analyser.analyse('One sentence.'), { code: 'INVALID_ARGUMENT' });
  await t.throwsAsync(Analyser.load('de'), { code: 'UNSUPPORTED_LANGUAGE', message: /train-analyser/ });
  await t.throwsAsync(Analyser.load('missing.analyser'), { code: 'IO' });
  await t.throwsAsync(Analyser.train([]), { code: 'INVALID_ARGUMENT' });
});

test('CoNLL-U: multiword tokens, empty nodes and missing text', async (t) => {
  const [english, french] = await read(
    '# text = I  can’t.',
    ...['1 I PRON 2 nsubj', '2-3 can’t', '2 ca AUX 0 root', '3 n’t PART 2 advmod', '3.1 go', '4 . PUNCT 2 punct'],
    '',
    '',
    ...['1 vin NOUN 0 root', '2-3 du', '2 de ADP 4 case', '3 le DET 4 det'],
    ...['4 pays NOUN 1 nmod SpaceAfter=No', '5 ! PUNCT 0 root'],
  );
  t.like(english, { text: 'I can’t.', line: 2 });
  t.deepEqual(spelled(english), ['I', 'ca', 'n’t', '.']);
  t.like(french, { text: 'vin du pays!', line: 10 });
  t.deepEqual(spelled(french), ['vin', 'du', 'pays', '!']);
  t.deepEqual(arcs(french.parse.map((word, index) => ({ ...word, text: index + 1 }))), [
    'root(, 1)',
    'case(3, 2)',
    'nmod(1, 3)',
    'parataxis(1, 4)',
  ]);
});

test('CoNLL-U: the words win over a text that they do not spell', async (t) => {
  t.is((await read('# text = Something else', '1 Hello INTJ 0 root'))[0].text, 'Hello');
});

for (const [lines, message] of [
  [['1 a X 0 root', '1 b X 0 root'], /^my.conllu:2: .*blank line/],
  [['1 a X 0 root', '2 b X 3 dep'], /^my.conllu:2: .*head 3/],
  [['#', '1 a X 2 dep', '2 b X 1 dep'], /^my.conllu:2: .*circle/],
  [['1 a X'], /^my.conllu:1: .*HEAD/],
  [['one a X 0 root'], /^my.conllu:1: .*first column/],
  [['1-2 ab'], /^my.conllu:1: .*past the last/],
]) {
  test(`CoNLL-U: refuses with ${message}`, async (t) => {
    await t.throwsAsync(read(...lines), { code: 'INVALID_INPUT', message });
  });
}

test('the command trains and scores another language', async (t) => {
  const cwd = folder(t, {
    'train.conllu.gz': gzipSync(treebank(SPACED)),
    'test.conllu': `\ufeff${treebank({ ...SPACED, nouns: ['zumo', 'lato'] }).replaceAll('\n', '\r\n')}`,
    'text.txt': 'zumo lato na sedit\n\nkalo zumo na varit\n\n'.repeat(5),
  });
  const args = ['train.conllu.gz', '--lang', 'qaa', '--background', 'text.txt', '--test', 'test.conllu'];
  const { code, stdout } = await lexmine(['train-analyser', ...args, '--out', 'qaa.analyser'], { cwd });
  t.is(code, 0);
  t.deepEqual(stdout.split('\n')[1].split(/ +/), ['32', '100.0', '100.0', '100.0', '100.0']);
  const analyser = await Analyser.load(join(cwd, 'qaa.analyser'));
  t.is(analyser.language, 'qaa');
  t.is(column((await analyser.analyse(['rino bago na varit']))[0], 'relation'), 'nsubj obj case root');
});

test('a treebank without spaces trains a segmenter, to the same bytes on any number of threads', async (t) => {
  const background = { text: '火田ぬたぺ。石木山川ぬこぽ。'.repeat(9) };
  const [one, many] = await Promise.all(
    [1, 4].map((threads) => trainOn(t, treebank(UNSPACED), { threads, background })),
  );
  t.is(column((await one.analyse(['石木火ぬこぽ']))[0], 'text'), '石木 火 ぬ こぽ');
  t.true((await bytesOf(t, one)).equals(await bytesOf(t, many)));
});

test('scores count the words that differ', async (t) => {
  const analyser = await trainOn(t, treebank(SPACED));
  const lines = ['1 kalo PROPN 2 nsubj', '2 miro NOUN 4 obl', '3 na ADP 2 case', '4 sedit VERB 0 root'];
  const path = join(folder(t, { 'other.conllu': lines.map(row).join('\n') }), 'other.conllu');
  t.deepEqual(await analyser.evaluate(path), {
    sentences: 1,
    words: 4,
    wordF1: 1,
    tagAccuracy: 0.75,
    uas: 0.75,
    las: 0.5,
  });
});

test('a treebank that cannot serve is refused', async (t) => {
  await t.throwsAsync(trainOn(t, '# only a comment\n'), { code: 'INVALID_INPUT', message: /no sentences/ });
  await t.throwsAsync(trainOn(t, row('1 cat NN 0 root')), { code: 'INVALID_INPUT', message: /"NN".*UPOS/ });
  await t.throwsAsync(trainOn(t, treebank({ ...SPACED, misc: 'SpaceAfter=No' })), { code: 'UNSUPPORTED_LANGUAGE' });
  const cwd = folder(t, { 'notes.conllu': 'Plain text.\n' });
  const { code, stderr } = await lexmine(['train-analyser', 'notes.conllu', '--out', 'x.analyser'], { cwd });
  t.is(code, 1);
  t.regex(stderr, /^lexmine: notes.conllu:1: .*10 columns.*\n$/);
  t.false(existsSync(join(cwd, 'x.analyser')));
});

test('a signal stops training', async (t) => {
  const stop = new AbortController();
  const options = {
    signal: stop.signal,
    onProgress: ({ stage }) => stage.startsWith('training') && stop.abort(new Error('enough')),
  };
  await t.throwsAsync(trainOn(t, `${treebank(SPACED)}\n`.repeat(300), options), { message: 'enough' });
});

test('a damaged file with a right checksum is refused or still gives trees', async (t) => {
  const intact = await bytesOf(t, await trainOn(t, treebank(UNSPACED)));
  const path = join(folder(t), 'damaged.analyser');
  const outcomes = new Set();
  // Lengths, tables and label lists are a small part of the file, and most of them lie at its ends.
  const last = intact.length - 5;
  const place = fc.oneof(
    fc.integer({ min: 12, max: 400 }),
    fc.integer({ min: 12, max: last }),
    fc.integer({ min: last - 60, max: last }),
  );
  for (const [at, value] of fc.sample(fc.tuple(place, fc.nat(255)), { seed: 1, numRuns: 300 })) {
    const bytes = Buffer.from(intact).fill(value, at, at + 1);
    bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), last + 1);
    writeFileSync(path, bytes);
    const outcome = await Analyser.load(path).then(
      async (analyser) => (await analyser.analyse(['石木火ぬこぽ', 'x 山 y'])).every(isTree),
      ({ code }) => code,
    );
    outcomes.add(outcome);
  }
  t.deepEqual([...outcomes].sort(), ['DAMAGED_FILE', true]);
});

import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import test from 'ava';
import fc from 'fast-check';
import { DefinitionModel, LexmineError, readLabelledSentences } from '../dist/index.js';
import { articles, nameOf } from './support/articles.ts';
import { folder, lexmine, parseLines, toLines } from './support/command.ts';

const FIXTURE = fileURLToPath(new URL('fixtures/v1.model', import.meta.url));
const UNSEEN = ['Quorl is a bird from Chile.', 'Museums rarely show Quorl to their visitors.'];
const inFolder = (t, files = {}) => ({ cwd: folder(t, { 'wiki.jsonl': toLines(articles(150)), ...files }) });
const verdicts = async (model) =>
  (await model.score(UNSEEN)).map(({ term, definition }) => term && [term.text, definition.text]);

for (const method of [[], ['--paper']]) {
  test(`train ${method} learns from articles alone, the same bytes on any number of threads`, async (t) => {
    const place = inFolder(t);
    for (const threads of ['1', '3']) {
      const args = [
        'train',
        '--definitions',
        'wiki.jsonl',
        '--threads',
        threads,
        '--out',
        `${threads}.model`,
        ...method,
      ];
      t.like(await lexmine(args, place), { code: 0, stderr: '' });
    }
    t.true(readFileSync(join(place.cwd, '1.model')).equals(readFileSync(join(place.cwd, '3.model'))));
    const model = await DefinitionModel.load(join(place.cwd, '1.model'));
    t.deepEqual(await verdicts(model), [['Quorl', 'a bird from Chile'], null]);
    t.like(
      model.patterns().find(({ pattern }) => pattern === '<term> is a'),
      { definitionSupport: 1, kind: 'ngram' },
    );
  });
}

test('kinds and thresholds decide which patterns there are', async (t) => {
  const definitions = join(inFolder(t).cwd, 'wiki.jsonl');
  const thresholds = { ngram: { support: 0.5 } };
  const patterns = (
    await DefinitionModel.train({ definitions }, { kinds: ['ngram'], thresholds, paper: true })
  ).patterns();
  t.true(patterns.length > 0);
  t.true(patterns.every((it) => it.kind === 'ngram' && Math.max(it.definitionSupport, it.otherSupport) >= 0.5));
  await t.throwsAsync(DefinitionModel.train({ definitions }, { kinds: ['subtree'] }), { code: 'INVALID_ARGUMENT' });
});

test('cross-validation finds a real rule, and nothing in labels that follow none', async (t) => {
  const coin = fc.sample(fc.boolean(), { seed: 4, numRuns: 300 });
  const noise = coin.map((label, index) => ({ text: `${nameOf(index)} is a thing.`, label, term: nameOf(index) }));
  const place = inFolder(t, { 'noise.jsonl': toLines(noise) });
  const accuracyOf = async (...data) =>
    JSON.parse(
      (await lexmine(['train', ...data, '--paper', '--cross-validate', '3', '--format', 'jsonl'], place)).stdout,
    ).accuracy;
  t.is(await accuracyOf('--definitions', 'wiki.jsonl', '--tune'), 1);
  t.true((await accuracyOf('--labelled', 'noise.jsonl')) < 0.8);
});

test('labelled sentences teach the shipped model a new form, and it keeps the old ones', async (t) => {
  const glosses = [
    'the fee for late payment',
    'a loan between two banks',
    'the last day of a contract',
    'a share of the profit',
  ];
  const sentence = (index) => `Around here we say ${nameOf(index).toLowerCase()} for ${glosses[index % 4]}.`;
  const rows = Array.from(
    { length: 24 },
    (_, index) => `${sentence(index)};yes;${nameOf(index)}\nWe paid ${glosses[index % 4]} on day ${index}.;no;\n`,
  );
  const place = { cwd: folder(t, { 'ours.csv': `Sentence;Label;Term\n${rows.join('')}` }) };
  t.like(await lexmine(['train', '--labelled', 'ours.csv', '--out', 'ours.model'], place), { code: 0, stderr: '' });
  const input = toLines(
    [
      'Around here we say floop for the cost of a delay.',
      'A glacier is a large mass of ice.',
      'Dinner was a mess.',
    ].map((text) => ({ text })),
  );
  const termsOf = async (...args) =>
    parseLines((await lexmine(['score', ...args], { ...place, input })).stdout).map(({ term }) => term?.text);
  t.deepEqual(await termsOf(), [undefined, 'glacier', undefined]);
  t.deepEqual(await termsOf('--model', 'ours.model'), ['floop', 'glacier', undefined]);
});

test('marked text gives terms and defining words', async (t) => {
  const root = folder(t, { 'marked.txt': '{{A young cat}} is called a [[kitten]].\r\n\r\nCats sleep.\r\n' });
  t.deepEqual(await readLabelledSentences(join(root, 'marked.txt')), [
    {
      text: 'A young cat is called a kitten.',
      isDefinition: true,
      terms: [{ start: 24, end: 30, definition: { start: 0, end: 11 } }],
    },
    { text: 'Cats sleep.', isDefinition: false, terms: [] },
  ]);
});

test('a table is a table, whatever its sentences hold and however its labels are spelled', async (t) => {
  const root = folder(t, { 'ours.csv': 'Our labels\nText;Label\nSee [[Ice]].;0,00\nIce is frozen water.;1.00E+00\n' });
  const sentences = await readLabelledSentences(join(root, 'ours.csv'));
  t.deepEqual(
    sentences.map(({ text, isDefinition }) => [text, isDefinition]),
    [
      ['See [[Ice]].', false],
      ['Ice is frozen water.', true],
    ],
  );
});

test('a labelled term is found as a whole word', async (t) => {
  const root = folder(t, { 'l.jsonl': toLines([{ text: 'A solution holds an ion.', label: 0, term: 'Ion' }]) });
  t.like(await readLabelledSentences(join(root, 'l.jsonl')), [{ terms: [{ start: 20, end: 23 }] }]);
});

test('--model names a file even if it looks like a language, and cross-validation replaces none', async (t) => {
  const place = inFolder(t, { 'en-wiki': readFileSync(FIXTURE) });
  const [own, shipped] = await Promise.all(
    [['--model', 'en-wiki'], []].map((args) => lexmine(['patterns', ...args], place)),
  );
  t.not(own.stdout, shipped.stdout);
  t.is(
    (await lexmine(['train', '--definitions', 'wiki.jsonl', '--cross-validate', '--out', 'en-wiki'], place)).code,
    2,
  );
});

test('articles without titles are refused with the remedy', async (t) => {
  const place = inFolder(t, { 'plain.txt': 'Some text with no title. More of it.' });
  const { stderr, code } = await lexmine(['train', '--definitions', 'plain.txt', '--out', 'x.model'], place);
  t.regex(stderr, /opens with its title; give a Wikipedia dump/);
  t.is(code, 1);
});

test('evaluate gives the figures that can be counted by hand', async (t) => {
  const [glacier, dinner] = ['A glacier is a large mass of ice.', 'Dinner was a mess.'];
  const labelled = [
    [glacier, 1],
    [glacier, 0],
    [dinner, 1],
    [dinner, 1],
    [dinner, 0],
  ].map(([text, label]) => ({ text, label }));
  const place = {
    cwd: folder(t, {
      'l.jsonl': toLines(labelled),
      'gold.txt': 'red\ngreen\nblue\n',
      'found.txt': 'green\ncat\nblue\n',
    }),
  };
  const scoresOf = async (...args) =>
    JSON.parse((await lexmine(['evaluate', ...args, '--format', 'jsonl'], place)).stdout);
  t.deepEqual(await scoresOf('--labelled', 'l.jsonl'), { precision: 0.5, recall: 0.3333, f1: 0.4, accuracy: 0.4 });
  t.like(await scoresOf('red', '--gold', 'gold.txt', '--results', 'found.txt'), { 'P@10': 1, 'MAP@10': 0.8333 });
});

test('saving writes through a link, and replaces no folder', async (t) => {
  const [root, model] = [folder(t, { 'real.model': 'old' }), await DefinitionModel.load(FIXTURE)];
  symlinkSync('real.model', join(root, 'link.model'));
  chmodSync(join(root, 'real.model'), 0o600);
  await model.save(join(root, 'link.model'));
  t.is(statSync(join(root, 'real.model')).mode & 0o777, 0o600);
  t.deepEqual(await verdicts(await DefinitionModel.load(join(root, 'real.model'))), await verdicts(model));
  await t.throwsAsync(model.save(root), { code: 'IO', message: /not a regular file/ });
});

test('a model of format 1 opens', async (t) => {
  t.deepEqual(await verdicts(await DefinitionModel.load(FIXTURE)), [['Quorl', 'a bird from Chile'], null]);
});

test('a model damaged anywhere is refused or still runs, even with its checksum repaired', async (t) => {
  const [original, path] = [readFileSync(FIXTURE), join(folder(t), 'damaged.model')];
  const damage = fc.tuple(fc.noBias(fc.nat(original.length - 5)), fc.integer({ min: 1, max: 255 }));
  const codes = new Set();
  for (const [at, bits] of fc.sample(damage, { seed: 5, numRuns: 400 })) {
    const bytes = Buffer.from(original);
    bytes[at] ^= bits;
    bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
    writeFileSync(path, bytes);
    try {
      const model = await DefinitionModel.load(path);
      model.patterns();
      await model.score(UNSEEN);
    } catch (error) {
      codes.add(error instanceof LexmineError && error.code !== 'INTERNAL' ? 'refused' : error);
    }
  }
  t.deepEqual([...codes], ['refused']);
});

test('a fourth language needs only a treebank and articles', async (t) => {
  const nouns = ['kalo', 'miro', 'tuvo', 'peno'];
  const word = (id, form, tag, head, relation) => `${id}\t${form}\t_\t${tag}\t_\t_\t${head}\t${relation}\t_\t_\n`;
  const tree = (subject, verb, object) =>
    word(1, subject, 'NOUN', 2, 'nsubj') +
    word(2, verb, 'VERB', 0, 'root') +
    word(3, object, 'NOUN', 2, 'obj') +
    word(4, '.', 'PUNCT', 2, 'punct');
  const names = Array.from({ length: 60 }, (_, index) => nameOf(index));
  const place = {
    cwd: folder(t, {
      'eo.conllu': names
        .flatMap((name, index) => ['estas', 'vidis'].map((verb) => tree(name, verb, nouns[index % 4])))
        .join('\n'),
      'wiki.jsonl': toLines(
        names.map((title, index) => ({
          title,
          text: `${title} estas ${nouns[index % 4]}. ${title} vidis ${nouns[index % 3]}.`,
        })),
      ),
      'text.txt': 'Zorbu vidis kalo. Zamba estas miro.',
    }),
  };
  await lexmine(['train-analyser', 'eo.conllu', '--lang', 'eo', '--out', 'eo.analyser'], place);
  await lexmine(['train', '--analyser', 'eo.analyser', '--definitions', 'wiki.jsonl', '--out', 'eo.model'], place);
  const found = parseLines(
    (await lexmine(['define', 'text.txt', '--model', 'eo.model', '--format', 'jsonl'], place)).stdout,
  );
  t.deepEqual(
    found.map(({ term, language }) => [term.text, language]),
    [['Zamba', 'eo']],
  );
});

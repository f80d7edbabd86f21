import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { load } from 'cheerio';
import fc from 'fast-check';
import { Corpus, extractDefinitions, extractTerms, foldTerm } from '../dist/index.js';
import { folder, lexmine, parseLines } from './support/command.js';
import { GAZETTEER, GAZETTEER_FILES } from './support/expansion.js';
import { all } from './support/sources.js';

const EVERY = { top: Number.POSITIVE_INFINITY };
const vocabulary = (text, options) => all(extractTerms({ text }, { ...EVERY, ...options }));
const spellings = (terms) => terms.flatMap(({ term, variants }) => [term, ...variants]);
const frequencies = async (text, terms, options) =>
  (await (await Corpus.from({ text }, options)).counts(terms)).map(({ frequency }) => frequency);

/** A text, the terms that it must give, and those that it must not. */
const CASES = [
  ["He was treated for Crohn's disease. Crohn's disease is rare.", ["Crohn's disease"], []],
  ['The flask held 2,6-dichlorophenol and poly(lactic acid).', ['2,6-dichlorophenol', 'poly(lactic acid)'], []],
  ['We used N,N-dimethylformamide as a solvent.', ['N,N-dimethylformamide'], []],
  ['The server speaks TCP/IP and nothing else.', ['TCP/IP'], []],
  ['She read The Taming of the Shrew at school.', ['Taming of the Shrew'], []],
  [
    'Add 3 tablespoons sesame oil and 200 g brown rice.',
    ['sesame oil', 'brown rice'],
    ['tablespoons sesame oil', 'g brown rice'],
  ],
  ['They put whatever they had into the old oven.', ['oven'], ['put', 'whatever']],
  [
    'cheap train tickets\ntrain tickets to leeds\nbest walking boots\nwalking boots for men',
    ['train tickets', 'walking boots'],
    [],
  ],
  ['他最喜欢《春江花月夜》这首诗。', ['春江花月夜'], []],
  ['この絵はレオナルド・ダ・ヴィンチが描いた。', ['レオナルド・ダ・ヴィンチ'], []],
];
for (const [text, wanted, unwanted] of CASES) {
  test(`terms are whole in: ${text}`, async (t) => {
    const found = spellings(await vocabulary(text)).map((term) => foldTerm(term));
    const isFound = (term) => found.includes(foldTerm(term));
    t.deepEqual([wanted.filter(isFound), unwanted.filter(isFound)], [wanted, []]);
  });
}

test('a language with no analyser gets terms from its counts', async (t) => {
  const text = `El aceite de oliva se usa mucho en la cocina del sur. Con el aceite de oliva se fríe el pescado, y en el
    invierno la sopa de la casa lleva también aceite de oliva. La energía solar calienta el agua, porque la energía solar es barata.`;
  t.true(spellings(await vocabulary(text, { language: 'es' })).includes('energía solar'));
});

test('an irregular plural is a variant, and is not listed beside its seed', async (t) => {
  const text = 'A cell has a nucleus, a vacuole and a mitochondrion. Old cells lose nuclei, vacuoles and mitochondria.';
  const { members, readings } = await (await Corpus.from({ text })).expand(['mitochondrion', 'vacuole'], { top: 20 });
  t.deepEqual([readings[0].term, ...readings[0].variants].sort(), ['mitochondria', 'mitochondrion']);
  t.false(spellings(members).includes('mitochondria'));
  t.deepEqual(spellings(members.slice(0, 1)).sort(), ['nuclei', 'nucleus']);
});

test("a term's variants do not depend on how many are listed", async (t) => {
  const corpus = await Corpus.from(GAZETTEER);
  t.deepEqual(await corpus.terms({ top: 7 }), (await corpus.terms(EVERY)).slice(0, 7));
});

test('counts are those of a reader', async (t) => {
  const given = ['Ann', 'Bob', 'Cy'].map((name) => `${name} was given aspirin.`).join(' ');
  t.deepEqual(await frequencies(given, ['aspirin']), [3]);
  const text = 'A write barrier is slow. We removed the write barrier. The crowd stood behind a barrier.';
  t.deepEqual(await frequencies(text, ['write barrier', 'barrier']), [2, 1]);
});

test('a term that is defined is a term of the index', async (t) => {
  const text = `A moraine is a ridge of rock that a glacier leaves behind. An angle of repose is a measure of the steepest slope at
    which loose grains rest. The slow flow of wet soil down a hill is called soil creep.`;
  const [defined, terms] = [await all(extractDefinitions({ text })), spellings(await vocabulary(text))];
  t.deepEqual(
    defined.map(({ term, origin }) => [term.text, origin, terms.includes(term.text)]),
    ['moraine', 'angle of repose', 'soil creep'].map((term) => [term, 'sentence', true]),
  );
});

test("the user's terms are terms, and their other names variants", async (t) => {
  const text = 'Always look before you leap. They said so, and LBYL is their rule.';
  const terms = await vocabulary(text, { terms: [['look before you leap', 'LBYL']] });
  t.like(
    terms.find(({ term }) => term === 'look before you leap'),
    { variants: ['LBYL'], frequency: 2 },
  );
});

test("a field's own words come before common ones", async (t) => {
  const text = `Every day the nurse checks the patient. Atrial fibrillation raises the risk of stroke, so people with atrial
    fibrillation take warfarin. One day a good thing happened: the dose of warfarin fell. That thing took time.`;
  const order = (await vocabulary(text)).map(({ term }) => term.toLowerCase());
  const rank = (term) => order.indexOf(term);
  t.true(Math.min(...['atrial fibrillation', 'warfarin'].map(rank)) >= 0);
  t.true(Math.max(...['atrial fibrillation', 'warfarin'].map(rank)) < Math.min(...['day', 'thing', 'time'].map(rank)));
});

test('every term of any text is found again under each of its spellings', async (t) => {
  const piece = fc.constantFrom(
    'red',
    'Wine',
    'wines',
    'of',
    'the',
    'X-ray',
    "'s",
    '2',
    '(RW)',
    ',',
    '.',
    'is',
    '装置',
  );
  const isFoundAgain = async (pieces) => {
    const corpus = await Corpus.from({ text: `A cat. ${pieces.join(' ')}` }, { language: 'en' });
    const names = spellings(await corpus.terms(EVERY));
    const answers = await corpus.expandAll(names.map((name) => ({ seeds: [name], top: 1 })));
    return answers.every(({ missing }) => missing.length === 0);
  };
  await t.notThrowsAsync(fc.assert(fc.asyncProperty(fc.array(piece), isFoundAgain), { seed: 1, numRuns: 100 }));
});

test('the command writes a table, JSON Lines, CSV and TBX', async (t) => {
  const cwd = folder(t, { ...GAZETTEER_FILES, 'text/more.txt': 'Weavers pay R&D <costs> to the AT&T guild.' });
  const run = async (...more) => (await lexmine(['terms', 'text', ...more], { cwd })).stdout;
  const terms = parseLines(await run('--all', '--format', 'jsonl'));
  t.like(
    terms.find(({ term }) => term === 'sheriff'),
    { frequency: 7, documents: 7 },
  );
  t.true(terms.every(({ evidence }, at) => evidence.length === 1 && terms[at].score <= (terms[at - 1]?.score ?? 1)));
  t.is((await run('--top', '3')).trimEnd().split('\n').length, 4);
  await run('--all', '--out', 'terms.csv');
  t.is(readFileSync(join(cwd, 'terms.csv'), 'utf8').trimEnd().split('\n').length, terms.length + 1);
  const $ = load(await run('--all', '--format', 'tbx'), { xml: true });
  t.deepEqual(
    [...$('termEntry')].map((entry) => $(entry).find('term').first().text()),
    terms.map(({ term }) => term),
  );
});

test('every one of ten nearly identical sentences counts', async (t) => {
  const texts = Array.from({ length: 10 }, (_, at) => `The keel supports the hull of boat ${at}.`);
  const counts = async (sources) => (await Corpus.from(sources)).counts(['keel']);
  t.deepEqual(await counts({ text: texts.join('\n\n') }), [{ frequency: 10, documents: 1 }]);
  t.deepEqual(await counts(texts.map((text) => ({ text }))), [{ frequency: 10, documents: 10 }]);
});

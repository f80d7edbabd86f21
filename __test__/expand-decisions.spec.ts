import { join } from 'node:path';
import test from 'ava';
import { Corpus, EXPANSION_SIGNALS, readRankings, readSeeds } from '../dist/index.js';
import { folder, lexmine, parseLines, toLines } from './support/command.js';
import { GAZETTEER, GAZETTEER_FILES, PORTS, SHIRES, termsOf } from './support/expansion.js';

const corpus = await Corpus.from(GAZETTEER);
const seeds = PORTS.slice(0, 3);
const expand = (t, args, { files, ...options } = {}) =>
  lexmine(['expand', ...args, '--corpus', 'text'], { cwd: folder(t, { ...GAZETTEER_FILES, ...files }), ...options });

test('decisions teach a line that the seeds alone do not draw', async (t) => {
  // Every part is used alike, and only a word nearby tells the two kinds apart.
  const parts = Array.from({ length: 80 }, (_, at) => `Qu${(at * 7919).toString(26).replace(/\d/g, 'a')}${at % 10}`);
  const kinds = [0, 1].map((kind) => parts.filter((_, at) => ((at >> 2) & 1) === kind));
  const sentence = (part, kind) => `We fitted ${part} to the frame, which then ${['rusted', 'melted'][kind]}.`;
  const text = await Corpus.from(kinds.flatMap((all, kind) => all.map((part) => ({ text: sentence(part, kind) }))));
  const margin = async (count, not) => {
    const { members } = await text.expand(kinds[0].slice(0, count), { not, top: 100 });
    const scoreOf = (part) => members.find(({ term }) => term === part)?.score ?? 0;
    const [own, other] = kinds.map((all) => all.slice(20).map(scoreOf));
    return Math.min(...own) - Math.max(...other);
  };
  const [before, after] = [await margin(3, []), await margin(20, kinds[1].slice(0, 20))];
  t.true(after > Math.max(0, before), `${before} ${after}`);
});

test('a skipped term is left out, and does not count against its like', async (t) => {
  const { members } = await corpus.expand(seeds, { skip: [PORTS[3]] });
  t.deepEqual(termsOf({ members }).sort(), PORTS.slice(4));
  const rejected = await corpus.expand(seeds, { not: [PORTS[3]], top: 1 });
  t.true(rejected.members[0].score < members[0].score);
});

test('minScore cuts the list', async (t) => {
  const { members } = await corpus.expand(seeds, { top: 50 });
  const least = (members[4].score + members[5].score) / 2;
  t.deepEqual(termsOf(await corpus.expand(seeds, { minScore: least })), termsOf({ members }).slice(0, 5));
});

test('reasons name the evidence, the weightiest first', async (t) => {
  const [{ reasons }] = (await corpus.expand(seeds, { explain: true })).members;
  t.true(reasons.length > 2 && reasons[0].weight > 0);
  t.true(
    reasons.every(
      ({ signal }, at) => EXPANSION_SIGNALS.includes(signal) && reasons[at].weight <= (reasons[at - 1]?.weight ?? 99),
    ),
  );
  t.regex((await expand(t, [...seeds, '--explain'])).stdout, new RegExp(`${reasons[0].signal} \\+`));
});

test('every kind of evidence can be left out, and changes the scores', async (t) => {
  const scores = async (omit) => (await corpus.expand(seeds, { omit, top: 30 })).members.map(({ score }) => score);
  const usual = await scores([]);
  for (const signal of EXPANSION_SIGNALS) t.notDeepEqual(await scores([signal]), usual, signal);
});

test('labelled classes share no member, and keep their label, id and top', async (t) => {
  const rows = [
    { id: 7, label: 'PORT', seeds: PORTS.slice(0, 2), top: 12 },
    { id: 'b', label: 'SHIRE', seeds: SHIRES.slice(0, 2) },
  ];
  const { stdout } = await expand(t, ['--queries', '-', '--top', '9', '-f', 'jsonl'], { input: toLines(rows) });
  const [ports, shires] = parseLines(stdout);
  t.like(
    [ports, shires],
    rows.map(({ id, label }) => ({ id, label })),
  );
  t.deepEqual(termsOf(ports).slice(0, 4).sort(), PORTS.slice(2));
  t.deepEqual(termsOf(shires).slice(0, 5).sort(), SHIRES.slice(2).sort());
  t.deepEqual(
    termsOf(ports).filter((term) => [...termsOf(shires), ...SHIRES].includes(term)),
    [],
  );
  t.true(ports.members.length > 9 && shires.members.length <= 9);
});

test('one reviewed file gives seeds and counter-examples', async (t) => {
  const files = { 'reviewed.csv': `id,term,status\n1,${PORTS[0]},ok\n2,${PORTS[1]},\n3,${SHIRES[0]},rejected\n` };
  const args = ['--seeds-file', 'reviewed.csv', '--not-file', 'reviewed.csv', '--top', '30', '-f', 'jsonl'];
  const members = parseLines((await expand(t, args, { files })).stdout);
  t.deepEqual(termsOf({ members }), termsOf(await corpus.expand(PORTS.slice(0, 2), { not: [SHIRES[0]], top: 30 })));
});

const CLASSES = `term,label,status
${PORTS[0]},PORT,approved
${SHIRES[0]},SHIRE,approved
${PORTS[1]},,
${SHIRES[1]},SHIRE,approved
${PORTS[2]},SHIRE,rejected
${PORTS[5]},,rejected
`;

test('a file of seeds gives a query for each label', async (t) => {
  const root = folder(t, { 'classes.csv': CLASSES, 'plain.txt': 'a b\nc\n' });
  t.deepEqual(await readSeeds(join(root, 'classes.csv')), [
    { label: 'PORT', seeds: PORTS.slice(0, 2) },
    { label: 'SHIRE', seeds: SHIRES.slice(0, 2) },
  ]);
  t.deepEqual(await readSeeds(join(root, 'plain.txt')), [{ seeds: ['a b', 'c'] }]);
});

test('each label of a reviewed file is a class, with its own rejections', async (t) => {
  const args = ['--seeds-file', 'classes.csv', '--not-file', 'classes.csv', '--top', '5', '-f', 'jsonl'];
  const [ports, shires] = parseLines((await expand(t, args, { files: { 'classes.csv': CLASSES } })).stdout);
  t.deepEqual([ports.label, shires.label], ['PORT', 'SHIRE']);
  t.deepEqual(termsOf(ports).slice(0, 3).sort(), PORTS.slice(2, 5));
  t.false(termsOf(ports).includes(PORTS[5]));
  t.deepEqual(termsOf(shires).sort(), SHIRES.slice(2).sort());
});

test('several classes are never taken as one', async (t) => {
  const cwd = folder(t, { ...GAZETTEER_FILES, 'classes.csv': CLASSES });
  for (const args of [
    ['expand', PORTS[3], '--corpus', 'text'],
    ['review', 'text', '--out', 'new.csv', '--no-open'],
  ]) {
    const { code, stderr } = await lexmine([...args, '--seeds-file', 'classes.csv'], { cwd });
    t.is(code, 2);
    t.regex(stderr, /classes.csv holds several classes/);
  }
});

test('rankings are read from answers, members and lists, and a malformed one is named', async (t) => {
  const root = folder(t, {
    'mixed.jsonl': toLines([{ term: 'a' }, { seeds: ['s'], members: [{ term: 'b' }, 'c'] }, { term: 'd' }]),
    'list.txt': 'a\nb\n',
    'bad.jsonl': toLines([{ term: 'a' }, { members: [null] }]),
  });
  t.deepEqual(await readRankings(join(root, 'mixed.jsonl')), [
    { seeds: ['s'], members: [{ term: 'b' }, 'c'] },
    { members: ['a', 'd'] },
  ]);
  t.deepEqual((await readRankings(join(root, 'list.txt'))).map(termsOf), [['a', 'b']]);
  await t.throwsAsync(readRankings(join(root, 'bad.jsonl')), { code: 'INVALID_INPUT', message: /bad.jsonl:2: / });
});

test('the command says how it read the examples', async (t) => {
  const { stderr } = await expand(t, ['Farrow', 'Aldmoor', '--not', 'aldmoor']);
  t.regex(stderr, /"aldmoor" is both a seed and a counter-example/);
  t.regex(stderr, /"Farrow" .* read as "North Farrow"/);
});

test('an unknown option or field is an error that names it', async (t) => {
  await t.throwsAsync(corpus.expand(seeds, { limit: 5 }), { code: 'INVALID_ARGUMENT', message: /limit/ });
  await t.throwsAsync(corpus.expandAll([{ seeds, nots: [] }]), { code: 'INVALID_ARGUMENT', message: /nots/ });
});

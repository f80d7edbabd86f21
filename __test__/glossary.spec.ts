import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { Corpus, Glossary } from '../dist/index.js';
import { folder, lexmine, parseLines, toLines } from './support/command.ts';
import { BOATS, defined, glossaryOf, textOf } from './support/glossary.ts';

const termsOf = ({ entries }) => entries.map(({ term }) => term);
const entryOf = ({ entries }, term) => entries.find((entry) => entry.term === term);

const MANUAL = `<h1>Boats</h1><h2>Glossary</h2><dl>
<dt>Keel<dd>A beam that runs along the bottom of a hull.
<dt>Rudder<dd>A blade at the stern that steers a boat.
<dt>Bilge<dd>A space at the bottom where water gathers.
<dt>Personal flotation device<dd>A vest that keeps its wearer afloat.</dl>
<h2>Care</h2><p>Check the rudder often. Grease the rudder and paint the keel. Spare rudders are dear, so tie the rudder down.
<p>Wear a personal flotation device (PFD) on deck.`;

test('a corpus gives entries in the spelling of its running text, the most used first', async (t) => {
  const glossary = await Glossary.from({ text: MANUAL, format: 'html', source: 'manual.html' });
  t.like(glossary.entries[0], { term: 'rudder', definition: 'A blade at the stern that steers a boat', rank: 1 });
  t.deepEqual(glossary.entries[0].variants, ['rudders']);
  t.regex(glossary.entries[0].source, /^manual\.html/);
  t.deepEqual(entryOf(glossary, 'personal flotation device').variants, ['PFD']);
  t.is(termsOf(glossary).at(-1), 'Bilge');
});

test('a paragraph on every page counts once', async (t) => {
  const footer = (page) => ({ text: `Page ${page}.\n\nPump the bilge dry, and keep the bilge clean at all times.` });
  const glossary = await Glossary.from([{ text: MANUAL, format: 'html' }, ...[1, 2, 3, 4, 5, 6].map(footer)]);
  t.is(entryOf(glossary, 'bilge').frequency, 3);
  t.is(glossary.entries[0].term, 'rudder');
});

test('spellings and abbreviations merge; the best definition leads, and only other senses follow', async (t) => {
  const glossary = await glossaryOf([
    ...BOATS,
    defined('[Keels] are {beams that run along the bottom of hulls}.'),
    defined('A [PFD] is {a garment required by law in small craft}.', { score: 0.8 }),
  ]);
  t.like(entryOf(glossary, 'keel'), {
    definition: 'a beam that runs along the bottom of a hull',
    variants: ['Keels'],
    broader: 'beam',
    senses: [{ definition: 'a flat barge that carried coal on rivers', source: 'coal.txt:7' }],
  });
  t.is(entryOf(glossary, 'keel').senses.length, 1);
  t.like(entryOf(glossary, 'personal flotation device'), {
    variants: ['PFD'],
    senses: [{ definition: 'a garment required by law in small craft' }],
  });
  t.is(glossary.entries.length, 5);
});

test('an abbreviation with two meanings does not join them', async (t) => {
  const glossary = await glossaryOf([
    defined('A [course made good] («CMG») is {a track that a boat has sailed}.'),
    defined('A [CMG] («control moment gyroscope») is {a wheel that steadies a craft}.'),
  ]);
  t.deepEqual(glossary.entries.map(({ term, variants }) => [term, ...variants]).sort(), [
    ['CMG', 'control moment gyroscope'],
    ['course made good', 'CMG'],
  ]);
});

test('no word is barred from being a term', async (t) => {
  const text = `A will is a legal document that says who inherits a person's property.

Vitamin D is a nutrient that the skin makes in sunlight.`;
  t.deepEqual(
    termsOf(await Glossary.from({ text }))
      .map((term) => term.toLowerCase())
      .sort(),
    ['vitamin d', 'will'],
  );
});

const RIGGING = `# Rigging

A halyard is a rope that raises a sail. Check the winch before you haul on the halyard.

## The winch

Wind the rope three times round the winch. The winch multiplies the pull of your arms. Oil the winch every spring, and
keep your fingers out of the winch.`;

test('a term that matters and is never defined is an entry with a context, unless only defined ones are wanted', async (t) => {
  const source = { text: RIGGING, format: 'markdown' };
  const glossary = await Glossary.from(source);
  t.like(entryOf(glossary, 'halyard'), { definition: 'a rope that raises a sail', needsDefinition: false });
  const anchor = { text: 'Drop the anchor here. We weighed the anchor at dawn. Do not foul the anchor on a rock.' };
  const entry = entryOf(await Glossary.from([source, anchor]), 'anchor');
  t.like(entry, { definition: '', needsDefinition: true, frequency: 3, score: 0 });
  t.true(entry.context.includes('anchor') && anchor.text.includes(entry.context));
  const defined = await Glossary.from([source, anchor], { definedOnly: true });
  t.true(termsOf(defined).includes('halyard') && defined.entries.every(({ definition }) => definition !== ''));
});

test("the user's list is the glossary, in its order and spelling, and an added row is filled alike", async (t) => {
  const cwd = folder(t, { 'rigging.md': RIGGING, 'ours.txt': 'spinnaker\nHalyards\thaulyard\nthree times\n' });
  const run = async (...args) =>
    parseLines((await lexmine(['glossary', 'rigging.md', ...args, '--format', 'jsonl'], { cwd })).stdout);
  const [absent, known, phrase, ...others] = await run('--terms', 'ours.txt');
  t.like(absent, { term: 'spinnaker', definition: '', frequency: 0, evidence: [] });
  t.like(known, { term: 'Halyards', definition: 'a rope that raises a sail', variants: ['haulyard', 'halyard'] });
  t.like(phrase, { term: 'three times', context: 'Wind the rope three times round the winch.', frequency: 1 });
  t.deepEqual(others, []);

  writeFileSync(join(cwd, 'added.jsonl'), toLines([{ term: 'three times', definition: '' }]));
  t.like((await run('--edits', 'added.jsonl')).at(-1), { term: phrase.term, context: phrase.context });
});

test('an added row whose term is too long to look up stays as it is', async (t) => {
  const row = { term: 'long '.repeat(300).trim(), definition: 'mine' };
  const edits = join(folder(t, { 'g.jsonl': toLines([row]) }), 'g.jsonl');
  t.like((await Glossary.from({ text: RIGGING }, { edits })).entries.at(-1), row);
});

test('a corpus and a saved index give the entries that their sources do', async (t) => {
  const source = { text: MANUAL, format: 'html', source: 'manual.html' };
  const [corpus, path] = [await Corpus.from(source), join(folder(t), 'manual.index')];
  await corpus.save(path);
  const { entries } = await Glossary.from(source);
  t.deepEqual((await Glossary.from(corpus)).entries, entries);
  t.deepEqual((await Glossary.from(path)).entries, entries);
});

test('languages never merge, and a gloss in brackets is the English term', async (t) => {
  const { entries } = await Glossary.from([
    { text: 'GPS is a system of satellites that tells a ship where it is.' },
    { text: 'GPSとは、衛星を使って船の位置を測る仕組みです。\n\n竜骨（keel）とは、船底の中央を縦に通る部材です。' },
  ]);
  t.deepEqual(entries.map(({ term, language }) => `${term} ${language}`).sort(), ['GPS en', 'GPS ja', '竜骨 ja']);
  t.deepEqual(entryOf({ entries }, '竜骨').translations, { en: 'keel' });
});

test('a broader term says what kind of thing it is, or is empty', async (t) => {
  const glossary = await glossaryOf([...BOATS, defined('A [cleat] is {a <piece> of metal that holds a rope}.')]);
  t.deepEqual([entryOf(glossary, 'cleat').broader, entryOf(glossary, 'keel').broader], ['', 'beam']);
});

test('an abbreviation in use is an entry though nothing defines it', async (t) => {
  const text =
    'Note the speed over ground (SOG). SOG drops at slack water. Log the SOG hourly. Ask the harbour office (HO).';
  const { entries } = await Glossary.from({ text });
  t.deepEqual(
    entries.map(({ term, definition, variants }) => [term, definition, variants]),
    [['SOG', 'speed over ground', ['speed over ground']]],
  );
});

test('broader terms never form a cycle', async (t) => {
  const { entries } = await glossaryOf([
    defined('A [rope] is {a <line> that is made of twisted fibre}.'),
    defined('A [line] is {a <rope> that has a job on board}.'),
  ]);
  t.is(entries.filter(({ broader }) => broader !== '').length, 1);
});

test('top chooses by importance, before the entries are put in order', async (t) => {
  const best = termsOf(await glossaryOf(BOATS)).slice(0, 3);
  t.deepEqual(termsOf(await glossaryOf(BOATS, { top: 3, order: 'alphabetical' })), best.sort());
});

test('merging does not depend on the order of the definitions, nor on repeats', async (t) => {
  const rows = [...BOATS, { ...BOATS[0], source: 'a.txt:9' }, defined('[Sails] are {wings of cloth on a mast}.')];
  const expected = textOf(await glossaryOf(rows), 'jsonl');
  const orders = fc.sample(fc.shuffledSubarray(rows, { minLength: rows.length }), { seed: 1, numRuns: 8 });
  for (const order of orders) t.is(textOf(await glossaryOf([...order, order[0]]), 'jsonl'), expected);
});

const KNOTS = `Sailors tie knots such as the bowline, the sheepshank, the cleat hitch and the reef knot.

* bowline
* sheepshank
* cleat hitch
* reef knot

Learn the bowline, sheepshank, reef knot and cleat hitch first. Sails such as the jib, the genoa and the spinnaker tear.

A bowline is a knot that forms a fixed loop at the end of a rope.

A reef knot is a knot that joins the two ends of one rope.

A jib is a triangular sail that is set before the mast.`;

test('seeds give their class, with a definition for each member that has one', async (t) => {
  const glossary = await Glossary.from({ text: KNOTS }, { seeds: ['bowline', 'sheepshank'], top: 4 });
  t.deepEqual(termsOf(glossary).sort(), ['bowline', 'cleat hitch', 'reef knot', 'sheepshank']);
  t.is(entryOf(glossary, 'reef knot').definition, 'a knot that joins the two ends of one rope');
  t.is(entryOf(glossary, 'cleat hitch').definition, '');
  t.true(entryOf(glossary, 'bowline').related.includes('sheepshank'));
});

test('wrong options and an aborted signal stop the call', async (t) => {
  await t.throwsAsync(glossaryOf(BOATS, { top: 0 }), { code: 'INVALID_ARGUMENT' });
  await t.throwsAsync(glossaryOf(BOATS, { order: 'size' }), { code: 'INVALID_ARGUMENT' });
  await t.throwsAsync(glossaryOf(BOATS, { signal: AbortSignal.abort() }), { any: true, name: 'AbortError' });
  const glossary = await glossaryOf([]);
  t.deepEqual(glossary.entries, []);
  t.throws(() => glossary.format('docx'), { code: 'INVALID_ARGUMENT' });
});

test('the command reads standard input and prints a table', async (t) => {
  const { stdout, code } = await lexmine(['glossary', '-', '--top', '1'], { input: `<!doctype html>${MANUAL}` });
  t.is(code, 0);
  t.regex(stdout, /^term {4}definition\nrudder {2}A blade at the stern that steers a boat {2}\(.+\)\n$/);
});

test("the command merges define's output, and takes the format from the extension", async (t) => {
  const cwd = folder(t, { 'manual.html': MANUAL, 'more.jsonl': toLines([BOATS[1], { term: 'plain' }]) });
  await lexmine(['define', 'manual.html', '--format', 'jsonl', '--out', 'found.jsonl'], { cwd });
  const merged = await lexmine(['glossary', '--definitions', 'found.jsonl', 'more.jsonl', '--out', 'all.jsonl'], {
    cwd,
  });
  t.is(merged.code, 1);
  t.regex(merged.stderr, /^lexmine: more\.jsonl:2: .*\n$/);
  const terms = parseLines(readFileSync(join(cwd, 'all.jsonl'), 'utf8')).map(({ term }) => term.toLowerCase());
  t.deepEqual(terms.sort(), ['bilge', 'jib', 'keel', 'personal flotation device', 'rudder']);
});

test('wrong calls exit with 2', async (t) => {
  const cwd = folder(t, { 'manual.html': MANUAL });
  const calls = [[], ['manual.html', '--out', 'terms.docx'], ['manual.html', '--not', 'keel']];
  for (const { code, stderr } of await Promise.all(calls.map((call) => lexmine(['glossary', ...call], { cwd })))) {
    t.is(code, 2);
    t.regex(stderr, /^lexmine: .+\n$/);
  }
});

test('a bare abbreviation, though more used, ranks below a real definition', async (t) => {
  const text = `Note the speed over ground (SOG). SOG drops at slack water. Log the SOG hourly. Tides add to SOG.
A keel is a beam that runs along the bottom of a hull.`;
  t.deepEqual(termsOf(await Glossary.from({ text })), ['keel', 'SOG']);
});

test('a listed name in capitals is not the word, and each keeps its own edits', async (t) => {
  const text = `<p>A rudder is a blade that steers a boat. Grease the rudder, tie the rudder and then read RUDDER.
<dl><dt>RUDDER<dd>The angle of the helm in degrees.<dt>SPEED<dd>The rate of travel in knots.</dl>`;
  const make = (options) => Glossary.from({ text, format: 'html' }, options);
  const glossary = await make();
  t.like(entryOf(glossary, 'rudder'), { definition: 'a blade that steers a boat', senses: [] });
  t.is(entryOf(glossary, 'RUDDER').definition, 'The angle of the helm in degrees');
  for (const [gone, kept] of [
    ['RUDDER', 'rudder'],
    ['rudder', 'RUDDER'],
  ]) {
    const rows = parseLines(textOf(glossary, 'jsonl')).filter(({ term }) => term !== gone);
    const edits = join(folder(t, { 'g.jsonl': toLines(rows) }), 'g.jsonl');
    t.deepEqual(termsOf(await make({ edits })).toSorted(), [kept, 'SPEED'].toSorted());
  }
});

test("a member's own article gives its first definition", async (t) => {
  const lead = 'The bowline or boling (said "BOH-lin" (UK)), is the oldest of all the loops.';
  const article = { source: 'own', title: 'Bowline (knot)', blocks: [{ kind: 'paragraph', text: lead }] };
  const glossary = await Glossary.from([{ text: KNOTS }, article], { seeds: ['bowline', 'sheepshank'], top: 4 });
  t.like(entryOf(glossary, 'bowline'), {
    definition: 'the oldest of all the loops',
    source: 'own',
    senses: [{ definition: 'a knot that forms a fixed loop at the end of a rope' }],
  });
});

test('a remark or a local statement is a context, and a list of rare terms still defines them', async (t) => {
  const text = `# Sailing

A keel is a beam that runs along the bottom of a hull. The keel is often the first thing to rot. Paint the keel.
The mast is clearly a good place to start. Climb the mast, check the mast and oil the mast.

- **Boom**: a horizontal pole at the foot of the mainsail.
- **Cleat**: a fitting to which ropes are tied.
- **Tiller**: a lever that turns the rudder.`;
  const glossary = await Glossary.from({ text, format: 'markdown' });
  t.like(entryOf(glossary, 'keel'), { definition: 'a beam that runs along the bottom of a hull', senses: [] });
  t.is(entryOf(glossary, 'mast').definition, '');
  t.is(entryOf(glossary, 'Tiller').definition, 'a lever that turns the rudder');
});

test('the terms of an appended licence come after those of the manual', async (t) => {
  const manual = 'node_modules/commonmark-spec/spec.txt';
  const licence = `This License applies to the manual. Definitions\n\n1.1. "Contributor" means each person who creates the manual.\n\n1.2. "Larger Work" means a work that combines the manual with other material under this License.`;
  const terms = termsOf(await Glossary.from([manual, { text: licence }]));
  t.true(terms.indexOf('Larger Work') > terms.indexOf('thematic break') && terms.includes('thematic break'));
});

test('a given term is found by its case, counts all its names, and is not defined by its own long form', async (t) => {
  const text = `<p>A rudder is a blade that steers a boat. Grease the rudder, tie the rudder and then read RUDDER.
<dl><dt>RUDDER<dd>The angle of the helm in degrees.<dt>SPEED<dd>The rate of travel in knots.</dl>
<p>Wear a personal flotation device (PFD) on deck. Coil the hawser. Stow the towline and dry the towline.`;
  const terms = ['RUDDER', 'personal flotation device', ['hawser', 'towline']];
  const { entries } = await Glossary.from({ text, format: 'html' }, { terms });
  t.like(entries, [{ definition: 'The angle of the helm in degrees' }, { definition: '' }, { frequency: 3 }]);
});

test('the ranking does not depend on the folder that holds the documents', async (t) => {
  const at = (root) =>
    ['a', 'b'].map((name, number) => ({
      text: number ? 'Pump the bilge. Dry the bilge. A hull is the body of a boat.' : MANUAL,
      source: `${root}/${name}.txt`,
    }));
  t.deepEqual(termsOf(await Glossary.from(at('home/bilge/docs'))), termsOf(await Glossary.from(at('docs'))));
});

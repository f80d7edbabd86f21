import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { folder, lexmine, parseLines, toLines } from './support/command.ts';
import { BOATS, defined, glossaryOf, stated, textOf } from './support/glossary.ts';

const FORMATS = {
  csv: {
    read: (text) => parse(text, { bom: true, columns: true }),
    write: (rows, options) =>
      stringify(rows, { header: true, columns: [...new Set(rows.flatMap(Object.keys))], ...options }),
  },
  jsonl: { read: parseLines, write: toLines },
};

/** A glossary file, which `edit` changes as a user would and `rerun` makes again. */
async function workspace(t, format, definitions = BOATS) {
  const path = join(folder(t), `terms.${format}`);
  const { read, write } = FORMATS[format];
  writeFileSync(path, textOf(await glossaryOf(definitions), format));
  const rows = () => read(readFileSync(path, 'utf8'));
  return {
    path,
    rows,
    edit: (change, save = write) => writeFileSync(path, save(change(rows()))),
    async rerun(now = definitions, options = {}) {
      const glossary = await glossaryOf(now, { ...options, edits: path });
      writeFileSync(path, textOf(glossary, format));
      return Object.fromEntries(glossary.entries.map((entry) => [entry.term, entry]));
    },
  };
}

const changing = (term, fields) => (rows) => rows.map((row) => (row.term === term ? { ...row, ...fields } : row));
const without = (term) => (rows) => rows.filter((row) => row.term !== term);
const BETTER_SAIL = defined('A [sail] is {a <wing> of fabric that turns wind into thrust}.', { score: 1 });
const BOOM = defined('A [boom] is {a <spar> along the foot of a sail}.');

for (const format of Object.keys(FORMATS)) {
  test(`${format}: a rerun without edits changes nothing`, async (t) => {
    const file = await workspace(t, format, [...BOATS, stated('offset', '-1 times the "drift"; see | above')]);
    const before = readFileSync(file.path, 'utf8');
    await file.rerun();
    t.is(readFileSync(file.path, 'utf8'), before);
  });

  test(`${format}: every kind of edit survives reruns, while the rest follows the corpus`, async (t) => {
    const file = await workspace(t, format);
    file.edit(without('jib'));
    file.edit(changing('keel', { definition: 'the spine of a hull', owner: 'deck team' }));
    file.edit(changing('竜骨', { status: 'Rejected' }));
    file.edit(changing('personal flotation device', { term: 'life jacket' }));
    file.edit((rows) => [...rows, { term: 'tiller', definition: 'a lever on the rudder' }].reverse());
    for (let run = 0; run < 3; run++) {
      const entries = await file.rerun([...BOATS, BETTER_SAIL, BOOM]);
      t.deepEqual(Object.keys(entries).sort(), ['boom', 'keel', 'life jacket', 'sail', 'tiller']);
      t.like(entries.keel, { definition: 'the spine of a hull', broader: 'beam', extra: { owner: 'deck team' } });
      t.is(entries.sail.definition, BETTER_SAIL.definition.text);
      t.deepEqual(entries['life jacket'].variants, ['PFD']);
      t.is(entries.tiller.definition, 'a lever on the rudder');
      t.false(Object.values(entries).some(({ related }) => related.includes('jib') || related.includes('竜骨')));
    }
    t.is(file.rows().find(({ term }) => term === '竜骨').status, 'Rejected');
  });

  test(`${format}: edits and deletions outlast a run in which the corpus lacks their terms`, async (t) => {
    const file = await workspace(t, format);
    file.edit(without('jib'));
    file.edit(changing('sail', { broader: 'rig' }));
    t.deepEqual(Object.keys(await file.rerun([BOOM])), ['boom', 'sail']);
    const entries = await file.rerun([...BOATS, BETTER_SAIL]);
    t.like(entries.sail, { broader: 'rig', definition: BETTER_SAIL.definition.text });
    t.deepEqual([entries.jib, entries.keel.term], [undefined, 'keel']);
  });
}

test('what top cuts off is not taken for deleted, and an edited row is never cut off', async (t) => {
  const file = await workspace(t, 'csv');
  const terms = file.rows().map(({ term }) => term);
  file.edit(changing(terms[4], { status: 'approved' }));
  t.deepEqual(Object.keys(await file.rerun(BOATS, { top: 1 })), [terms[0], terms[4]]);
  t.deepEqual(Object.keys(await file.rerun()), terms);
});

test('typing a deleted term into a new row brings its entry back', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit(without('jib'));
  await file.rerun();
  file.edit((rows) => [...rows, { term: 'jib' }]);
  await file.rerun();
  t.is((await file.rerun()).jib.definition, BOATS[1].definition.text);
});

test('a copied row becomes an entry of its own', async (t) => {
  const file = await workspace(t, 'csv');
  file.edit((rows) => [{ ...rows.find(({ term }) => term === 'jib'), term: 'genoa' }, ...rows]);
  await file.rerun();
  const { jib, genoa } = await file.rerun();
  t.deepEqual([jib.definition, genoa.definition], [BOATS[1].definition.text, BOATS[1].definition.text]);
});

test('deleting most of a long glossary is remembered', async (t) => {
  const many = Array.from({ length: 300 }, (_, number) => stated(`part${number}x`, 'a piece of a boat'));
  const file = await workspace(t, 'csv', many);
  file.edit((rows) => rows.slice(100, 130));
  t.is(Object.keys(await file.rerun()).length, 30);
});

const { write } = FORMATS.csv;
const RESAVES = {
  'semicolons and CRLF': (rows) => write(rows, { delimiter: ';', record_delimiter: 'windows', bom: true }),
  'UTF-16 with tabs': (rows) => Buffer.from(`\ufeff${write(rows, { delimiter: '\t' })}`, 'utf16le'),
  'a title, empty rows and capitals': (rows) =>
    `Our terms,,\n\n${write(rows).replace('term,definition', 'Term,Definition')},,,\n`,
  'a column removed': (rows) => write(rows.map(({ source, ...row }) => row)),
  'no guarding apostrophes': (rows) => write(rows, { quoted: true }).replaceAll(`"'`, '"'),
};

for (const [name, save] of Object.entries(RESAVES)) {
  test(`a file saved with ${name} keeps its edits and gains none`, async (t) => {
    const file = await workspace(t, 'csv', [...BOATS, stated('offset', '-1 times the drift')]);
    file.edit((rows) => changing('keel', { definition: 'the spine;\nof a hull' })(without('jib')(rows)), save);
    const entries = await file.rerun([...BOATS, BETTER_SAIL]);
    t.is(entries.sail.source, 'boats.txt:1');
    t.deepEqual(Object.keys(entries).sort(), ['keel', 'personal flotation device', 'sail', '竜骨']);
    t.deepEqual(
      [entries.keel.definition, entries.sail.definition],
      ['the spine;\nof a hull', BETTER_SAIL.definition.text],
    );
  });
}

const rerun = (cwd, ...args) => lexmine(['glossary', '--definitions', 'found.jsonl', ...args], { cwd });

test('the command keeps the edits in --out, publishes them with --edits and drops them with --fresh', async (t) => {
  const cwd = folder(t, {
    'found.jsonl': toLines(BOATS),
    'terms.csv': 'term,definition,status\nkeel,the spine,\njib,,no\n',
  });
  const saved = () => readFileSync(join(cwd, 'terms.csv'), 'utf8');
  t.is((await rerun(cwd, '--out', 'terms.csv')).code, 0);
  t.regex(saved(), /^keel,the spine,/m);
  const { stdout } = await rerun(cwd, '--edits', 'terms.csv', '--format', 'anki');
  t.regex(stdout, /^keel\t\(1\) the spine /m);
  t.notRegex(stdout, /^jib/m);
  t.is((await rerun(cwd, '--out', 'terms.csv', '--format', 'html')).code, 2);
  await rerun(cwd, '--out', 'terms.csv', '--fresh');
  t.regex(saved(), /^keel,a beam/m);
});

test('the command never overwrites a file that it cannot understand', async (t) => {
  const csv = textOf(await glossaryOf(BOATS), 'csv');
  const files = {
    'budget.csv': 'item,price\nrope,12\n',
    'note.csv': 'remember the rope\n',
    'quote.csv': `${csv}mast,"never closed\n`,
    'nameless.csv': `${csv},a definition without its term\n`,
    'lossy.csv': csv.replace('\n竜骨,', '\n??,'),
    'cut.jsonl': '{"term":"keel","definition":"the spine"}\n{"term":"ji',
    'spans.jsonl': toLines(BOATS),
  };
  const cwd = folder(t, { 'found.jsonl': toLines(BOATS), ...files });
  const refuses = async ([name, content]) => {
    const { code, stderr } = await rerun(cwd, '--out', name);
    t.is(code, 1, name);
    t.regex(stderr, new RegExp(`^lexmine: ${name}.*\\n$`));
    t.is(readFileSync(join(cwd, name), 'utf8'), content);
  };
  await Promise.all(Object.entries(files).map(refuses));
});

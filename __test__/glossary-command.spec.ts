import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { GLOSSARY_FORMATS, Glossary } from '../dist/index.js';
import { BIN, folder, lexmine, toLines } from './support/command.ts';
import { BOOM, changing, FORMATS, without } from './support/edits.ts';
import { BOATS, glossaryOf, parts, stated, textOf } from './support/glossary.ts';

const GLACIER = 'A glacier is a persistent body of dense ice that moves under its own weight.';
const MORAINE = 'The rock debris that a glacier leaves behind is called a moraine.';

/** A folder with `found.jsonl`, and the glossary of that in `terms.csv`. */
async function reviewed(t, definitions, change, ...args) {
  const cwd = folder(t, { 'found.jsonl': toLines(definitions) });
  const path = join(cwd, 'terms.csv');
  const text = () => readFileSync(path, 'utf8');
  const edit = (how) => writeFileSync(path, FORMATS.csv.write(how(FORMATS.csv.read(text()))));
  await rerun(cwd, '--out', 'terms.csv', ...args);
  edit(change);
  return { cwd, text, edit };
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
    'lossy.csv': csv.replace('\n竜骨,', '\n??s,'),
    'tracking.csv': csv.replace(',t2.', ',t2.x'),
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

test('a rerun says what it did, and lists unknown statuses once', async (t) => {
  const { cwd } = await reviewed(t, BOATS, (rows) => rows.map((row) => ({ ...row, status: 'ask Lee' })));
  writeFileSync(join(cwd, 'found.jsonl'), toLines([...BOATS, BOOM]));
  const { code, stderr } = await rerun(cwd, '--out', 'terms.csv');
  t.is(code, 0);
  t.regex(stderr, /^lexmine: unknown statuses, .*: "ask Lee";.*\nlexmine: 1 new, 0 changed, 0 gone, 5 kept\n$/);
});

test('a run that finds nothing, or fails, leaves the file as it was', async (t) => {
  const { cwd, text } = await reviewed(t, BOATS, without('jib'));
  const before = text();
  writeFileSync(join(cwd, 'lunch.txt'), 'We went home early that day.');
  writeFileSync(join(cwd, 'empty.txt'), '');
  const calls = [['lunch.txt'], ['empty.txt'], ['none.txt'], ['lunch.txt', 'none.txt'], ['--definitions', 'lunch.txt']];
  for (const [at, call] of calls.entries()) {
    const { code, stderr } = await lexmine(['glossary', ...call, '--out', 'terms.csv'], { cwd });
    t.is(code, at === 0 ? 0 : 1, stderr);
    t.is(text(), before, call.join(' '));
  }
});

test('a run that cannot read one of its sources drops no row', async (t) => {
  const cwd = folder(t, { 'a.txt': GLACIER, 'b.txt': MORAINE });
  const call = () => lexmine(['glossary', 'a.txt', 'b.txt', '--out', 'terms.csv'], { cwd });
  await call();
  rmSync(join(cwd, 'b.txt'));
  t.is((await call()).code, 1);
  t.regex(readFileSync(join(cwd, 'terms.csv'), 'utf8'), /^moraine,/m);
});

test('a save made while the run is under way is merged', async (t) => {
  const { cwd, text, edit } = await reviewed(t, BOATS, (rows) => rows);
  const child = spawn(process.execPath, [BIN, 'glossary', '--definitions', '-', '--out', 'terms.csv'], { cwd });
  // A pipe holds far less than this, so the write ends only once the command has read its edits and begun on its input.
  await new Promise((resolve) => child.stdin.write('\n'.repeat(1 << 21), resolve));
  edit((rows) => changing('keel', { definition: 'the spine' })(without('jib')(rows)));
  child.stdin.end(toLines([...BOATS, BOOM]));
  t.deepEqual(await once(child, 'close'), [0, null]);
  t.deepEqual(
    [/^keel,the spine,/m, /^boom,/m, /^jib,/m].map((pattern) => pattern.test(text())),
    [true, true, false],
  );
});

test('no other command or format replaces a glossary, wherever it lies and however it was saved', async (t) => {
  const glossary = await glossaryOf(BOATS);
  const files = {
    'terms.csv': textOf(glossary, 'csv'),
    'terms.jsonl': `{"term":"mast"}\n${textOf(glossary, 'jsonl')}`,
    'terms.txt': Buffer.from(`\ufeffOur terms\n\n${textOf(glossary, 'csv').slice(1).replaceAll(',', '\t')}`, 'utf16le'),
    'own.csv': 'Term;Definition\nkeel;the spine\n',
  };
  const [cwd, elsewhere] = [folder(t, { 'a.txt': GLACIER }), folder(t, files)];
  const calls = [['define', 'a.txt'], ['index', 'a.txt'], ['patterns'], ['glossary', 'a.txt', '-f', 'html']];
  for (const [name, content] of Object.entries(files)) {
    const out = join(elsewhere, name);
    for (const { code, stderr } of await Promise.all(calls.map((call) => lexmine([...call, '--out', out], { cwd })))) {
      t.is(code, 2, name);
      t.regex(stderr, /may hold edits/);
    }
    t.deepEqual(readFileSync(out), Buffer.from(content));
  }
});

test('--edits publishes exactly the reviewed rows, with or without the sources', async (t) => {
  const review = ([first, second, , ...rest]) => [
    ...rest.reverse(),
    { ...first, term: 'cleat' },
    { ...second, status: '✗' },
    { term: 'boom' },
  ];
  const { cwd, text } = await reviewed(t, parts(60), review, '--top', '15');
  const wanted = FORMATS.csv.read(text()).flatMap(({ term, status }) => (status ? [] : [`## ${term}`]));
  const reworded = parts(60).map(({ term }) => stated(term.text, 'a thing that nobody has reviewed'));
  writeFileSync(join(cwd, 'found.jsonl'), toLines([...reworded, BOOM]));
  const publish = ['--edits', 'terms.csv', '-f', 'markdown'];
  const [alone, sourced] = [await lexmine(['glossary', ...publish], { cwd }), await rerun(cwd, ...publish)];
  for (const { code, stdout } of [alone, sourced]) {
    t.is(code, 0);
    t.deepEqual(stdout.match(/^## .*/gm), wanted);
    t.notRegex(stdout, /nobody has reviewed|#undefined/);
    const related = stdout.match(/^- Related: .*/gm).flatMap((line) => line.match(/\w+x\b|cleat/g) ?? []);
    t.true(related.every((name) => wanted.includes(`## ${name}`)));
  }
  t.regex(sourced.stdout, /## boom\n\na spar/);
});

test('a CSV publishes the same as the run that wrote it', async (t) => {
  const glossary = await glossaryOf(BOATS);
  const opened = await Glossary.open(join(folder(t, { 'terms.csv': textOf(glossary, 'csv') }), 'terms.csv'));
  for (const format of GLOSSARY_FORMATS) t.is(textOf(opened, format), textOf(glossary, format), format);
});

test("paths are relative to the sources' root, however the sources are named", async (t) => {
  const root = folder(t, { 'c#/docs/ice.txt': GLACIER, 'c#/docs/rock/debris.txt': MORAINE });
  const docs = join(root, 'c#/docs');
  const namings = [docs, join(docs, '**/*.txt'), [join(docs, 'ice.txt'), join(docs, 'rock')]];
  for (const sources of namings) {
    const glossary = await Glossary.from(sources);
    t.deepEqual(glossary.entries.map(({ source }) => source).sort(), ['ice.txt:1', 'rock/debris.txt:1']);
    for (const format of GLOSSARY_FORMATS) t.notRegex(textOf(glossary, format), /lexmine-\w{6}/, format);
  }
  const { stdout } = await lexmine(['define', docs, '-f', 'jsonl']);
  t.regex((await lexmine(['glossary', '--definitions', '-'], { input: stdout })).stdout, /\(rock\/debris\.txt:1\)/);
  t.regex((await lexmine(['glossary', '../docs'], { cwd: docs })).stdout, /\(rock\/debris\.txt:1\)/);
});

test('--base-url makes links of paths, and of nothing else', async (t) => {
  const sources = ['rig/a b.html#jib', 'hull.pdf#page=3', 'notes.txt:7', 'stdin:1', 'Smith (2020)', '../up.txt:1'];
  const glossary = await glossaryOf(sources.map((source, at) => stated(`part${at}x`, 'a piece of a boat', { source })));
  const links = ['rig/a%20b.html#jib', 'hull.pdf#page=3', 'notes.txt'].map(
    (path) => `https://boats.example/v2/${path}`,
  );
  const marked = { html: /href="(http[^"]+)"/g, tbx: /target="(http[^"]+)"/g, skos: /source <(.+)>/g };
  for (const [format, link] of Object.entries({ ...marked, markdown: /<(http.+)>/g, sphinx: /<(http.+)>`__/g })) {
    const text = textOf(glossary, format, { baseUrl: 'https://boats.example/v2' });
    t.deepEqual([...text.matchAll(link)].map(([, address]) => address).sort(), links.toSorted(), format);
  }
  const call = (url) =>
    lexmine(['glossary', '.', '--base-url', url, '-f', 'anki'], { cwd: folder(t, { 'a.txt': GLACIER }) });
  t.regex((await call('https://boats.example/')).stdout, /Source: https:\/\/boats\.example\/a\.txt\ta$/m);
  t.like(await call('javascript:alert(1)'), { code: 2, stdout: '' });
});

import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { BIN, folder, lexmine } from './support/command.ts';
import { commandsIn, node, project, ROOT } from './support/package.ts';

const ON_MIPS = ['--import', 'data:text/javascript,Object.defineProperty(process,"arch",{value:"mips"})'];

test('require and import give one instance, and no warning', async (t) => {
  const main = `
    const required = require('lexmine');
    import('lexmine').then((imported) => console.log(typeof required.Corpus, required.Corpus === imported.Corpus));`;
  const cwd = project(t, { 'main.cjs': main });
  t.deepEqual(await node(['main.cjs'], { cwd }), { stdout: 'function true\n', stderr: '', code: 0 });
});

test('on a platform with no binary, the command says what to do in one line', async (t) => {
  const { code, stderr } = await node([...ON_MIPS, BIN, 'patterns']);
  t.is(code, 1);
  t.regex(stderr, /^lexmine: no binary for \w+-mips is installed; .*install Rust.*\n$/);
});

test('on a platform with no binary, the library fails with a code', async (t) => {
  const cwd = project(t, { 'main.mjs': "await import('lexmine').catch(({ name, code }) => console.log(name, code));" });
  t.is((await node([...ON_MIPS, 'main.mjs'], { cwd })).stdout, 'LexmineError UNSUPPORTED_PLATFORM\n');
});

test('a binary that does not load is told from one that is missing', async (t) => {
  const damaged = join(folder(t, { 'damaged.node': 'cut short' }), 'damaged.node');
  const { code, stderr } = await lexmine(['patterns'], {
    env: { ...process.env, NAPI_RS_NATIVE_LIBRARY_PATH: damaged },
  });
  t.is(code, 1);
  t.regex(stderr, /^lexmine: the binary for \S+ does not load \(.+\); reinstall.*\n$/);
});

test('the lock file does not need the platform packages, which only a release adds', (t) => {
  t.notRegex(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), /"(?:node_modules\/)?@?lexmine[-/]/);
});

test("the changelog's top section is the package's version", (t) => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  t.is(/^## (\S+)/m.exec(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8'))[1], version);
});

test('set-up leaves a linked node_modules alone, and fails only if it is out of date', async (t) => {
  const shared = folder(t, { 'a/package.json': '{ "version": "1.0.0" }' });
  const setUp = (version) => {
    const packages = { 'node_modules/a': { version }, 'node_modules/b': { version, optional: true } };
    const cwd = folder(t, {
      'package-lock.json': JSON.stringify({ packages }),
      'scripts/install.mjs': readFileSync(join(ROOT, 'scripts/install-dependencies.js')),
    });
    symlinkSync(shared, join(cwd, 'node_modules'), 'junction');
    return node(['scripts/install.mjs'], { cwd });
  };
  t.deepEqual(await setUp('1.0.0'), { stdout: '', stderr: '', code: 0 });
  const { code, stderr } = await setUp('2.0.0');
  t.is(code, 1);
  t.regex(stderr, /^node_modules\/a is out of date/);
  t.true(existsSync(join(shared, 'a/package.json')));
});

/** The help of every command under `path`, nested ones too. */
async function* helpTexts(path = []) {
  const { stdout: help } = await lexmine([...path, '--help']);
  if (path.length > 0) yield { path, help };
  for (const name of commandsIn(help)) yield* helpTexts([...path, name]);
}

test("every command's help has examples, which use only options that it has", async (t) => {
  const seen = [];
  for await (const { path, help } of helpTexts()) {
    const name = path.join(' ');
    seen.push(name);
    const [usage, examples = ''] = help.split('\nExamples:\n');
    t.true(examples.includes(`lexmine ${name} `), `${name} has an example`);
    if (commandsIn(help).length > 0) continue;
    for (const option of examples.match(/--[\w-]+/g) ?? []) t.regex(usage, new RegExp(`^ +(?:-\\w, )?${option} `, 'm'));
  }
  for (const name of ['expand', 'evaluate', 'count shard']) t.true(seen.includes(name), name);
});

for (const [line, meant] of [
  ['expnad Ohio', 'expand'],
  ['count shrad', 'shard'],
  ['expand Ohio --copus articles', '--corpus'],
  ['define manual.pdf --braod', '--broad'],
  ['glossary manual.pdf --fromat csv', '--format'],
  ['count select --suport 0.1', '--support'],
]) {
  test(`"${line}" suggests ${meant}`, async (t) => {
    const { code, stderr } = await lexmine(line.split(' '));
    t.is(code, 2);
    t.regex(stderr, new RegExp(`^lexmine: unknown .*Did you mean ${meant}\\?.*\\n$`));
  });
}

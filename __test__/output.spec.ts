import { linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { checkOutput, writeOutput } from '../dist/cli/output.js';
import { folder, lexmine } from './support/command.ts';

const TEXT = 'A glacier is a persistent body of dense ice that moves under its own weight.';

test('--out may not be an input, by any path', async (t) => {
  const root = folder(t, { 'docs/a.txt': TEXT, 'docs/saved.index': 'LEXMINE\0\x01\0\0\0' });
  const at = (path) => join(root, path);
  symlinkSync('docs/a.txt', at('soft'));
  symlinkSync('docs', at('linked'));
  linkSync(at('docs/a.txt'), at('hard'));
  for (const out of ['docs/a.txt', 'docs/../docs/a.txt', 'soft', 'hard', 'linked/a.txt']) {
    for (const input of ['docs/a.txt', 'docs', 'linked', 'docs/*.txt']) {
      await t.throwsAsync(checkOutput(at(out), [at(input)]), {
        code: 'INVALID_ARGUMENT',
        message: /would replace an input/,
      });
    }
  }
  await checkOutput(at('docs/new.txt'), [at('docs')]);
  await checkOutput(at('docs/saved.index'), [at('docs')]);
  await t.throwsAsync(checkOutput(at('docs/saved.index'), [at('docs/saved.index')]));
  t.deepEqual(readdirSync(at('docs')), ['a.txt', 'saved.index']);
});

test('a place that cannot be written fails before the work', async (t) => {
  const root = folder(t, { file: '' });
  await t.throwsAsync(checkOutput(join(root, 'none/out'), []), { code: 'IO', message: /its folder does not exist/ });
  await t.throwsAsync(checkOutput(join(root, 'file/out'), []), { code: 'IO', message: /not a directory/ });
  await t.throwsAsync(checkOutput(root, []), { message: /is a folder/ });
});

test('a failure leaves the old file and no draft', async (t) => {
  const root = folder(t, { out: 'old' });
  function* failing() {
    yield 'partial';
    throw new Error('failed');
  }
  await t.throwsAsync(writeOutput(join(root, 'out'), failing()), { message: 'failed' });
  t.is(readFileSync(join(root, 'out'), 'utf8'), 'old');
  t.deepEqual(readdirSync(root), ['out']);
});

test('a link and a mode survive the replacement', async (t) => {
  const root = folder(t);
  writeFileSync(join(root, 'real'), 'old', { mode: 0o600 });
  symlinkSync('real', join(root, 'link'));
  await writeOutput(join(root, 'link'), ['new']);
  t.is(readFileSync(join(root, 'real'), 'utf8'), 'new');
  t.true(lstatSync(join(root, 'link')).isSymbolicLink());
  t.is(statSync(join(root, 'real')).mode & 0o777, 0o600);
});

test('the command writes to /dev/stdout, and keeps the old file when no input can be read', async (t) => {
  const cwd = folder(t, { 'a.txt': TEXT, out: 'old' });
  t.regex((await lexmine(['define', 'a.txt', '--out', '/dev/stdout'], { cwd })).stdout, /glacier/);
  const { code, stderr } = await lexmine(['define', 'b.txt', '--out', 'out'], { cwd });
  t.deepEqual([code, stderr], [1, 'lexmine: b.txt: no such file or directory\n']);
  t.is(readFileSync(join(cwd, 'out'), 'utf8'), 'old');
});

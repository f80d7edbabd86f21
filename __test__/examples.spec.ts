import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { BIN, folder, parseLines } from './support/command.ts';
import { node, project, ROOT, run } from './support/package.ts';
import { pdf } from './support/sources.ts';

const GLACIER = 'A glacier is a large body of ice that moves under its own weight.';
const HOME = 'We went home early that day.';
/** A Python that has spaCy. Without one, only the patterns are checked. */
const { SPACY_PYTHON } = process.env;

const example = (name) => join(ROOT, 'examples', name);
/** Windows has neither `sh` nor a Ctrl-C that one process can send to another. */
const onPosix = process.platform === 'win32' ? test.skip : test;

/** The patterns that languages.sh makes of a few pages. */
async function languagePatterns(t) {
  const list = (items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
  const page = (
    languages,
  ) => `<h1>Our tools</h1><p>We write in languages such as ${languages.join(', ')} and others.</p>
    ${list(languages)}<p>We have offices in Paris, Lima and Oslo.</p>${list(['Paris', 'Lima', 'Oslo'])}`;
  const cwd = project(t, {
    'pages/1.html': page(['Python', 'Ruby', 'Java', 'Common Lisp']),
    'pages/2.html': page(['Perl', 'Common Lisp', 'Python', 'Ruby']),
    'pages/3.html': page(['Java', 'Perl', 'Ruby', 'Common Lisp', 'Python']),
  });
  mkdirSync(join(cwd, 'node_modules/.bin'));
  symlinkSync(BIN, join(cwd, 'node_modules/.bin/lexmine'));
  const { code, stdout, stderr } = await run('sh', [example('languages.sh'), 'pages'], { cwd });
  t.is(code, 0, stderr);
  return stdout;
}

onPosix('languages.sh lists the other languages right after the seeds', async (t) => {
  const patterns = parseLines(await languagePatterns(t)).map(({ pattern }) => pattern);
  t.deepEqual(patterns.slice(0, 5).sort(), ['Common Lisp', 'Java', 'Perl', 'Python', 'Ruby']);
});

(SPACY_PYTHON ? test : test.skip)('entity_ruler.py finds those languages with spaCy', async (t) => {
  const cwd = folder(t, { 'languages.jsonl': await languagePatterns(t) });
  const args = [example('entity_ruler.py'), 'languages.jsonl', 'We moved from Ruby to Common Lisp.'];
  const { stdout, stderr } = await run(SPACY_PYTHON, args, { cwd });
  t.is(stdout, 'Ruby\tPROGRAMMING_LANGUAGE\nCommon Lisp\tPROGRAMMING_LANGUAGE\n', stderr);
});

for (const [sentence, term, definition] of [
  [GLACIER, 'glacier', 'a large body of ice that moves under its own weight'],
  ['氷河とは、自らの重さで流れる巨大な氷の塊である。', '氷河', '自らの重さで流れる巨大な氷の塊'],
]) {
  test(`glossary.mjs finds ${term} in a PDF, and keeps an edit`, async (t) => {
    const cwd = folder(t, { 'manual.pdf': pdf([[[50, 700, 10, sentence]]]) });
    const make = async () => (await node([example('glossary.mjs'), 'manual.pdf'], { cwd })).stdout;
    t.is(await make(), `${term}: ${definition}\n`);
    const sheet = join(cwd, 'glossary.csv');
    writeFileSync(sheet, readFileSync(sheet, 'utf8').replace(definition, 'a river of ice'));
    t.is(await make(), `${term}: a river of ice\n`);
    t.regex(readFileSync(join(cwd, 'glossary.html'), 'utf8'), /a river of ice/);
  });
}

test('score.mjs shows progress and prints the definitions', async (t) => {
  const cwd = folder(t, { 'sentences.txt': `${HOME}\n${GLACIER}\n` });
  const { stdout, stderr } = await node([example('score.mjs'), 'sentences.txt'], { cwd });
  t.deepEqual(stdout.split('\t').slice(1), ['glacier', `${GLACIER}\n`]);
  t.is(stderr, '\r2 of 2 sentences\n');
});

onPosix('score.mjs stops part-way on Ctrl-C', async (t) => {
  const cwd = folder(t, { 'sentences.txt': `${GLACIER}\n`.repeat(300_000) });
  const child = spawn(process.execPath, [example('score.mjs'), 'sentences.txt'], { cwd });
  let stderr = '';
  child.stderr.once('data', () => child.kill('SIGINT'));
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  child.stdout.resume();
  t.deepEqual(await once(child, 'close'), [130, null]);
  t.regex(stderr, /of 300000 sentences\ncancelled\n$/);
  t.notRegex(stderr, /300000 of/);
});

/** A MediaWiki dump with an article for each of the project's training sentences that reads like a lead. */
function dump() {
  const lines = ['manuals', 'references', 'textbook-biology', 'textbook-physics'].flatMap((name) =>
    readFileSync(join(ROOT, `training/en/${name}.txt`), 'utf8')
      .split('\n')
      .slice(1),
  );
  const plain = (line) => line.replace(/\[\[|\]\]|\{\{|\}\}|[&<]/g, '');
  const others = lines.filter((line) => !line.includes('[['));
  const pages = lines
    .filter((line) => /^(?:An? |The )?\[\[[^\]]+\]\] is /.test(line))
    .map((line, number) => {
      const [title, text] = [/\[\[(.+?)\]\]/.exec(line)[1], [line, ...others.splice(0, 2)].join(' ')].map(plain);
      return `<page><title>${title}</title><ns>0</ns><id>${number}</id><revision><text>${text}</text></revision></page>`;
    });
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n${pages.join('\n')}\n</mediawiki>`;
}

test('train.mjs learns from a dump, and its model finds a definition', async (t) => {
  const cwd = folder(t, { 'dump.xml': dump(), 'notes.txt': `${HOME} ${GLACIER}` });
  const { stdout, stderr } = await node([example('train.mjs'), 'dump.xml', 'notes.txt'], { cwd });
  t.regex(stdout, /^glacier: a large body of ice.*\n$/, stderr);
});

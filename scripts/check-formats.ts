/**
 * Checks the exports whose readers are too heavy for `npm test`. Sphinx builds the reStructuredText with warnings as
 * errors; Anki, translate-toolkit and spaCy import theirs; and Chromium uses the page in a wide and a narrow window.
 *
 *     node --import @oxc-node/core/register scripts/check-formats.ts
 *
 * It needs `python3` and `chromium` on the PATH, or `CHROMIUM` set, and installs the rest from PyPI into `.cache/consumers`.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type CheerioAPI, load } from 'cheerio';
import { chromium, type Page } from 'playwright-core';
import { CHROMIUM } from '../__test__/support/chromium.ts';
import { BIN, toLines } from '../__test__/support/command.ts';
import {
  BOATS,
  glossaryOf,
  HOSTILE_DEFINITIONS,
  HOSTILE_ROWS,
  HOSTILE_TEXTS,
  TERM_BASE,
  textOf,
} from '../__test__/support/glossary.ts';
import { Glossary, type GlossaryEntry } from '../dist/index.js';

const CACHE = fileURLToPath(new URL('../.cache', import.meta.url));
const WORK = join(CACHE, 'formats');
const TEAS = `The shop sells teas such as Earl Grey, Lady Grey, Farmer's Choice and gun-powder.
Our best sellers are Earl Grey, Gun-powder, Farmer's Choice and Lady Grey.`;
const WINDOWS = { wide: { width: 1280, height: 800 }, narrow: { width: 360, height: 740 } };

const PYTHON = join(CACHE, 'consumers', 'bin', 'python');
const PACKAGES = ['sphinx>=7,<10', 'anki>=25', 'translate-toolkit>=3.20.6,<4', 'spacy==3.8.*', 'click'];

const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' });

function install(): void {
  if (!existsSync(PYTHON)) run('python3', '-m', 'venv', join(CACHE, 'consumers'));
  run(PYTHON, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...PACKAGES);
}

/** What a program reads in a file with this text. See read-export.py. */
function readWith(program: string, name: string, text: string, ...args: string[]): string[][] {
  writeFileSync(join(WORK, name), text);
  const script = fileURLToPath(new URL('read-export.py', import.meta.url));
  return JSON.parse(run(PYTHON, script, program, join(WORK, name), ...args));
}

/** Anki names a note's fields in the language of its user. */
function checkAnki(text: string, entries: readonly GlossaryEntry[]): void {
  for (const language of ['en_US', 'ja_JP']) {
    const cards = new Map(readWith('anki', 'cards.txt', text, language).map(([front, back]) => [front, back]));
    assert.equal(cards.size, entries.length);
    for (const { term, definition } of entries.filter(({ term }) => term !== 'bell'))
      assert.ok(cards.get(term)?.includes(definition), `the back of ${term}: ${cards.get(term)}`);
  }
}

function checkTbx(text: string, entries: readonly GlossaryEntry[]): void {
  const units = readWith('tbx', 'terms.tbx', text);
  const isPrintable = ([term]: readonly string[]): boolean => term !== 'bell';
  const written = entries.map(({ term, definition }) => [term, definition]);
  assert.deepEqual(units.map((unit) => unit.slice(0, 2)).filter(isPrintable), written.filter(isPrintable));
}

function checkTermBase(glossary: Glossary): void {
  assert.deepEqual(readWith('tbx', 'terms.tbx', textOf(glossary, 'tbx', {})).slice(0, 3), [
    ['tiller', '', '', ''],
    ['prow', 'the front', '', 'deprecated'],
    ['keel', 'the spine', 'Kiel', ''],
  ]);
  const cards = readWith('anki', 'cards.txt', textOf(glossary, 'anki', {}), 'en_US');
  assert.deepEqual(Object.fromEntries(cards.map(([front, , ...tags]) => [front, tags])), {
    prow: ['do-not-use', 'hull'],
    keel: ['hull'],
    'GPS (ja)': [],
    GPS: [],
    海図: [],
  });
  const $ = buildSphinx(textOf(glossary, 'sphinx', {}));
  assert.equal($('dt:contains(海図) + dd a.internal').attr('href'), '#term-GPS-ja');
}

function checkSpacy(): void {
  const corpus = join(WORK, 'teas.txt');
  writeFileSync(corpus, TEAS);
  const call = ['expand', 'earl grey', 'lady grey', 'gunpowder', '--corpus', corpus, '--top', '2', '--format', 'spacy'];
  const found = ['Earl Grey', 'Lady Grey', "Farmer's Choice", 'GUN-POWDER', 'gun-powder'];
  const text = `No earl grey, but ${found.join(' and ')}.`;
  assert.deepEqual(readWith('spacy', 'teas.jsonl', run(process.execPath, BIN, ...call), text).flat(), found);
}

function buildSphinx(text: string): CheerioAPI {
  writeFileSync(join(WORK, 'index.rst'), text);
  run(PYTHON, '-m', 'sphinx', '-q', '-W', '-n', '-C', '-D', 'smartquotes=0', WORK, join(WORK, 'built'));
  return load(readFileSync(join(WORK, 'built', 'index.html'), 'utf8'));
}

function checkSphinx(text: string): void {
  const $ = buildSphinx(text);
  $('.headerlink').remove();
  const texts = (selector: string): string[] =>
    $(`dl.glossary ${selector}`)
      .toArray()
      .map((node) => $(node).text());
  for (const text of ['keel', 'PFD', '竜骨', ...HOSTILE_TEXTS])
    assert.ok(texts('> dt').includes(text), `term: ${text}`);
  for (const text of HOSTILE_TEXTS) assert.ok(texts('> dd > p').includes(text), `definition: ${text}`);
  assert.ok(texts('a[href="#term-sail"]').length > 0, 'a broader term is a link');
  assert.deepEqual(texts('a[href="https://boats.example/rig#jib"]'), ['https://boats.example/rig#jib']);
  assert.deepEqual(texts(':is(script, img, em, code, li, a:not([href^="#"], [href^="https://boats.example/"]))'), []);
}

async function usePage(page: Page, screenshot: string): Promise<void> {
  const terms = (): Promise<string[]> => page.locator('h2').allTextContents();
  const all = await terms();
  for (const text of HOSTILE_TEXTS) assert.ok(all.includes(text), `term: ${text}`);
  assert.equal(await page.evaluate('window.hacked'), undefined);
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), 'nothing overflows');
  await page.screenshot({ path: screenshot });

  for (const [query, found] of Object.entries({
    pfd: ['personal flotation device'],
    SAIL: ['sail', 'jib'],
    船底: ['竜骨'],
    zzz: [],
  })) {
    await page.getByRole('searchbox').fill(query);
    assert.deepEqual(await terms(), found);
  }
  await page.getByRole('searchbox').fill('triangular');
  await page.locator('.sense a').click();
  assert.equal(await page.locator(':target h2').textContent(), 'sail', 'a link reaches an entry that the search hid');
  assert.deepEqual(await terms(), all);
  await page.getByRole('navigation').getByRole('link', { name: 'K', exact: true }).click();
  assert.equal(await page.locator('.opens:target h2').textContent(), 'keel', 'a letter puts the page in its order');
  const [bar, entry] = await Promise.all(['#bar', ':target'].map((part) => page.locator(part).boundingBox()));
  assert.ok(bar && entry && entry.y >= bar.y + bar.height - 1, 'the index does not hide the entry');
  const plain = (await terms()).filter((term) => /^[a-z ]+$/.test(term));
  assert.deepEqual(plain, plain.toSorted());
  await page.getByRole('button', { name: 'Importance' }).click();
  assert.deepEqual(await terms(), all);
}

async function checkPage(text: string): Promise<void> {
  const path = join(WORK, 'glossary.html');
  const { href } = pathToFileURL(path);
  writeFileSync(path, text);
  assert.ok(CHROMIUM, 'chromium is not on the PATH; install it or set CHROMIUM');
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    for (const [name, viewport] of Object.entries(WINDOWS)) {
      const page = await browser.newPage({ viewport });
      const faults: string[] = [];
      page.on('console', (message) => faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('request', (request) => request.url() !== href && faults.push(request.url()));
      await page.goto(href);
      await usePage(page, join(WORK, `${name}.png`));
      assert.deepEqual(faults, []);
    }
  } finally {
    await browser.close();
  }
}

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
const edits = join(WORK, 'edits.jsonl');
writeFileSync(edits, toLines(HOSTILE_ROWS));
const glossary = await glossaryOf([...BOATS, ...HOSTILE_DEFINITIONS], { edits });
install();
checkAnki(textOf(glossary, 'anki', {}), glossary.entries);
checkTbx(textOf(glossary, 'tbx', { title: HOSTILE_TEXTS[0] }), glossary.entries);
writeFileSync(edits, toLines(TERM_BASE));
checkTermBase(await Glossary.open(edits));
checkSpacy();
checkSphinx(textOf(glossary, 'sphinx', { title: HOSTILE_TEXTS[0] }));
await checkPage(textOf(glossary, 'html', { title: HOSTILE_TEXTS[0] }));
console.log('Anki, translate-toolkit, spaCy, Sphinx and Chromium read the exports as they were written');

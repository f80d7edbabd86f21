/**
 * Checks the two glossary formats whose readers are too heavy for `npm test`: Sphinx builds the reStructuredText with
 * warnings as errors, and Chromium uses the page in a wide and a narrow window.
 *
 *     node --import @oxc-node/core/register scripts/check-formats.ts
 *
 * It needs `python3` and `chromium` on the PATH, or `CHROMIUM` set, and installs Sphinx into `.cache/sphinx`.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { load } from 'cheerio';
import { chromium, type Page } from 'playwright-core';
import { toLines } from '../__test__/support/command.ts';
import {
  BOATS,
  glossaryOf,
  HOSTILE_DEFINITIONS,
  HOSTILE_ROWS,
  HOSTILE_TEXTS,
  textOf,
} from '../__test__/support/glossary.ts';

const CACHE = fileURLToPath(new URL('../.cache', import.meta.url));
const WORK = join(CACHE, 'formats');
const WINDOWS = { wide: { width: 1280, height: 800 }, narrow: { width: 360, height: 740 } };

function checkSphinx(text: string): void {
  const bin = join(CACHE, 'sphinx', 'bin');
  const run = (command: string, ...args: string[]): unknown => execFileSync(command, args, { stdio: 'inherit' });
  if (!existsSync(join(bin, 'sphinx-build'))) {
    run('python3', '-m', 'venv', join(CACHE, 'sphinx'));
    run(join(bin, 'pip'), 'install', '--quiet', 'sphinx>=7,<10');
  }
  writeFileSync(join(WORK, 'index.rst'), text);
  run(join(bin, 'sphinx-build'), '-q', '-W', '-n', '-C', '-D', 'smartquotes=0', WORK, join(WORK, 'built'));

  const $ = load(readFileSync(join(WORK, 'built', 'index.html'), 'utf8'));
  $('.headerlink').remove();
  const texts = (selector: string): string[] =>
    $(`dl.glossary ${selector}`)
      .toArray()
      .map((node) => $(node).text());
  for (const text of ['keel', 'PFD', '竜骨', ...HOSTILE_TEXTS])
    assert.ok(texts('> dt').includes(text), `term: ${text}`);
  for (const text of HOSTILE_TEXTS) assert.ok(texts('> dd > p').includes(text), `definition: ${text}`);
  assert.ok(texts('a[href="#term-sail"]').length > 0, 'a broader term is a link');
  assert.deepEqual(texts(':is(script, img, em, code, li, a:not([href^="#"]))'), []);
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
  await page.getByRole('button', { name: 'A–Z' }).click();
  assert.deepEqual(await terms(), all.toSorted(new Intl.Collator('en').compare));
}

async function checkPage(text: string): Promise<void> {
  const path = join(WORK, 'glossary.html');
  const { href } = pathToFileURL(path);
  writeFileSync(path, text);
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, 'chromium is not on the PATH; install it or set CHROMIUM');
  const browser = await chromium.launch({ executablePath });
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
checkSphinx(textOf(glossary, 'sphinx', { title: HOSTILE_TEXTS[0] }));
await checkPage(textOf(glossary, 'html', { title: HOSTILE_TEXTS[0] }));
console.log('Sphinx and Chromium read the glossary as it was written');

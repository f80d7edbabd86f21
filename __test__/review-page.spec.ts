import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ava from 'ava';
import { type Browser, chromium } from 'playwright-core';
import { Review } from '../dist/index.js';
import { CHROMIUM } from './support/chromium.ts';
import { folder } from './support/command.ts';
import { GAZETTEER, SHIRES } from './support/expansion.ts';
import { BOATS, entriesIn, reviewing } from './support/review.ts';

/** `.ci/run` installs Chromium. */
const test = CHROMIUM ? ava.serial : ava.serial.skip;
const SEEDED = { seeds: SHIRES.slice(0, 2), label: 'SHIRE' };

let browser: Browser;

ava.after.always(() => browser?.close());

async function visit(t, url, options = {}) {
  browser ??= await chromium.launch({ executablePath: CHROMIUM });
  const page = await browser.newPage(options);
  t.teardown(() => page.close());
  page.on('pageerror', (error) => t.fail(error.message));
  page.on('console', (message) => message.text().startsWith('Failed to load') || t.fail(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || t.fail(request.url()));
  await page.goto(url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return {
    page,
    press,
    enter: (text) => page.keyboard.insertText(text).then(() => press('Enter')),
    see: (text) => page.getByText(text).first().waitFor(),
    saved: () => page.locator('.saving.done').waitFor(),
    current: () => page.locator('.current .term').textContent(),
    terms: () => page.locator('.row .term').allTextContents(),
  };
}

test('a class is decided by keyboard, learns below the cursor, and is undone', async (t) => {
  const { url, out } = await reviewing(t, GAZETTEER, SEEDED);
  const { page, press, saved, current, terms } = await visit(t, url);
  const statuses = async () =>
    Object.values(await entriesIn(out))
      .slice(2)
      .map(({ term, status }) => [term, status]);
  t.is(await current(), await page.locator('.passage mark').first().textContent());
  const [first, second] = await terms();
  const ranked = page.waitForResponse(/suggest/);
  await press('a');
  await ranked;
  t.deepEqual([(await terms()).slice(0, 2), await current()], [[first, second], second]);

  await press('s', 'Shift+ArrowDown', 'r');
  await saved();
  const [, , third, fourth] = await terms();
  t.deepEqual(await statuses(), [
    [first, 'approved'],
    [second, 'skip'],
    [third, 'rejected'],
    [fourth, 'rejected'],
  ]);
  await page.getByText('Accepted 1 of the last 3').waitFor();
  await press('u', 'Control+z');
  await saved();
  t.deepEqual([await statuses(), await current()], [[[first, 'approved']], second]);
});

test('terms are corrected, merged, added to a rival class, previewed and downloaded', async (t) => {
  const { url, out } = await reviewing(t, GAZETTEER, SEEDED);
  const { page, press, enter, see, saved, current } = await visit(t, url);
  const cut = await current();
  const words = await page
    .locator('.passage mark')
    .first()
    .evaluate((mark) => {
      const [before, after] = [mark.previousSibling, mark.nextSibling];
      const range = new Range();
      range.selectNode(mark);
      if (before) range.setStart(before, before.textContent.trimEnd().lastIndexOf(' ') + 1);
      else range.setEnd(after, after.textContent.indexOf(' ', 1));
      getSelection().removeAllRanges();
      getSelection().addRange(range);
      return String(range);
    });
  await see(`Accept “${words}” instead`);
  await press('b');
  const variant = await current();
  await press('m');
  await enter('Brenw');
  await press('c');
  await enter('New class');
  await enter('PORT');
  await enter('quill');
  await see('Added “Quillon”');
  await saved();
  const entries = await entriesIn(out);
  t.deepEqual([entries[words].status, entries[cut].status], ['approved', `skip: corrected to ${words}`]);
  t.deepEqual([entries.Brenwick.variants, entries.Quillon.extra.label], [[variant], 'PORT']);

  await press('p');
  t.is(await page.locator('.document [data-label=PORT]').first().textContent(), 'Quillon');
  const downloading = page.waitForEvent('download');
  await press('d');
  await enter('spacy');
  const download = await downloading;
  t.is(download.suggestedFilename(), 'terms.spacy.jsonl');
  t.regex(readFileSync(await download.path(), 'utf8'), /"label":"PORT","pattern":"Quillon"/);
});

test('a glossary is edited, with an input method too, and its text stays text', async (t) => {
  const { url, out, rows } = await reviewing(t, BOATS);
  const { page, press, enter, see, saved, terms } = await visit(t, url, { viewport: { width: 360, height: 700 } });
  const keel = (await rows()).find(({ term }) => term === 'keel');
  const find = async (term) => {
    await press('/');
    await enter(term);
  };
  await see('keel');
  await find('keel');
  await see('Shipwrights lay it first');
  await press('o', 'Enter', 'n');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'りゅうこつ', selectionStart: 5, selectionEnd: 5 });
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await enter('竜骨');
  await press('a');

  await find('bilge');
  await press('e', 'Control+a');
  await enter('<img src=x> & water');
  t.is(await page.locator('.definition').textContent(), '<img src=x> & water');
  await press('m');
  await enter('jib');
  await press('+');
  await enter('shipwright');
  await see('Shipwrights lay it first');
  await saved();
  const entries = await entriesIn(out);
  t.like(entries.keel, { ...keel.senses[0], status: 'approved', extra: { note: '竜骨' } });
  t.true(entries.keel.evidence[0].text.includes(keel.senses[0].definition));
  t.deepEqual([entries.jib.variants, entries.jib.senses[0].definition], [['bilge'], '<img src=x> & water']);
  await press('5');
  t.true((await terms()).includes('shipwright'));
  await press('7');
  t.deepEqual(await terms(), ['bilge']);
  t.is(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test('a name is cut in two by changing its comma to a semicolon', async (t) => {
  const { url, out } = await reviewing(t, BOATS);
  const { page, press, enter, saved, current } = await visit(t, url);
  const term = await current();
  for (const names of ['fin,skeg', 'fin;skeg']) {
    await press('e');
    await page.getByLabel('Other names').selectText();
    await enter(names);
    await saved();
  }
  t.deepEqual((await entriesIn(out))[term].variants, ['fin', 'skeg']);
});

test('an entry shows its context until it is defined, and may be marked as not to be used', async (t) => {
  const rows = 'term,definition,evidence,de,Comment\ntiller,,Mind the tiller.,Pinne,Ask the yard.\n';
  const out = join(folder(t, { 'terms.csv': rows }), 'terms.csv');
  const { page, press, enter, see, saved } = await visit(t, (await reviewing(t, BOATS, { out })).url);
  await see('tiller');
  await press('5');
  for (const text of ['Needs a definition.', 'Mind the tiller.', 'Pinne', 'Ask the yard.']) await see(text);
  await press('e', 'Control+a');
  await enter('a lever');
  await press('f');
  await saved();
  t.like((await entriesIn(out)).tiller, { definition: 'a lever', needsDefinition: false, status: 'do not use' });
  t.is(await page.getByText('Mind the tiller.').count(), 0);
});

test('the page keeps what was typed over a conflict, and says when the server has gone', async (t) => {
  const { url, out, review, rows, edit } = await reviewing(t, BOATS);
  const { page, press, enter, see, saved, current } = await visit(t, url);
  const term = await current();
  await press('e', 'Control+a');
  const { id } = (await rows()).find((row) => row.term === term);
  await edit({ id, seen: {}, set: { definition: 'theirs' } });
  await enter('mine');
  await page.getByRole('dialog').getByText('has changed meanwhile').waitFor();
  t.is((await entriesIn(out))[term].definition, 'theirs');
  t.is(await page.getByLabel('Definition', { exact: true }).inputValue(), 'mine');
  await press('Enter');
  await saved();
  t.is((await entriesIn(out))[term].definition, 'mine');

  writeFileSync(out, 'a,b\n1,2\n');
  await see('Cannot save');
  await review.close();
  await see('The server has stopped');
  t.true(await page.getByRole('button', { name: 'Approve', exact: true }).isDisabled());
});

test('of a long glossary, only the rows in view are drawn', async (t) => {
  const out = join(folder(t), 'terms.csv');
  const lines = Array.from({ length: 2000 }, (_, at) => `part ${at},a part of a boat\n`);
  writeFileSync(out, `term,definition\n${lines.join('')}`);
  const { page, press, see, current, terms } = await visit(t, (await reviewing(t, BOATS, { out })).url);
  await see('part 1');
  await press('End');
  t.is(await current(), 'part 1999');
  t.true((await terms()).length < 100);
  t.true(await page.getByRole('option', { selected: true }).isVisible());
});

test('the page shows progress, and then why the review could not start', async (t) => {
  let release = () => {};
  async function* slow() {
    await new Promise((resolve) => {
      release = resolve;
    });
    yield BOATS;
  }
  const review = await Review.start(slow(), { out: join(folder(t), 'terms.csv'), seeds: ['zeppelin'] });
  t.teardown(() => review.close());
  const { page, see } = await visit(t, review.url);
  await page.getByRole('progressbar').waitFor();
  release();
  await t.throwsAsync(review.ready, { code: 'SEED_NOT_FOUND' });
  await see('"zeppelin" is not in the corpus');
});

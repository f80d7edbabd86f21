import { join } from 'node:path';
import test from 'ava';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { Parser } from 'n3';
import { SaxesParser } from 'saxes';
import { folder, parseLines, toLines } from './support/command.ts';
import { BOATS, glossaryOf, HOSTILE_DEFINITIONS, HOSTILE_ROWS, HOSTILE_TEXTS, textOf } from './support/glossary.ts';

const KEEL = ['a beam that runs along the bottom of a hull', 'a flat barge that carried coal on rivers'];

/** The boats, and hostile text in every field. */
async function written(t, format) {
  const edits = join(folder(t, { 'edits.jsonl': toLines(HOSTILE_ROWS) }), 'edits.jsonl');
  const glossary = await glossaryOf([...BOATS, ...HOSTILE_DEFINITIONS], { edits });
  return { entries: glossary.entries, text: textOf(glossary, format, { title: HOSTILE_TEXTS[0] }) };
}

function holdsHostile(t, texts) {
  for (const text of HOSTILE_TEXTS) t.true(texts.includes(text), text);
}

test('JSON Lines holds every entry whole, with spans that slice back', async (t) => {
  const { text, entries } = await written(t, 'jsonl');
  const rows = parseLines(text);
  t.deepEqual(
    rows.map(({ tracking, ...entry }) => entry),
    entries,
  );
  const [{ text: sentence, term, definition }] = rows.find((row) => row.term === 'keel').evidence;
  t.deepEqual(
    [term, definition].map(({ start, end }) => sentence.slice(start, end)),
    ['keel', KEEL[0]],
  );
});

test('CSV has a BOM and no cell that a spreadsheet would run', async (t) => {
  const { text, entries } = await written(t, 'csv');
  const rows = parse(text, { bom: true, columns: true });
  t.is(text[0], '\ufeff');
  t.is(rows.length, entries.length);
  t.like(
    rows.find(({ term }) => term === 'keel'),
    { definition: KEEL[0], senses: KEEL[1], source: 'boats.txt:1' },
  );
  t.deepEqual(
    rows.flatMap(Object.values).filter((cell) => /^[=+\-@]/.test(cell)),
    [],
  );
  holdsHostile(
    t,
    rows.map(({ definition }) => definition.replace(/^'/, '')),
  );
});

test('Markdown renders to headings, text and working links only', async (t) => {
  const $ = load(new MarkdownIt({ html: true }).render((await written(t, 'markdown')).text));
  const texts = (selector) =>
    $(selector)
      .toArray()
      .map((node) => $(node).text());
  holdsHostile(t, texts('h2'));
  holdsHostile(t, texts('h2 + p'));
  t.deepEqual(
    [
      ...new Set(
        $('body *')
          .toArray()
          .map(({ name }) => name),
      ),
    ].sort(),
    ['a', 'h1', 'h2', 'li', 'p', 'ul'],
  );
  t.true(
    $('a')
      .toArray()
      .every(({ attribs }) => /^(?:#|https:\/\/boats\.example\/)/.test(attribs.href)),
  );
  t.is($('h2:contains(jib)').nextAll('ul').first().find('li:contains(Broader) a').attr('href'), '#sail');
});

test('Sphinx has one directive, with variants as further terms', async (t) => {
  const { text } = await written(t, 'sphinx');
  t.deepEqual(text.match(/^ *\.\. .*\n.*/gm), ['.. glossary::\n   :sorted:']);
  t.true(text.includes('\n   personal flotation device\n   PFD\n      a vest that keeps its wearer afloat\n'));
  t.true(text.includes('Broader: :term:`sail`'));
});

test('TBX is well-formed TBX-Basic whose references resolve', async (t) => {
  const { text, entries } = await written(t, 'tbx');
  const parser = new SaxesParser({ xmlns: true });
  const [open, elements] = [[], []];
  parser.on('opentag', ({ local, uri, attributes }) => {
    const values = Object.fromEntries(Object.values(attributes).map(({ name, value }) => [name, value]));
    open.push({ path: `${open.at(-1)?.path ?? ''}/${local}`, uri, text: '', ...values });
  });
  parser.on('text', (data) => open.length > 0 && Object.assign(open.at(-1), { text: data }));
  parser.on('closetag', () => elements.push(open.pop()));
  parser.write(text).close();
  const at = (path) => elements.filter((element) => element.path === `/tbx/text/body/conceptEntry${path}`);
  t.like(elements.at(-1), { path: '/tbx', uri: 'urn:iso:std:iso:30042:ed-2', type: 'TBX-Basic', style: 'dca' });
  const ids = new Set(at('').map(({ id }) => id));
  t.is(ids.size, entries.length);
  t.true(at('/ref').length > 0 && at('/ref').every(({ target }) => ids.has(target)));
  t.true(at('/langSec').some((section) => section['xml:lang'] === 'ja'));
  t.true(at('/langSec/termSec/termNote').some((note) => note.text === 'acronym'));
  t.true(at('/langSec/descripGrp/admin').some((admin) => admin.type === 'source' && admin.text === 'boats.txt:1'));
  for (const path of ['/langSec/termSec/term', '/langSec/descripGrp/descrip'])
    holdsHostile(
      t,
      at(path).map((element) => element.text),
    );
});

test('SKOS parses as Turtle, with one preferred label a concept', async (t) => {
  const { text, entries } = await written(t, 'skos');
  const quads = new Parser({ format: 'text/turtle' }).parse(text);
  const having = (name) =>
    quads.filter(({ predicate }) => predicate.value === `http://www.w3.org/2004/02/skos/core#${name}`);
  const labels = new Map(having('prefLabel').map(({ subject, object }) => [subject.value, object]));
  const of = (term, name) =>
    having(name)
      .filter(({ subject }) => labels.get(subject.value).value === term)
      .map(({ object }) => (labels.get(object.value) ?? object).value);
  t.is(labels.size, having('prefLabel').length);
  t.is(having('inScheme').length, entries.length);
  t.deepEqual([of('keel', 'definition'), of('keel', 'broader'), of('jib', 'broader')], [KEEL, ['beam'], ['sail']]);
  t.deepEqual(of('personal flotation device', 'altLabel'), ['PFD']);
  t.false(of('sail', 'related').includes('jib'));
  t.is([...labels.values()].find(({ value }) => value === '竜骨').language, 'ja');
  for (const name of ['prefLabel', 'definition'])
    holdsHostile(
      t,
      having(name).map(({ object }) => object.value),
    );
});

test('Anki has its headers and a card a line', async (t) => {
  const { text, entries } = await written(t, 'anki');
  t.true(text.startsWith('#separator:Tab\n#html:false\n#columns:Term\tDefinition\tVariants\tSource\n'));
  const cards = parse(text, { delimiter: '\t', comment: '#', comment_no_infix: true });
  t.is(cards.length, entries.length);
  t.is(cards.find(([term]) => term === 'keel')[1], `(1) ${KEEL[0]} (2) ${KEEL[1]}`);
  holdsHostile(
    t,
    cards.map(([term]) => term),
  );
});

test('Solr joins only variants, and escapes its own syntax', async (t) => {
  const { text } = await written(t, 'solr');
  const lines = parse(
    text.replace(/\\(.)/g, (_, character) => encodeURIComponent(character)),
    { quote: false, trim: true },
  );
  t.deepEqual(lines[0], ['personal flotation device', 'PFD']);
  t.is(lines.length, 1 + HOSTILE_TEXTS.length);
  t.notRegex(text, /^#|[^\\]=>/m);
  holdsHostile(
    t,
    lines.map(([term]) => decodeURIComponent(term)),
  );
});

test('HTML marks the spans, links the entries and needs no other file', async (t) => {
  const { text, entries } = await written(t, 'html');
  const $ = load(text);
  const texts = (selector) =>
    $(selector)
      .toArray()
      .map((node) => $(node).text());
  t.is($('article').length, entries.length);
  t.deepEqual([texts('#term-keel mark.term'), texts('#term-keel mark.definition')], [['keel', 'keel'], KEEL]);
  t.is($('#term-jib .sense a').attr('href'), '#term-sail');
  for (const selector of ['h2', '.sense', 'title']) t.true(texts(selector).includes(HOSTILE_TEXTS[0]));
  holdsHostile(t, texts('h2'));
  t.deepEqual([$('script').length, $('[src], link, [onerror]').length], [1, 0]);
  const ids = new Set(
    $('article')
      .toArray()
      .map(({ attribs }) => `#${attribs.id}`),
  );
  t.true(
    $('a')
      .toArray()
      .every(({ attribs: { href } }) => ids.has(href) || href.startsWith('https://boats.example/')),
  );
});

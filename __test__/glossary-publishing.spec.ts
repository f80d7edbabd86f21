/** What becomes of contexts, other languages, notes and statuses in the formats for readers and other programs. */
import test from 'ava';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { Parser } from 'n3';
import { opened } from './support/edits.ts';
import { TERM_BASE, textOf } from './support/glossary.ts';

const CONTEXT = TERM_BASE[0].evidence;

const published = async (t, format, rows = TERM_BASE, options = {}) => textOf(await opened(t, rows), format, options);
const texts = (nodes) => nodes.toArray().map((_, at) => nodes.eq(at).text());
const rowsOf = (terms, language) => terms.map((term) => ({ term, definition: 'x', language }));
const cardsOf = (text) => parse(text, { delimiter: '\t', comment: '#', comment_no_infix: true });

/** The objects of a concept's predicate, each with its language. */
function statementsOf(text) {
  const quads = new Parser({ format: 'text/turtle' }).parse(text);
  return (id, name) =>
    quads
      .filter(
        ({ subject, predicate }) =>
          subject.value === `urn:lexmine:glossary:${id}` && predicate.value.endsWith(`#${name}`),
      )
      .map(({ object }) => object.value + (object.language ? `@${object.language}` : ''));
}

for (const [format, section] of Object.entries({ tbx: 'langSet', 'tbx-2019': 'langSec' })) {
  test(`${format} has a context, a status, notes and a section for each language`, async (t) => {
    const $ = load(await published(t, format), { xml: true });
    t.deepEqual([texts($('#c-tiller descrip')), $('#c-tiller descrip').attr('type')], [[CONTEXT], 'context']);
    t.deepEqual(texts($('[id] > note')), ['Needs a definition', 'say bow', 'Ask the yard.']);
    const deprecated = $('termNote[type=administrativeStatus]:contains(deprecatedTerm-admn-sts)');
    t.deepEqual(texts(deprecated.siblings('term')), ['prow', 'prows']);
    t.deepEqual(
      $(`#c-keel ${section}`)
        .toArray()
        .map((node) => [node.attribs['xml:lang'], ...texts($(node).find('term'))]),
      [
        ['en', 'keel'],
        ['ja', '竜骨'],
        ['de', 'Kiel', 'Kielbalken'],
      ],
    );
    t.deepEqual(
      $('ref')
        .toArray()
        .map(({ attribs }) => $(`#${attribs.target} ${section}`).attr('xml:lang')),
      ['en', 'ja'],
    );
  });
}

test('SKOS has an example, notes, deprecation and a preferred label for each language', async (t) => {
  const of = statementsOf(await published(t, 'skos'));
  t.deepEqual(
    ['definition', 'example', 'editorialNote'].map((name) => of('tiller', name)),
    [[], [`${CONTEXT}@en`], ['Needs a definition@en']],
  );
  t.deepEqual([of('prow', 'deprecated'), of('prow', 'note'), of('keel', 'deprecated')], [['true'], ['say bow'], []]);
  t.deepEqual(of('keel', 'prefLabel'), ['keel@en', '竜骨@ja', 'Kiel@de']);
  t.deepEqual([of('keel', 'altLabel'), of('keel', 'note')], [['Kielbalken@de'], ['Ask the yard.']]);
});

test('namesakes in two languages have the same identifiers in whatever order they come', async (t) => {
  for (const rows of [TERM_BASE, TERM_BASE.toReversed()]) {
    const of = statementsOf(await published(t, 'skos', rows));
    t.deepEqual([of('gps', 'prefLabel'), of('gps--ja', 'prefLabel')], [['GPS@en'], ['GPS@ja']]);
    t.deepEqual(of(encodeURIComponent('海図'), 'related'), ['urn:lexmine:glossary:gps--ja']);
  }
});

const COLUMNS = {
  de: ['de', 'DE', 'German', 'Deutsch', 'term (de)', 'term_de', 'de_term', 'German term', 'Term [deu]', 'ドイツ語'],
  'fr-ca': ['fr-CA', 'fr_ca', 'French (Canada)', 'Canadian French', 'term_fr_CA'],
  ja: ['日本語', 'ja', '用語（日本語）', '日语'],
  'zh-hant': ['zh-Hant', '繁體中文', 'Traditional Chinese'],
  'zh-cn': ['zh-CN'],
  'zh-tw': ['zh_TW'],
  id: ['term (id)', 'Indonesian'],
  'id-id': ['id-ID'],
  it: ['it'],
  '': [
    'id',
    'ID',
    'no',
    'No.',
    'to',
    'is',
    'term_id',
    'term no',
    'to-do',
    'is_ok',
    'de_id',
    'cat',
    'src',
    'new',
    'owner',
  ],
};

test('a column is known for a language by its code or name, unless that is likelier a word', async (t) => {
  const headers = Object.values(COLUMNS).flat();
  const rows = headers.map((header, at) => ({ term: `part${at}`, definition: 'x', [header]: 'word' }));
  const of = statementsOf(await published(t, 'skos', rows));
  for (const [language, names] of Object.entries(COLUMNS)) {
    for (const name of names)
      t.deepEqual(of(`part${headers.indexOf(name)}`, 'prefLabel').slice(1), language ? [`word@${language}`] : [], name);
  }
});

test("a column in the entry's own language gives no second preferred label, and a number no term", async (t) => {
  const of = statementsOf(await published(t, 'skos', [{ term: 'keel', definition: 'x', English: 'spine', fr: '12' }]));
  t.deepEqual([of('keel', 'prefLabel'), of('keel', 'altLabel')], [['keel@en'], ['spine@en']]);
});

test('Markdown marks and labels what is no definition', async (t) => {
  const $ = load(new MarkdownIt().render(await published(t, 'markdown')));
  const under = (term) => texts($(`h2:contains(${term})`).nextUntil('h2').find('li').addBack('p'));
  t.deepEqual(under('tiller').slice(0, 2), ['Needs a definition', `In context: ${CONTEXT}`]);
  t.deepEqual(under('prow').slice(0, 3), ['Do not use', 'the front', 'Note: say bow']);
  t.deepEqual(under('keel').slice(1, 4), ['Note: Ask the yard.', 'Japanese: 竜骨', 'German: Kiel, Kielbalken']);
  t.deepEqual([texts($('h2:contains(GPS)')), $('a').last().attr('href')], [['GPS (ja)', 'GPS'], '#gps-ja']);
});

test('Sphinx marks them too, and refers to a namesake by its own heading', async (t) => {
  const text = await published(t, 'sphinx');
  for (const part of [
    `   tiller\n      **Needs a definition**\n\n      In context: ${CONTEXT}\n`,
    '   prows\n      **Do not use**\n\n      the front\n\n      Note: say bow\n',
    'Japanese: 竜骨',
    '\n   GPS (ja)\n',
    'Related: :term:`GPS <GPS (ja)>`',
  ])
    t.true(text.includes(part), part);
});

test('Anki has no card without a definition, and marks one that is not to be used', async (t) => {
  const cards = cardsOf(await published(t, 'anki'));
  t.deepEqual(
    cards.map(([front]) => front),
    ['prow', 'keel', 'GPS (ja)', 'GPS', '海図'],
  );
  t.deepEqual(cards[0].slice(1), [
    'Do not use · the front · Note: say bow · Also written: prows · Source: hull.md:2',
    'hull do-not-use',
  ]);
});

test("a card's tag is its chapter, whatever the base URL", async (t) => {
  const tagsOf = async (sources) => {
    const rows = sources.map((source, at) => ({ term: `part${at}`, definition: 'x', source }));
    return cardsOf(await published(t, 'anki', rows, { baseUrl: 'https://boats.example/v2' })).map((card) => card[2]);
  };
  const chapters = {
    'rig/02 Running gear.html#jib': 'rig::02_Running_gear',
    'hull/index.md:7': 'hull',
    '1.2-knots.txt:3': '1.2-knots',
    'book.epub#text/ch03.xhtml': 'book::ch03',
    'manual.pdf#page=3': 'manual',
    'https://boats.example/%E5%B8%86/jib.html?a=1#top': '帆::jib',
    'stdin:4': '',
  };
  t.deepEqual(await tagsOf(Object.keys(chapters)), Object.values(chapters));
  t.deepEqual(await tagsOf(['guide.html#rig', 'guide.html#hull']), ['guide::rig', 'guide::hull']);
  t.deepEqual(await tagsOf(['manual.pdf#page=3', 'manual.pdf#page=9']), ['manual', 'manual']);
});

test('the page tells a context from a definition, and shows notes, statuses and other languages', async (t) => {
  const $ = load(await published(t, 'html'));
  t.deepEqual(
    ['.sense', '.flag', '.context q', 'q strong', 'q a'].map((part) => texts($(`#term-tiller ${part}`))),
    [[], ['Needs a definition'], [CONTEXT], ['tiller'], ['keel']],
  );
  t.deepEqual([texts($('#term-prow .flag')), texts($('.note span'))], [['Do not use'], ['say bow', 'Ask the yard.']]);
  t.deepEqual(texts($('#term-keel .translation [lang=de]')), ['Kiel · Kielbalken']);
  t.is($('#term-海図 .sense a').attr('href'), '#term-gps--ja');
});

test('the page says a definition once, and folds its sentence away with a link to the source', async (t) => {
  const rows = [{ term: 'keel', definition: 'a beam', evidence: 'A keel is a beam.', source: 'a b.html#keel' }];
  const links = [];
  for (const baseUrl of ['https://boats.example', '../manual', undefined]) {
    const $ = load(await published(t, 'html', rows, { baseUrl }));
    t.deepEqual(texts($('details:not([open]) blockquote')), [rows[0].evidence]);
    links.push($('details cite a').attr('href'));
    $('details').remove();
    t.is($('main').text().split('a beam').length, 2);
  }
  t.deepEqual(links, ['https://boats.example/a%20b.html#keel', '../manual/a%20b.html#keel', undefined]);
});

/** For each language: the page's title and its count, and its terms under their letters. */
const INDEXES = {
  en: ['Glossary', '6 terms', { '#': ['2-stroke', '10-knot'], A: ['aft', '.anchor'], E: ['Étai'], Ω: ['ω'] }],
  sv: ['Glossary', '3 terms', { A: ['akter'], Z: ['zink'], Å: ['åra'] }],
  ja: [
    '用語集',
    '7 語',
    { G: ['GPS'], あ: ['アンカー', 'ヴァング'], か: ['かじ', 'ｶﾞﾌ'], わ: ['ワイヤー'], 漢字: ['船底'] },
  ],
  zh: ['术语表', '6 个术语', { C: ['船舱', '船錨'], G: ['港口', 'GPS'], L: ['龙骨'], Z: ['座舱'] }],
};

for (const [language, [title, count, letters]] of Object.entries(INDEXES)) {
  test(`a page in ${language} has its labels and its letters`, async (t) => {
    const terms = Object.values(letters).flat();
    const rows = rowsOf(terms.toReversed(), language);
    const $ = load(await published(t, 'html', rows));
    t.deepEqual([$('h1').text(), $('#count').text(), $('html').attr('lang')], [title, count, language]);
    t.deepEqual(
      $('nav a')
        .toArray()
        .map((node) => [$(node).text(), $(`${node.attribs.href} h2`).text()]),
      Object.entries(letters).map(([letter, [first]]) => [letter, first]),
    );
    const sorted = load(textOf(await opened(t, rows, { order: 'alphabetical' }), 'html'));
    t.deepEqual([texts(sorted('h2')), sorted('.opens').length], [terms, $('nav a').length]);
  });
}

test("a person's own file is known for Japanese, and its kanji are filed by the reading that it gives", async (t) => {
  const $ = load(await published(t, 'html', [{ term: '竜骨', definition: '船底を通る部材', 読み: 'りゅうこつ' }]));
  t.deepEqual([texts($('nav a')), $('h1').text()], [['ら'], '用語集']);
});

test('the number that tells namesakes apart never makes another entry’s name', async (t) => {
  const cards = cardsOf(await published(t, 'anki', rowsOf(['tie', 'tie', 'tie (2)'], 'en')));
  t.is(new Set(cards.map(([front]) => front)).size, 3);
  // GitHub gives these headings the anchors c, c-1 and c-1-1.
  const rows = [...rowsOf(['C', 'C#', 'C-1'], 'en'), { term: 'D', definition: 'x', related: 'C# | C-1' }];
  t.deepEqual((await published(t, 'markdown', rows)).match(/\(#.+?\)/g), ['(#c-1)', '(#c-1-1)']);
});

test('a language code that a person made up is shown as it was typed', async (t) => {
  const rows = [...rowsOf(['keel', 'mast'], 'en'), ...rowsOf(['keel'], 'de-ger')];
  t.is(load(await published(t, 'html', rows))('.head .label').text(), 'de-ger');
});

import { gzipSync } from 'node:zlib';
import test from 'ava';
import fc from 'fast-check';
import { csvLines, unescapeCell } from '../dist/formats/csv.js';
import { LexmineError, readDocuments, readTable } from '../dist/index.js';
import { folder } from './support/command.ts';
import { all, file, read, warcRecord } from './support/sources.ts';

const SEEDED = { seed: 6, numRuns: 150 };

test('deep nesting is read up to the limit and refused past it', async (t) => {
  const nested = (depth) => ({ format: 'html', text: `${'<div>'.repeat(depth)}Ice.` });
  t.deepEqual((await read(nested(4000))).texts, ['Ice.']);
  await t.throwsAsync(read(nested(1_000_000)), { code: 'LIMIT', message: /deeper than the limit of 4096/ });
  t.deepEqual((await read({ format: 'html', text: `${'<pre>'.repeat(4000)}Ice.` })).texts, ['Ice.']);
  await t.throwsAsync(read({ format: 'markdown', text: `${'>'.repeat(200)} Ice.` }), { code: 'LIMIT' });
});

test('a compression bomb is refused before any of it is read as text', async (t) => {
  const bomb = Buffer.concat(Array(300).fill(gzipSync('Ice. '.repeat(200_000))));
  await t.throwsAsync(readDocuments(file(t, 'a.gz', bomb)).next(), { code: 'LIMIT', message: /decompresses to over/ });
  const layered = gzipSync(gzipSync(gzipSync(gzipSync('Ice.'))));
  await t.throwsAsync(read(file(t, 'a.gz', layered)), { code: 'LIMIT', message: /more than 3 times/ });
});

test('long text is cut between sentences, and loses nothing', async (t) => {
  const text = 'Firn is old snow. '.repeat(50_000).trim();
  const { documents, texts } = await read(file(t, 'a.txt', text));
  t.true(documents.length > 2 && texts.every((part) => part.endsWith('snow.')));
  t.is(texts.join(' '), text);
  const { blocks } = await read(file(t, 'a.txt', 'Firn is old snow.\n\n'.repeat(30_000)));
  t.true(blocks.every(({ line }, index) => line === 2 * index + 1));
});

const page = (number, items) => `<h1>Page ${number}</h1><ul>${'<li>An <b>item</b> of ice'.repeat(items)}</ul>`;

test('workers keep the order and the result', async (t) => {
  const files = Array.from({ length: 30 }, (_, index) => [
    `${100 + index}.html`,
    page(index, index % 10 === 3 ? 6000 : 20),
  ]);
  const root = folder(t, { ...Object.fromEntries(files), '115.txt': 'Ice.' });
  const [one, two] = [await read(root, { threads: 1 }), await read(root, { threads: 2 })];
  t.deepEqual(
    one.documents.flatMap(({ title }) => title ?? []),
    files.map((_, index) => `Page ${index}`),
  );
  t.is(one.blocks.length, 3 * 6000 + 27 * 20 + 30 + 1);
  t.is(JSON.stringify(two.documents), JSON.stringify(one.documents));
});

test('a row that a worker parses still names its file', async (t) => {
  const path = file(t, 'a.jsonl', [1, 6000].map((items) => `${JSON.stringify({ html: page(1, items) })}\n`).join(''));
  t.deepEqual(
    (await read(path)).documents.map((document) => document.file),
    [path, path],
  );
});

test('a run of backticks of any length is read in time', async (t) => {
  const text = `A {brace} and ${'`'.repeat(2_000_000)} ticks.`;
  const { texts } = await read({ format: 'markdown', text }, { signal: AbortSignal.timeout(60_000) });
  t.true(texts[0] === text);
});

test('a signal stops a worker', async (t) => {
  const stop = new AbortController();
  const reading = all(readDocuments({ format: 'html', text: page(1, 300_000) }, { signal: stop.signal }));
  setTimeout(() => stop.abort(new Error('enough')), 100);
  await t.throwsAsync(reading, { message: 'enough' });
});

const FRAGMENTS = [
  ...[
    '<p>',
    '</p>',
    '<b>',
    '</b>',
    '<a href="#x">',
    '</a>',
    '<li>',
    '<dt>',
    '<dd>',
    '<table>',
    '<tr>',
    '<td colspan=x>',
  ],
  ...[
    '<br>',
    '<pre>',
    '<nav>',
    '</nav>',
    '<h2 id=a>',
    '&amp;',
    '&nbsp;',
    '<!--',
    '**',
    '*',
    '`',
    '# ',
    '- ',
    ': ',
    '|',
    '1. ',
  ],
  ...[
    '\n',
    '\n\n',
    '\r\n',
    '\t',
    ' ',
    '   ',
    '\u00ad',
    '\u200b',
    '"',
    ',',
    ';',
    '-',
    '氷河',
    '。',
    '😀',
    'Ice is cold.',
    'and so it goes on',
  ],
];
const markup = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));

function isWellFormed({ text, marks = [] }) {
  const isTidy = (part) => part !== '' && part === part.trim() && !part.includes('\n');
  return (
    isTidy(text) && marks.every(({ start, end }) => start >= 0 && end <= text.length && isTidy(text.slice(start, end)))
  );
}

test('any markup gives blocks of one line whose marks slice back to text', async (t) => {
  const property = fc.asyncProperty(fc.constantFrom('text', 'html', 'markdown'), markup, async (format, text) =>
    (await read({ format, text })).blocks.every(isWellFormed),
  );
  await t.notThrowsAsync(fc.assert(property, { ...SEEDED, numRuns: 1000 }));
});

test('wrapping a paragraph to any width does not change it', async (t) => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,9}$/), { minLength: 40, maxLength: 80 });
  const property = fc.asyncProperty(words, fc.integer({ min: 30, max: 100 }), async (some, width) => {
    const text = `The ${some.join(' ')}.`;
    const wrapped = text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n');
    return (await read({ text: wrapped })).texts.join('|') === text;
  });
  await t.notThrowsAsync(fc.assert(property, SEEDED));
});

test('a damaged file of any format fails with our own error, on one line', async (t) => {
  const record = warcRecord(
    'response',
    'http://example.org/',
    'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n',
  );
  const samples = [
    ['a.jsonl', '{"text":"Ice."}\n{"html":"<p>Snow."}\n'],
    ['a.json', '[{"text":"Ice."}]'],
    ['a.csv', 'id,text\n1,"Ice, snow."\n2,Firn.\n'],
    ['a.conllu', '1\tIce\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n'],
    ['wiki_00', '<doc id="1" url="" title="Ice">\nIce\n\nIce is cold.\n</doc>\n'],
    ['a.warc', Buffer.concat([record, record])],
    ['a.gz', gzipSync('Ice is cold.')],
  ];
  const damage = fc.tuple(fc.constantFrom(...samples), fc.nat(400), fc.nat(60), fc.uint8Array({ maxLength: 4 }));
  const property = fc.asyncProperty(damage, async ([[name, content], offset, cut, inserted]) => {
    const [bytes, at] = [Buffer.from(content), offset % content.length];
    const path = file(t, name, Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]));
    const isOurs = (error) =>
      error instanceof LexmineError &&
      error.message.startsWith(path) &&
      !error.message.includes('\n') &&
      !(error.cause instanceof TypeError);
    return read(path, { onProblem: undefined }).then(({ blocks }) => blocks.every(isWellFormed), isOurs);
  });
  await t.notThrowsAsync(fc.assert(property, { ...SEEDED, numRuns: 400 }));
});

test('our CSV has a BOM, runs no formula and reads back exactly', async (t) => {
  t.deepEqual(
    [
      ...csvLines([
        ['=1+1', -2],
        ['a;@b', ' +c'],
      ]),
    ],
    ["\ufeff'=1+1,-2\n", `"a;@b",' +c\n`],
  );
  const cell = fc.string({ unit: fc.constantFrom(...`=+-@'", ;\t\na氷`) });
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { maxLength: 5 }), async (pairs) => {
    const rows = pairs.map(([a, b]) => [`x${a}`, b]);
    const table = await readTable(file(t, 'a.csv', [...csvLines([['term', 'note'], ...rows])].join('')), {
      columns: ['term'],
    });
    t.deepEqual(
      table.map(({ value }) => [value.term, unescapeCell(value.note)]),
      rows,
    );
    return table.every(({ value }) => !/^\s*[=+\-@]/.test(value.note));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 60 });
});

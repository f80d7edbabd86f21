// Tables and dumps lose no row and no word.
import test from 'ava';
import fc from 'fast-check';
import { readTable } from '../dist/index.js';
import { lexmine, parseLines } from './support/command.ts';
import { file, marked, outline, read } from './support/sources.ts';

const [FIRN, RIME] = ['Firn is snow that is a year old.', 'Rime is fog, frozen on a twig.'];

test('a table with no header keeps its first row, and one with an unknown header loses it', async (t) => {
  for (const content of [
    `1,${FIRN}\n2,"${RIME}"\n`,
    `Notes\n\nice;${FIRN};2020\nice;${RIME};2021\n`,
    `${FIRN}\ta1\n${RIME}\ta2\n`,
    `${FIRN}\n${RIME}\n`,
    `,${FIRN}\n2,"${RIME}"\n`,
    `text,${FIRN}\ntext,"${RIME}"\n`,
    `no,what was said\n1,${FIRN}\n2,"${RIME}"\n`,
  ]) {
    t.deepEqual((await read(file(t, 'a.csv', content))).texts, [FIRN, RIME], content);
  }
  t.deepEqual((await read(file(t, 'a.csv', `${RIME}\n${RIME}\n`))).texts, [RIME, RIME]);
  t.deepEqual(outline((await read(file(t, 'a.csv', 'Ohio,Akron\nUtah,Provo\n'))).blocks), [
    'cell a: Ohio',
    'cell b: Akron',
    'cell a: Utah',
    'cell b: Provo',
  ]);
  const two = file(t, 'a.tsv', `${FIRN}\t${RIME}\n`.repeat(2));
  await t.throwsAsync(read(two), { message: /name one of column 1, column 2/ });
  t.deepEqual((await read(two, { field: 'column 2' })).texts, [RIME, RIME]);
});

test('a table of terms gives its definitions, whatever its columns', async (t) => {
  const [firn, rime] = ['a layer of old snow', 'a coat of frozen fog'];
  for (const content of [
    `Term,Definition\nfirn,${firn}\nrime,${rime}\n`,
    `id;meaning;word\n1;${firn};firn\n2;${rime};rime\n`,
    `Name,Description\nfirn,${firn}\nrime,${rime}\n`,
    `firn,${firn} on a glacier\nrime,${rime} on a twig\n`,
  ]) {
    const { stdout } = await lexmine(['define', file(t, 'a.csv', content), '--format', 'jsonl']);
    t.deepEqual(
      parseLines(stdout).map(({ term }) => term.text),
      ['firn', 'rime'],
      content,
    );
  }
});

test('a quote in TSV swallows no row, and a spreadsheet’s quoted cell is still one', async (t) => {
  const cell = fc.string({ unit: fc.constantFrom('"', 'a', ' b'), maxLength: 5 }).map((text) => `${text}c`);
  const property = fc.asyncProperty(fc.array(cell, { minLength: 1, maxLength: 6 }), async (cells) => {
    const { texts } = await read(file(t, 'a.tsv', `id\ttext\n${cells.map((text, id) => `${id}\t${text}\n`).join('')}`));
    t.deepEqual(
      texts,
      cells.map((text) => text.trim()),
    );
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
  t.deepEqual((await read(file(t, 'a.tsv', 'id\ttext\n1\t"One.\nTwo.\n\tThree."\n'))).texts, [
    'One.',
    'Two.',
    'Three.',
  ]);
  const id = '0'.repeat(200);
  const rows = `${id}\t"Ice\n${id}\tis 5"\n${id}\t"One ""a""\n\nTwo."\n`;
  const { texts } = await read(file(t, 'a.tsv', `id\ttext\n${rows.repeat(8000)}`));
  t.is(texts.join('|'), Array(8000).fill('"Ice|is 5"|One "a"|Two.').join('|'));
});

test('a malformed sentence of CoNLL-U costs only itself', async (t) => {
  const word = (form, head = 0) => `1\t${form}\t_\tNOUN\t_\t_\t${head}\troot\t_\t_\n`;
  const content = [word('Ice'), `${word('No')}bad\n${word('No')}`, word('No', 5), word('Snow')].join('\n');
  const { texts, problems } = await read(file(t, 'a.conllu', content));
  t.deepEqual(texts, ['Ice', 'Snow']);
  t.deepEqual(
    problems.map((message) => /:(\d+): not valid/.exec(message)[1]),
    ['4', '7'],
  );
});

const page = ([title, text, ns = 0]) =>
  `<page><title>${title}</title><ns>${ns}</ns><text>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text></page>`;
const dump = (t, ...pages) => read(file(t, 'a.xml', `<mediawiki>${pages.map(page).join('')}</mediawiki>`));

test('a dump’s namespace decides, and a thing that is called a list is no list', async (t) => {
  const { documents } = await dump(
    t,
    ['Portal: Still Alive', 'A game.'],
    ['Talk page', 'No.', 1],
    ['散列表', "'''散列表'''是一种根据键访问值的数据结构。"],
    ['邮件列表', "'''邮件列表'''是一组电子邮件地址的列表。"],
    ['河流列表', "本'''河流列表'''列出各国的河流。"],
    ['湖泊列表', `'''湖泊列表'''：\n${'* [[太湖]]\n'.repeat(9)}`],
  );
  t.deepEqual(
    documents.map(({ title }) => title),
    ['Portal: Still Alive', '散列表', '邮件列表'],
  );
});

test('a dump keeps the words of code, formulas and foreign terms', async (t) => {
  const text = `Use <code>a[0]|b()</code>, {{math|1={{mvar|x}} = 2}}, <math>k</math>-means, {{chem|H|2|O}},<s> no,</s>
'''{{transliteration|ja|kōri}}''' and <span lang="fr">{{langx|fr|névé}}</span>s.`.replace('\n', ' ');
  const { blocks } = await dump(t, ['Ice', text]);
  t.is(blocks[0].text, 'Use a[0]|b(), x = 2, k-means, H2O, kōri and névés.');
  t.deepEqual(marked(blocks[0]), ['code: a[0]|b()', 'strong: kōri']);
});

test('a JSON array is one, however its rows are laid out, and a row is cited by its id', async (t) => {
  const rows = [{ id: 'a7', text: FIRN }, { text: RIME }, { text: FIRN }, { text: RIME }];
  const lines = rows.map((row) => JSON.stringify(row)).join(',\n');
  for (const json of [JSON.stringify(rows), JSON.stringify(rows, null, 2), `[\n${lines}\n]\n`, `[${lines}]`]) {
    const path = file(t, 'a.json', json);
    const { documents, texts, problems } = await read(path);
    t.deepEqual([texts, problems], [[FIRN, RIME, FIRN, RIME], []], json);
    t.deepEqual([documents[0].source, documents[1].source], [`${path}#a7`, `${path}#/1`]);
  }
});

test('a column that is numbered for want of a name of its own takes no other’s name', async (t) => {
  const valuesOf = async (csv) => (await readTable(file(t, 'a.csv', csv), { columns: ['term'] }))[0].value;
  t.deepEqual(await valuesOf('column 2,,term\na,b,keel\n'), { 'column 2': 'a', 'column 3': 'b', term: 'keel' });
  t.deepEqual(await valuesOf(',column 1,term\na,b,keel\n'), { 'column 2': 'a', 'column 1': 'b', term: 'keel' });
  t.deepEqual(await valuesOf('n,n 3,n,term\na,b,c,keel\n'), { n: 'a', 'n 3': 'b', 'n 4': 'c', term: 'keel' });
});

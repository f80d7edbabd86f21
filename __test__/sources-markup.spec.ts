import test from 'ava';
import { docx, file, marked, outline, pdf, read } from './support/sources.ts';

const blocksOf = async (format, text) => (await read({ format, text })).blocks;
const prose = (blocks) => blocks.filter(({ kind }) => kind !== 'boilerplate').map(({ text }) => text);

test('plain text keeps its headings, lists and table columns', async (t) => {
  const text =
    'States\n\nThey differ.\nSome are big.\n* Ohio\n  * Akron\n* Texas\n\nOhio\tColumbus\nUtah\tProvo\n\nred\ngreen\nblue';
  t.deepEqual(outline(await blocksOf('text', text)), [
    ...['heading a: States', 'paragraph: They differ.', 'paragraph: Some are big.'],
    ...['item b: Ohio', 'item c: Akron', 'item b: Texas'],
    ...['cell d: Ohio', 'cell e: Columbus', 'cell d: Utah', 'cell e: Provo'],
    ...['item f: red', 'item f: green', 'item f: blue'],
  ]);
});

test('hard-wrapped text is unwrapped, and keeps the line on which it starts', async (t) => {
  const text = `A *glacier* is a persistent body of dense ice in
Alaska or elsewhere that moves under its own well-
known weight.

Firn
   Old snow that has been left over from past
   seasons and has become dense.

- An item can be wrapped in the same way as any
  other paragraph.`;
  const blocks = await blocksOf('text', text);
  t.deepEqual(outline(blocks), [
    'paragraph: A glacier is a persistent body of dense ice in Alaska or elsewhere that moves under its own well-known weight.',
    'term a: Firn',
    'description: Old snow that has been left over from past seasons and has become dense.',
    'item b: An item can be wrapped in the same way as any other paragraph.',
  ]);
  t.deepEqual(
    blocks.map(({ line }) => line),
    [1, 5, 6, 9],
  );
  t.deepEqual(marked(blocks[0]), ['emphasis: glacier']);
});

test('a word that was hyphenated at the end of a line is whole again, and a compound keeps its hyphen', async (t) => {
  for (const word of ['subli+mation', 'Cryo+sphere', 'in+side', 'long-term', 'non-polar', 'x-axis']) {
    const text = `The snow of the high hills is known to go by way of ${word.replace(/[+-]/, '-\n')} or melting in the spring.`;
    t.true((await blocksOf('text', text))[0].text.includes(` ${word.replace('+', '')} `), word);
  }
});

test('a path that was broken at a slash is whole again', async (t) => {
  const text =
    'The settings of the program are kept in /etc/\nice/ice.conf, and all its files in /usr/lib/\nunless it is told otherwise.';
  t.regex((await blocksOf('text', text))[0].text, /in \/etc\/ice\/ice\.conf, .* \/usr\/lib\/ unless/);
});

test('wrapped Japanese gets no spaces, and a sentence a line stays so', async (t) => {
  const sentence = '氷河とは、山地では重力によって流動する、巨大な氷の塊であり、長い年月をかけてできる。';
  t.deepEqual(prose(await blocksOf('text', sentence.replace(/.{15}/g, '$&\n'))), [sentence]);
  const lines = [
    'The first sentence is about this long.',
    'The second is hardly any longer than it',
    'And so is the third of these sentences.',
  ];
  t.deepEqual(prose(await blocksOf('text', lines.join('\n'))), lines);
});

test('HTML keeps structure, marks and places, and drops scripts', async (t) => {
  const { documents, blocks } = await read({
    format: 'html',
    text: `<title>Ice &amp; snow</title><style>p { color: red }</style>
<h2 id="kinds">Kinds<a class="headerlink" href="#kinds">¶</a></h2>
<p>
  A <dfn>glacier</dfn> is <b>slow</b>,<sup class="reference">[1]</sup> <a href="/i"><i>dense</i> ice</a>.<script>no()</script>
<dl><dt>Firn<dd><p>Old snow.<p>It is dense.<dt>Névé<dd>Young snow.</dl>
<ul><li>Ohio<ul><li>Akron</ul><li><p>Texas</ul>
<table><tr><th>State<th>Town<tr><td>Utah<td>Provo<tr><td colspan=1>Iowa<td>Ames</table>
<pre>let x = 1;</pre><p>氷の
塊</p>`,
  });
  t.is(documents[0].title, 'Ice & snow');
  t.deepEqual(outline(blocks), [
    ...['heading a: Kinds', 'paragraph: A glacier is slow, dense ice.'],
    ...[
      'term b: Firn',
      'description: Old snow.',
      'paragraph: It is dense.',
      'term b: Névé',
      'description: Young snow.',
    ],
    ...['item c: Ohio', 'item d: Akron', 'item c: Texas'],
    ...['cell: State', 'cell: Town', 'cell e: Utah', 'cell f: Provo', 'cell e: Iowa', 'cell f: Ames'],
    ...['code: let x = 1;', 'paragraph: 氷の塊'],
  ]);
  t.deepEqual(marked(blocks[1]), ['definition: glacier', 'strong: slow', 'emphasis: dense', 'link: dense ice']);
  t.like(blocks[1], { line: 4, anchor: 'kinds' });
});

/** What stands between the heading `#rig` and a paragraph, with the anchor of its own last block and of that paragraph. */
const ANCHORS = {
  'a mark that links to a note': ['<p>Ropes<a id="r1" href="#n1">(1)</a> fray.</p>', 'rig', 'rig'],
  'a mark within a span': ['<p>Ropes fray.<span id="r1"><a href="#n1">1</a></span></p>', 'rig', 'rig'],
  'a name before a mark': ['<p>Ropes fray.<a name="r1"></a><sup><a href="#n1">1</a></sup></p>', 'rig', 'rig'],
  'a term in running text': ['<p>Each <dfn id="rope">rope</dfn> frays.</p>', 'rig', 'rig'],
  'a note that its mark names': ['<p><a id="n1" href="#r1">(<span>1</span>)</a> Of hemp.</p>', 'n1', 'rig'],
  'a note that is a paragraph': ['<p id="n1"><sup><a href="#r1">1</a></sup> Of hemp.</p>', 'n1', 'rig'],
  'a note after its name': ['<div><p><a name="n1"></a><a href="#r1">*</a> Of hemp.</p></div>', 'n1', 'rig'],
  'a list of notes': ['<ol><li id="n1">Of hemp.</li></ol>', 'n1', 'rig'],
  'a definition list': ['<dl><dt id="stay">Stay</dt><dd>A rope.</dd></dl>', 'stay', 'rig'],
  'a figure': ['<figure><a id="f1"></a><figcaption>A knot.</figcaption></figure>', 'f1', 'rig'],
  'a table': ['<table id="t1"><tr><td>Hemp</td></tr></table>', 't1', 'rig'],
  'lines of code': ['<pre><code><span id="l1">tie()</span>\n<span id="l2">cut()</span></code></pre>', 'l1', 'rig'],
  'a title that is a paragraph': ['<p id="art4">Article 4</p>', 'art4', 'art4'],
  'a number that links to itself': ['<p id="s4"><a href="#s4">4.</a> Ropes</p>', 's4', 's4'],
  'a title that links to the contents': ['<p><a name="s4" href="#contents">Ropes</a></p>', 's4', 's4'],
  'a title in a table': ['<table><tr><td><a name="s4"></a><b>Ropes</b></td></tr></table>', 's4', 's4'],
  'a title after line breaks': ['<p>It ends.<br><br><a name="s4"></a><b>Ropes</b></p>', 's4', 's4'],
  'a name in a paragraph left open': ['<p>It ends.<a name="s4"></a><h3>Ropes</h3>', 's4', 's4'],
};

for (const [name, [html, ...anchors]] of Object.entries(ANCHORS)) {
  test(`the text after ${name} cites #${anchors[1]}`, async (t) => {
    const blocks = await blocksOf('html', `<h2 id="rig">Rigging</h2>${html}<p>A sheet trims a sail.</p>`);
    t.deepEqual(
      blocks.slice(-2).map(({ anchor }) => anchor),
      anchors,
    );
  });
}

test('a line break ends a block unless it wraps a sentence', async (t) => {
  const html = '<p>Ohio<br>Texas<br>Utah</p><p>A glacier is a persistent body of very<br>dense ice.</p>';
  t.deepEqual(outline(await blocksOf('html', html)), [
    ...['paragraph a: Ohio', 'paragraph a: Texas', 'paragraph a: Utah'],
    'paragraph: A glacier is a persistent body of very dense ice.',
  ]);
});

const CONTENT = 'A glacier is a body of ice that moves under its own weight, and it forms over many years. '
  .repeat(3)
  .trim();

test('navigation, contents, footers and cookie notices are boilerplate', async (t) => {
  const html = `<nav>A menu is a list of links.</nav><div class="site-menu"><a href="/a">Home</a> <a href="/b">Shop</a></div>
    <ul><li><a href="#one">One</a><li><a href="#two">Two</a></ul><p>${CONTENT}</p>
    <div id="cookie-banner">A cookie is a small text file.</div>
    <div><p>We use cookies.</p><p>A session is one visit.</p></div><footer>Acme is a trademark.</footer>`;
  t.deepEqual(prose(await blocksOf('html', html)), [CONTENT]);
});

for (const [name, before, after] of [
  ['a layout table', '<table><tr><td><a href="/">Home</a><td><p>Welcome.<p>', '</table>'],
  ['a wrapper named after its sidebar', '<div class="has-sidebar nav-open with-footer">', '</div>'],
  ['a sidebar of prose', '<p>Intro.</p><div class="sidebar">', '</div>'],
  ['a section on cookies', '<section id="cookies"><h2>Cookies</h2><p>We accept them.<p>', '</section>'],
  ['a form of consent', '<div class="informed-consent">', '</div>'],
  ['a nav that is never closed', '<nav><a href="/">Home</a><main>', ''],
]) {
  test(`content in ${name} is kept`, async (t) => {
    t.true(prose(await blocksOf('html', before + CONTENT + after)).includes(CONTENT));
  });
}

test('a page of prose in <pre> is read as plain text', async (t) => {
  const text = `${CONTENT} ${CONTENT}`;
  t.deepEqual(outline(await blocksOf('html', `<pre>${text.replace(/(.{50,}?) /g, '$1\n')}</pre>`)), [
    `paragraph: ${text}`,
  ]);
});

test('DocBook keeps its variable lists', async (t) => {
  const xml = `<?xml version="1.0"?><chapter><title>Ice</title><variablelist><varlistentry><term>Firn</term>
    <listitem><para>Old <emphasis>snow</emphasis>.</para></listitem></varlistentry></variablelist></chapter>`;
  t.deepEqual(outline((await read(file(t, 'ice.xml', xml))).blocks), [
    'heading a: Ice',
    'term b: Firn',
    'description: Old snow.',
  ]);
});

test('Markdown keeps structure, marks and lines', async (t) => {
  const text = `---
title: "Ice"
---
# Kinds

A **glacier** is
[dense](ice.md) \`ice\`.

Firn
: Old snow.

- Ohio
- Texas

| State | Town |
| --- | --- |
| Utah | Provo |

\`\`\`
A fence is not prose.
\`\`\`

**氷河（ひょうが）**は
氷である。`;
  const { documents, blocks } = await read({ format: 'markdown', text });
  t.is(documents[0].title, 'Ice');
  t.deepEqual(outline(blocks), [
    ...['heading a: Kinds', 'paragraph: A glacier is dense ice.', 'term b: Firn', 'description: Old snow.'],
    ...['item c: Ohio', 'item c: Texas', 'cell: State', 'cell: Town', 'cell d: Utah', 'cell e: Provo'],
    ...['code: A fence is not prose.', 'paragraph: 氷河（ひょうが）は氷である。'],
  ]);
  t.deepEqual(
    blocks.map(({ line }) => line),
    [4, 6, 9, 10, 12, 13, 15, 15, 17, 17, 19, 23],
  );
  t.deepEqual(marked(blocks[1]), ['strong: glacier', 'link: dense', 'code: ice']);
  t.deepEqual(marked(blocks.at(-1)), ['strong: 氷河（ひょうが）']);
});

test('line breaks, hyphens, footnotes and running headers do not cut the sentences of a PDF', async (t) => {
  const page = (number, ...lines) => [[72, 770, 9, 'The Ice Handbook'], ...lines, [300, 30, 9, `${number}`]];
  const content = pdf([
    page(
      1,
      [72, 720, 18, '*Kinds of ice*'],
      [72, 690, 10, 'A ', '*glacier*', ' is a persistent body of dense ice that is con-'],
      [72, 678, 10, 'stantly moving. It is well-known, and its name is well-'],
      [72, 666, 10, 'known too.'],
      [72, 640, 10, 'Firn is old snow that has been left over from the winters in'],
      [72, 80, 7, '1 A note in small print.'],
    ),
    page(
      2,
      [72, 720, 10, 'Alaska and has become denser. Rime is frozen fog.'],
      [72, 690, 10, '- Ohio'],
      [72, 678, 10, '- Texas'],
      [72, 640, 10, '氷河とは、山地では重力によって流動する、巨'],
      [72, 628, 10, '大な氷の塊である。'],
    ),
  ]);
  const blocks = (await read(file(t, 'ICE', content))).blocks.filter(({ kind }) => kind !== 'boilerplate');
  t.deepEqual(outline(blocks), [
    'heading: Kinds of ice',
    'paragraph: A glacier is a persistent body of dense ice that is constantly moving. It is well-known, and its name is well-known too.',
    'paragraph: Firn is old snow that has been left over from the winters in Alaska and has become denser.',
    ...['paragraph: Rime is frozen fog.', 'paragraph: 1 A note in small print.', 'item a: Ohio', 'item a: Texas'],
    'paragraph: 氷河とは、山地では重力によって流動する、巨大な氷の塊である。',
  ]);
  t.deepEqual(
    blocks.map((block) => block.page),
    [1, 1, 1, 2, 1, 2, 2, 2],
  );
  t.deepEqual(marked(blocks[1]), ['strong: glacier']);
});

test('a scan needs OCR, and a damaged PDF or Word file says so', async (t) => {
  const files = [
    file(t, 'scan.pdf', pdf([[]])),
    file(t, 'cut.pdf', '%PDF-1.4\n1 0 obj'),
    file(t, 'cut.docx', 'PK\x03\x04'),
  ];
  const { problems } = await read([...files, { text: 'Ice.' }], { threads: 1 });
  t.regex(problems[0], /scan\.pdf: .*OCR/);
  t.regex(problems[1], /cut\.pdf: is not a readable PDF/);
  t.regex(problems[2], /cut\.docx: is not a readable Word file/);
});

test('Word keeps headings, bold and tables', async (t) => {
  const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const row = (text) => `<w:tr><w:tc><w:p>${run(text)}</w:p></w:tc></w:tr>`;
  const content = await docx(`<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run('Ice')}</w:p>
    <w:p>${run('A ')}${run('gla', '<w:b/>')}${run('cier', '<w:b/>')}${run(' is ice.')}</w:p><w:tbl>${row('Ohio')}${row('Utah')}</w:tbl>`);
  const { blocks } = await read(file(t, 'no-extension', content));
  t.deepEqual(outline(blocks), ['heading a: Ice', 'paragraph: A glacier is ice.', 'cell b: Ohio', 'cell b: Utah']);
  t.deepEqual(marked(blocks[1]), ['strong: glacier']);
});

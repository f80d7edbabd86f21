// The markup in which manuals are written.
import { readFileSync } from 'node:fs';
import test from 'ava';
import { lexmine } from './support/command.ts';
import { file, marked, outline, read } from './support/sources.ts';

const markdown = async (text) => (await read({ format: 'markdown', text })).blocks;
const BODY = 'A **cirque** is a [hollow](x).';

for (const [dialect, text] of Object.entries({
  MkDocs: `!!! note\n\n    ${BODY}`,
  'MkDocs, folded within a tab': `=== ""\n\n    ???+ tip inline end ""\n        ${BODY}`,
  'MkDocs blocks': `/// note\n${BODY}\n///`,
  'Markdown in HTML': `<div class="grid" markdown>\n${BODY}\n</div>`,
  Docusaurus: `::::info\n:::tip\n${BODY}\n:::\n::::`,
  Pandoc: `::: {.callout-note}\n${BODY}\n:::`,
  GitHub: `> [!NOTE]\n> ${BODY}`,
  MyST: `(label)=\n\`\`\`{note}\n:class: x\n\n${BODY}\n\`\`\``,
  'MyST with colons': `:::{own-box}\n---\na: b\n---\n${BODY}\n:::`,
  MDX: `<Tabs\n  values={[{a: 1}]}>\n    <Button on={() => a > b}>\n        ${BODY}\n    </Button>\n</Tabs>`,
  'MDX within a line': 'A <Term id={1}>**cirque**</Term> is{/* no */} a [hollow](x).',
  Hugo: `{{% notice a="b" %}}\n    ${BODY}\n{{% /notice %}}`,
  'Hugo within a line': 'A **{{< tip text="cirque" >}}** is a [hollow]({{< ref "a b.md" >}}).',
  Jekyll: `{% if a %}\n${BODY}\n{: .note}\n{% endif %}`,
  'a footnote mark': 'A **cirque**[^a] is a [hollow](x){ .big }.[^2]',
})) {
  test(`Markdown of ${dialect} gives its sentence with its marks`, async (t) => {
    const blocks = await markdown(text);
    t.deepEqual(outline(blocks), ['paragraph: A cirque is a hollow.']);
    t.deepEqual(marked(blocks[0]), ['strong: cirque', 'link: hollow']);
    t.is(blocks[0].line, text.split('\n').findIndex((line) => line.includes('cirque')) + 1);
  });
}

test('Markdown keeps titles, notes, roles, glossaries and prices, and code stays code', async (t) => {
  const text = `import Tabs from '@theme/Tabs';

# Ice {#ice}

:::note[Cold **ice**]
Use {term}\`firn <old snow>\`, {class}\`~a.Floe\` and $k$-means[^1] for $5 or $6, with \`{{< x >}}\`.
:::

\`\`\`{glossary}
firn
névé
  Old snow.
\`\`\`

\`\`\`{r}
x <- 1
\`\`\`

!!! example "Run"

        make

{{< highlight go >}}
# y
{{< /highlight >}}

[^1]: A method.`;
  const blocks = await markdown(text);
  t.deepEqual(outline(blocks), [
    ...["code: import Tabs from '@theme/Tabs';", 'heading a: Ice', 'paragraph: Cold ice'],
    'paragraph: Use firn, Floe and k-means for $5 or $6, with {{< x >}}.',
    ...['term b: firn', 'term b: névé', 'description: Old snow.', 'code: x <- 1', 'paragraph: Run', 'code: make'],
    ...['code: # y', 'paragraph: A method.'],
  ]);
  t.deepEqual(
    blocks.map(({ line }) => line),
    [1, 3, 5, 6, 10, 11, 12, 15, 19, 21, 23, 27],
  );
});

const RST = `=====
 Ice
=====

.. |it| replace:: *the ice*
.. _ice:
.. A comment is not read.

A :dfn:\`floe\` [1]_ is—\`\`flat\`\`—:term:\`pack <pack ice>\` of |it|::

    not prose

.. glossary::
   :sorted:

   firn
   névé : N
     Old **snow**.

   rime
         Frozen fog.

.. note:: It is
   cold.

.. py:function:: melt(ice)

   Melts it.

      +-------+------+
      | 用語  | Town |
      +=======+======+
      | 氷河  | Oslo |
      +-------+------+

.. list-table::

   * - a
     - b

.. toctree::

   chapter

- 「**氷河**」とは氷である。
- Snow
`;

test('reStructuredText keeps structure, marks and lines, whatever its indents', async (t) => {
  for (const name of ['a.rst', 'a.rst.txt', 'a.txt']) {
    const { blocks, problems } = await read(file(t, name, RST));
    t.deepEqual(outline(blocks), [
      ...['heading a: Ice', 'paragraph: A floe is—flat—pack of the ice:', 'code: not prose'],
      ...['term b: firn', 'term b: névé', 'description: Old snow.', 'term b: rime', 'description: Frozen fog.'],
      ...['paragraph: It is cold.', 'code: melt(ice)', 'paragraph: Melts it.'],
      ...['cell: 用語', 'cell: Town', 'cell c: 氷河', 'cell d: Oslo', 'cell e: a', 'cell f: b'],
      ...['item g: 「氷河」とは氷である。', 'item g: Snow'],
    ]);
    t.deepEqual(marked(blocks[1]), ['definition: floe', 'code: flat', 'link: pack', 'emphasis: the ice']);
    t.deepEqual([marked(blocks.at(-2)), blocks[5].line, problems], [['strong: 氷河'], 18, []]);
  }
});

test('a rule of reStructuredText is no term, and an overline no table', async (t) => {
  const { blocks, problems } = await read(
    file(t, 'a.rst', '+++++\nIce\n+++++\n\n===== =====\n  a     b\n===== =====\n\nCold.'),
  );
  t.deepEqual([outline(blocks), problems], [['heading a: Ice', 'cell b: a', 'cell c: b', 'paragraph: Cold.'], []]);
});

test('a malformed table costs only itself', async (t) => {
  const { texts, problems } = await read(file(t, 'a.rst', 'One.\n\n+-+\n+=+\n+=+\n\nTwo.'));
  t.deepEqual(texts, ['One.', 'Two.']);
  t.regex(problems.join(), /a\.rst: the table or directive on line 3 is malformed/);
});

test('the parser of reStructuredText is bundled, since its package is not installed with ours', (t) => {
  t.notRegex(
    readFileSync(new URL('../dist/sources/markup/rst-compiler.js', import.meta.url), 'utf8'),
    /^(?:import|export) .* from /m,
  );
});

test('AsciiDoc keeps structure and marks, and opens no other file', async (t) => {
  const other = file(t, 'other.adoc', 'Private.');
  const text = `= Ice\n:it: the ice\n\n== Kinds\n\nA *floe* is _{it}_.footnote:[Flat.]\n\ninclude::${other}[]\n\nFirn:: Old snow.\n\nNOTE: Cold.`;
  const { blocks } = await read(file(t, 'guide', text));
  t.deepEqual(outline(blocks).slice(0, 5), [
    'heading a: Ice',
    'heading b: Kinds',
    'paragraph: A floe is the ice.',
    'term c: Firn',
    'description: Old snow.',
  ]);
  t.deepEqual(
    blocks.slice(5).map(({ text }) => text),
    ['Cold.', '1. Flat.'],
  );
  t.deepEqual([marked(blocks[2]), blocks[2].anchor], [['strong: floe', 'emphasis: the ice'], '_kinds']);
});

test('AsciiDoc that is not well formed prints no warning', async (t) => {
  const { stderr, code } = await lexmine(['define', file(t, 'a.adoc', '* Ice\n+\n--\nCold.\n\n====\n----\n')]);
  t.deepEqual([/unterminated/.test(stderr), code], [false, 0]);
});

test('a notebook gives its Markdown and code, but no output', async (t) => {
  const cells = [
    { cell_type: 'code', source: 'x < 1', outputs: [{ text: 'No.' }] },
    { cell_type: 'markdown', source: ['# Ice\n', 'It is *cold*.'] },
  ];
  for (const name of ['a.ipynb', 'a.json']) {
    const { blocks } = await read(file(t, name, JSON.stringify({ cells, nbformat: 4 })));
    t.deepEqual(outline(blocks), ['code: x < 1', 'heading a: Ice', 'paragraph: It is cold.']);
    t.deepEqual([marked(blocks[2]), blocks[2].anchor], [['emphasis: cold'], 'cell-2']);
  }
});

test('XML of any vocabulary has its blocks apart and its sentences whole', async (t) => {
  const xml = `<?xml version="1.0"?><!DOCTYPE feed [<!ENTITY it "the ice">]>
<feed><entry><title>Firn</title><link>a</link><say>It is <place>on</place> &it; &mdash; &amp;lt;.</say></entry>
<entry><title>Rime</title><say><![CDATA[1 < 2.]]></say><say>&lt;p&gt;Of &lt;b&gt;fog&lt;/b&gt;.&lt;/p&gt;</say></entry></feed>`;
  const { blocks } = await read(file(t, 'export', xml));
  t.deepEqual(outline(blocks), [
    ...['cell a: Firn', 'cell b: a', 'paragraph: It is on the ice — &lt;.'],
    ...['cell a: Rime', 'paragraph: 1 < 2.', 'paragraph: Of fog.'],
  ]);
  t.deepEqual(
    blocks.map(({ line }) => line),
    [2, 2, 2, 3, 3, 3],
  );
});

test('DocBook keeps its listings, notes, glossaries and sections apart', async (t) => {
  const xml = `<article><title>Ice</title><section><title>Kinds</title>
<para>A <firstterm>floe</firstterm><footnote><para>Flat.</para></footnote> is <emphasis role="bold">ice</emphasis>.</para>
<screen>
# make
</screen></section><glossary><glossentry><glossterm>Firn</glossterm><glossdef><para>Old snow.</para></glossdef></glossentry></glossary></article>`;
  const { blocks } = await read(file(t, 'guide', xml));
  t.deepEqual(outline(blocks), [
    'heading a: Ice',
    'heading b: Kinds',
    'paragraph: A floe is ice.',
    'paragraph: Flat.',
    'code: # make',
    'term c: Firn',
    'description: Old snow.',
  ]);
  t.deepEqual(marked(blocks[2]), ['definition: floe', 'strong: ice']);
});

test('HTML that a feed escapes has the line of its element', async (t) => {
  const item = (html) =>
    `<item>\n<title>A title that is long enough</title>\n<description>${html}</description>\n</item>`;
  const items = [item('&lt;p&gt;Firn is snow.&lt;/p&gt;'), item('<![CDATA[<p><b>Rime</b> is fog.</p>]]>')];
  const { blocks } = await read(file(t, 'a.rss', `<rss>\n${items.join('\n')}</rss>`));
  t.deepEqual(
    blocks.map(({ line }) => line),
    [3, 4, 7, 8],
  );
});

import test from 'ava';
import { extractDefinitions, scoreSentences } from '../dist/index.js';
import { folder, lexmine, parseLines, toLines } from './support/command.ts';

async function define(source) {
  const found = [];
  for await (const definition of extractDefinitions(source)) found.push(definition);
  return found;
}

const shown = ({ term, alias, definition }) => `${term.text}${alias ? ` | ${alias.text}` : ''} = ${definition.text}`;

/** Each text has its term in [[ ]] and its defining words in {{ }}, or defines nothing. */
const MARKED = [
  'An [[orphan page]] is {{a page that is stored on a site, but is not linked from its menu}}.',
  'A [[zombie]] is {{a process that has finished, but whose entry is still in the table}}.',
  'A [[plugin]] is {{a browser extension that does something – e.g., a spelling checker or a small clock}}.',
  'A [[mutex]] is {{a lock that only one thread can hold, e.g. a spinlock or a futex}}.',
  'A [[widget]] is {{a control that does one job; e.g., a button or a slider}}.',
  'A [[solvent]] is {{a liquid that dissolves other things (e.g., water or ethanol)}}.',
  'A [[moraine]] is {{a ridge of debris left by a glacier}}[3].',
  'A [[drumlin]] is {{a hill of clay that a glacier has shaped}} [12][13].',
  '{{Snow builds up over many years into a thick mass of ice}}. This mass is called a [[glacier]].',
  '{{Prices sometimes rise across a whole economy for years}}.[2] This is known as [[inflation]].',
  '{{Cells can pull water through their walls}}. Biologists call this process [[osmosis]].',
  '{{雪が長い年月をかけて積もり、厚い氷の塊になる}}。この塊を[[氷河]]と呼ぶ。',
  '{{雪经过多年堆积形成巨大的冰体}}。这种冰体称为[[冰川]]。',
  'Another important idea is [[entropy]]. It is {{a measure of the disorder in a system}}.',
  'The second stage is called [[anaphase]]. It is {{the stage in which the chromosomes are pulled apart}}.',
  'Snow builds up over many years.\n\nThis mass is called a glacier.',
  'The handler frees the old buffer. This function is called once.',
  'The handler frees the old buffer. We call this function.',
  'The second stage is called anaphase.',
  'A widget is all of the above.',
  'A selector is the first argument.',
  '[[Poly(ethylene glycol)]] is {{a polymer that is used to thicken medicines}}.',
  '[[Poly(vinyl chloride)]] is {{a plastic that is used for pipes}}.',
  '[[Lead(II) nitrate]] is {{a salt that is used to make pigments}}.',
  '[[(S)-Ibuprofen]] is {{a drug that is used to treat pain}}.',
  '[[5-Fluorouracil]] is {{a drug that is used to treat cancer}}.',
  '[[1,3-butadiene]] is {{a gas that is used to make rubber}}.',
];

for (const marked of MARKED) {
  test(marked.replaceAll('\n', ' '), async (t) => {
    const [term, words] = [/\[\[(.*?)\]\]/, /\{\{(.*?)\}\}/].map((pattern) => pattern.exec(marked)?.[1]);
    const found = await define({ text: marked.replace(/\[\[|\]\]|\{\{|\}\}/g, '') });
    t.deepEqual(found.map(shown), term ? [`${term} = ${words}`] : []);
    for (const { sentence, term, definition } of found)
      for (const { text, start, end } of [term, definition]) t.is(sentence.slice(start, end), text);
  });
}

test('a long form is as long as its abbreviation says, in any brackets', async (t) => {
  const text = `Human umbilical vein endothelial cells (HUVECs) are cells that are taken from the lining of the cord.
    Cation exchange capacity [CEC] is a measure of how many cations a soil can hold.`;
  t.deepEqual(
    (await define({ text })).map(({ term, alias }) => [term.text, alias.text]),
    [
      ['Human umbilical vein endothelial cells', 'HUVECs'],
      ['Cation exchange capacity', 'CEC'],
    ],
  );
});

test('a heading and its paragraph define a term only where the page is a glossary', async (t) => {
  const entries = `## B

### Broach

When a boat turns side on to the waves and cannot be steered.[4]

## L

### Luff

To steer closer to the wind.

### Leeway

Leeway is the sideways motion that the wind gives to a boat.
`;
  const root = folder(t, {
    'a.md': `# Glossary\n\n${entries}`,
    'glossary.md': entries,
    'b.md': `# Notes\n\n${entries}`,
  });
  const expected = [
    'Broach = When a boat turns side on to the waves and cannot be steered',
    'Luff = To steer closer to the wind',
    'Leeway = the sideways motion that the wind gives to a boat',
  ];
  t.deepEqual((await define(`${root}/a.md`)).map(shown), expected);
  t.deepEqual((await define(`${root}/glossary.md`)).map(shown), expected);
  t.deepEqual((await define(`${root}/b.md`)).map(shown), expected.slice(2));
});

test('a sentence past the token limit gets an error from score, and keeps its line', async (t) => {
  const sentence = (tokens) => `A keel is a ${'long '.repeat(tokens - 6)}beam.`;
  const { stdout, stderr, code } = await lexmine(['score'], {
    input: toLines([513, 512].map((it) => ({ text: sentence(it) }))),
  });
  const [over, within] = parseLines(stdout);
  t.regex(over.error, /513 tokens, over the limit of 512/);
  t.deepEqual([within.error, code, stderr.includes(over.error)], [undefined, 1, true]);
  await t.throwsAsync(scoreSentences([sentence(513)]), { code: 'INVALID_INPUT' });
});

test('a document that comes twice is searched twice', async (t) => {
  const [a, b] = ['A keel is a beam that runs along the bottom of a hull.', 'Go on.'].map((text) => ({
    source: text,
    blocks: [{ kind: 'paragraph', text }],
  }));
  const terms = [];
  for await (const { term } of extractDefinitions([a, b, a])) terms.push(term.text);
  t.deepEqual(terms, ['keel', 'keel']);
});

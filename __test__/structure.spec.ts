import test from 'ava';
import fc from 'fast-check';
import { structuralDefinitions } from '../dist/definitions/structure.js';
import { extractDefinitions, readDocuments } from '../dist/index.js';

async function stated(text, format = 'html') {
  const found = [];
  for await (const document of readDocuments({ text, format })) found.push(...(await structuralDefinitions(document)));
  return found;
}

const pairs = async (text, format) =>
  (await stated(text, format)).map(({ definition }) => `${definition.term.text} = ${definition.definition.text}`);
const list = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
const table = (header, ...rows) =>
  `<table><tr><th>${header.join('<th>')}${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;

const DEFINITIONS = {
  'a description list, cut to its first sentence': [
    '<dl><dt>Keel<dd>The beam along the bottom of a hull. It is laid first.<dt>The bow:<dd>A bow is the front of a boat.</dl>',
    ['Keel = The beam along the bottom of a hull', 'bow = the front of a boat'],
  ],
  'two terms of one description': [
    '<dl><dt>Port<dt>Larboard<dd>The left side of a boat.</dl>',
    ['Port = The left side of a boat', 'Larboard = The left side of a boat'],
  ],
  'labelled items, without the note among them': [
    list('Draft: the depth of a hull under water.', 'Note: the tide matters here.', 'Beam — width at the widest point'),
    ['Draft = the depth of a hull under water', 'Beam = width at the widest point'],
  ],
  'a list of abbreviations': [
    list('VHF: Very High Frequency', 'LOA: Length Overall'),
    ['VHF = Very High Frequency', 'LOA = Length Overall'],
  ],
  'bold paragraphs of a glossary, and not those after it': [
    '<h2>Glossary</h2><p><b>Source</b> The spring that feeds a river.<h2>Later</h2><p><b>Lunch</b> A meal for the crew.',
    ['Source = The spring that feeds a river'],
  ],
  'headings of a glossary': [
    '<h2>Glossary</h2><h3>Jib</h3><p>A sail before the mast.<h3>Boom</h3><p>A spar along the foot of a sail.',
    ['Jib = A sail before the mast', 'Boom = A spar along the foot of a sail'],
  ],
  'headings with subtitles': [
    '<h2>Sheet: a line that trims a sail</h2><h2>Halyard: a line that hoists a sail</h2><h2>/log — records of the voyage</h2>',
    ['Sheet = a line that trims a sail', 'Halyard = a line that hoists a sail', '/log = records of the voyage'],
  ],
  'the sections of a reference': [
    '<h2>Berth</h2><p>The place of a boat at a quay.<h2>Flag</h2><p>This field contains the state of registry.<h2>Tonnage</h2><p>Volume of the whole hull.',
    ['Berth = The place of a boat at a quay', 'Flag = the state of registry', 'Tonnage = Volume of the whole hull'],
  ],
  'a table of terms': [
    table(
      ['Term', 'Meaning', 'Since'],
      ['Knot', 'One nautical mile an hour', '1600'],
      ['Fathom', 'A depth of six feet', ''],
    ),
    ['Knot = One nautical mile an hour', 'Fathom = A depth of six feet'],
  ],
  'terms that elsewhere label a form or a reference page': [
    list(
      'Source: the spring that feeds a river',
      'Mouth: the place where a river ends',
      'Vitamin D: a nutrient in fish',
    ),
    [
      'Source = the spring that feeds a river',
      'Mouth = the place where a river ends',
      'Vitamin D = a nutrient in fish',
    ],
  ],
  'glosses that start with a noun that can be a verb': [
    list(
      'Log: Records of speed and course.',
      'Brig: Open space for prisoners on a ship.',
      'Berth: Place of a boat at a quay.',
    ),
    [
      'Log = Records of speed and course',
      'Brig = Open space for prisoners on a ship',
      'Berth = Place of a boat at a quay',
    ],
  ],
  'adjective phrases': [
    list('Seaworthy: Suitable for a voyage on the open sea.', 'Derelict: Unable to move under its own power.'),
    ['Seaworthy = Suitable for a voyage on the open sea', 'Derelict = Unable to move under its own power'],
  ],
  'a whole sentence of a glossary, where no noun phrase follows its copula': [
    '<h2>Glossary</h2><dl><dt>Fender<dd>A fender is lowered over the side to protect the hull.</dl>',
    ['Fender = A fender is lowered over the side to protect the hull'],
  ],
  'Chinese glosses after 指, or before a clause': [
    list('干舷：指水面到甲板的距离。', '压载：一种放在船底的重物，可以降低重心。'),
    ['干舷 = 水面到甲板的距离', '压载 = 一种放在船底的重物，可以降低重心'],
  ],
  Japanese: [
    list(
      '竜骨：船底の中央を通る部材。最初に据える。',
      '注意：作業の前に確認してください。',
      '喫水：船体が水に沈む深さのこと。',
    ),
    ['竜骨 = 船底の中央を通る部材', '喫水 = 船体が水に沈む深さのこと'],
  ],
  Chinese: [
    list('龙骨：位于船底中央的纵向构件。', '吃水——船体浸入水中的深度。'),
    ['龙骨 = 位于船底中央的纵向构件', '吃水 = 船体浸入水中的深度'],
  ],
};

for (const [name, [html, expected]] of Object.entries(DEFINITIONS)) {
  test(`reads ${name}`, async (t) => t.deepEqual(await pairs(html), expected));
}

test('reads labelled lines of plain text', async (t) => {
  const text = 'Draft: the depth of a hull under water\nBeam: the width of a hull at its widest point\n';
  t.deepEqual(await pairs(text, 'text'), [
    'Draft = the depth of a hull under water',
    'Beam = the width of a hull at its widest point',
  ]);
});

const LOOKALIKES = {
  notices: list('Note: the depth of the harbour.', 'Example: a boat with two masts.', 'Warning: a wet deck.'),
  metadata: list('Author: a member of the club', 'Skipper: Ann Lee Jones', 'Harbour: Port of Leith'),
  contents: list('Chapter 1: the parts of a boat', 'Chapter 2: the rules of the road'),
  questions: '<dl><dt>What is a keel?<dd>The beam along a hull.<dt>Why reef<dd>A way to shorten sail.</dl>',
  changes: list('1.2.0: a faster route planner', 'Planner: fixed a crash on start', 'Charts: added tide tables'),
  references: list('Lee, A. (2001): a history of small boats', '[Ito99]: a survey of hull shapes'),
  parameters: '<h3>Parameters</h3><dl><dt>speed<dd>The speed of the boat.<dt>heading<dd>The course to steer.</dl>',
  options: list('--fast: the quick route planner', 'maxSpeed: the highest speed allowed', 'plan(x): a route to x'),
  steps: list('Step 1: the raising of the sail', 'Hoist the jib: a job for two people', 'Cleat: tie the line off'),
  orders: list('Anchor: Lower it slowly over the bow.', 'Engine: Inspect fuel lines before each trip.'),
  'sentences about something else': list(
    'Tides: Harbours publish tables every year.',
    'Fog: Ships sound horns at sea.',
  ),
  'counted heads': list('Leg two: a long beat to the island', 'Leg three: a run back to the harbour'),
  'labels that recur': ['tack', 'gybe', 'reef']
    .map((name) => `<h2>${name}</h2><dl><dt>Returns<dd>The new course of the boat.</dl>`)
    .join(''),
  'captions below headings': ['Sails', 'Ropes', 'Flags']
    .map((name) => `<h2>${name}</h2><p>List of the items on board`)
    .join(''),
  pronouns: list('This function: a planner of routes', 'It: the thing that steers'),
  dialogue: list('Ann: we should reef now.', 'Bo: the wind is dropping again.'),
  requirements: '<dl><dt>R-10482<dd>A light on the mast.<dt>Lights<dd>The masthead lamp shows a white light.</dl>',
  'ordinary sections':
    '<h2>Wind</h2><p>The breeze drops at dusk.<h2>Food</h2><p>A cook feeds the crew.<h2>Sleep</h2><p>The watch is short.',
  'Chinese clauses, connectives and labels': list(
    '这种帆是最为轻便的：一种很薄的尼龙帆。',
    '相反：一种更重的帆布。',
    '首先看看小船的特例：没有龙骨的平底船。',
    '工具：修补船帆用的针线。',
  ),
  'Chinese remarks': list('大风：我们的船会停在港里。', '浓雾：船长将推迟出发的时间。'),
  'Japanese remarks': list('強風：出港の前に確認が必要です。', '濃霧：この海域は有名な難所です。'),
  'sections below a title that only holds the word "define"':
    '<h2>1. 自定义航线</h2><h3>1.1. 起点</h3><p>港口外面的第一个浮标。<p>术语 浮标<h4>1.1.1. 终点</h4><p>对岸的一个小码头。',
  'one labelled line': '<p>Sailing: a story of wind and water</p>',
  'a table of data': table(['Boat', 'Owner'], ['Tern', 'a club on the coast'], ['Gull', 'a school of sailing']),
};

for (const [name, html] of Object.entries(LOOKALIKES)) {
  test(`finds no term in ${name}`, async (t) => t.deepEqual(await pairs(html), []));
}

test('in a language without an analyser, only a glossary defines', async (t) => {
  const entries = `<dl><dt>Kiel<dd>Der Balken, der unten am Rumpf eines Schiffes entlangläuft und zuerst gelegt wird.
    <dt>Bug<dd>Der vordere Teil eines Schiffes, der während der Fahrt das Wasser zerteilt.</dl>`;
  const terms = async (html) => (await stated(html)).map(({ definition }) => definition.term.text);
  t.deepEqual([await terms(entries), await terms(`<h2>Glossary</h2>${entries}`)], [[], ['Kiel', 'Bug']]);
});

test('names the blocks that it covers, the source and the alias', async (t) => {
  const text = '<p>Intro.<dl><dt id="cog">Course over ground (COG)<dd>The true path of a boat.</dl>';
  const [found] = await stated(text);
  t.like(found, {
    blockNumber: 1,
    covers: [1, 2],
    definition: { sentence: 'Course over ground (COG): The true path of a boat.' },
  });
  t.is((await extractDefinitions({ text, format: 'html' }).next()).value.alias.text, 'COG');
  t.regex(found.definition.source, /#cog$/);
});

test('spans slice back from any layout', async (t) => {
  const head = fc.constantFrom('Keel', '1. The "jib"', '「竜骨」', '😀 face', 'Big cat (BC)', '', 'Glossary');
  const gloss = fc.constantFrom('A long wooden beam. More.', 'Keel is a 😀 made of oak', '船底の中央を通る部材。', '');
  const line = fc.tuple(head, fc.constantFrom(': ', ' — ', '：'), gloss).map((parts) => parts.join(''));
  const kind = fc.constantFrom('term', 'description', 'item', 'paragraph', 'heading', 'cell');
  let seen = 0;
  const slicesBack = fc.asyncProperty(
    fc.array(fc.record({ kind, text: fc.oneof(head, gloss, line) })),
    async (blocks) =>
      (await structuralDefinitions({ source: 'x', blocks })).every(({ definition: { sentence, term, definition } }) => {
        seen++;
        return [term, definition].every(({ text, start, end }) => text !== '' && sentence.slice(start, end) === text);
      }),
  );
  await fc.assert(slicesBack, { seed: 1, numRuns: 2000 });
  t.true(seen > 20);
});

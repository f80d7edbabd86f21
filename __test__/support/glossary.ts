import { Glossary } from '../../dist/index.js';

/** A definition as extraction yields it, from a sentence with `[term]`, `{definition}`, `<hypernym>` and `«alias»`. */
export function defined(marked, fields = {}) {
  const spans = {};
  const roles = { '[': 'term', '{': 'definition', '<': 'hypernym', '«': 'alias' };
  const closers = { ']': '[', '}': '{', '>': '<', '»': '«' };
  const starts = {};
  let sentence = '';
  for (const character of marked) {
    const opener = closers[character];
    if (character in roles) starts[character] = sentence.length;
    else if (opener) spans[roles[opener]] = span(sentence, starts[opener], sentence.length);
    else sentence += character;
  }
  return { ...spans, sentence, score: 0.9, source: 'boats.txt:1', language: 'en', ...fields };
}

const span = (sentence, start, end) => ({ text: sentence.slice(start, end), start, end });

/** A definition whose parts may hold any character. */
export function stated(term, definition, fields = {}) {
  const sentence = `${term}: ${definition}`;
  const spans = { term: span(sentence, 0, term.length), definition: span(sentence, term.length + 2, sentence.length) };
  return { ...spans, sentence, score: 0.95, source: 'boats.txt:1', language: 'en', ...fields };
}

export const BOATS = [
  defined('A [sail] is {a <sheet> of cloth that drives a boat}.'),
  defined('A [jib] is {a triangular <sail> that is set before the mast}.', { source: 'https://boats.example/rig#jib' }),
  defined('A [keel] is {a <beam> that runs along the bottom of a hull}.', { score: 0.99 }),
  defined('A [keel] is {a flat <barge> that carried coal on rivers}.', { score: 0.8, source: 'coal.txt:7' }),
  defined('A [personal flotation device] («PFD») is {a <vest> that keeps its wearer afloat}.'),
  defined('[竜骨]とは、{船底の中央を縦に通る<部材>}である。', { language: 'ja' }),
];

/** What documents may hold that means something in one of the formats. */
export const HOSTILE_TEXTS = [
  '<script>window.hacked = 1</script><img src=x onerror="window.hacked = 1"> &amp; ]]> </main>',
  '=HYPERLINK("http://localhost/", "sum"), then; more',
  '[link](javascript:alert(1)) *stars* `ticks` _low_ |pipe| ref_ javascript:alert(2) \\',
  '.. raw:: html is a directive, and so on::',
  '# "quoted" """thrice""" \\u0041 a => b',
  '1. numbered like a list item',
  '- dashed like a list item : with classifier',
];

/** Every hostile text as a term, a definition and a source. Terms get there as a user's own rows do. */
export const HOSTILE_ROWS = HOSTILE_TEXTS.map((text, index) => ({
  term: text,
  definition: text,
  variants: [`${text} too`],
  broader: HOSTILE_TEXTS[(index + 1) % HOSTILE_TEXTS.length],
  related: ['keel'],
  translations: { de: text },
  note: text,
  source: index === 0 ? 'javascript:window.hacked=1' : text,
}));

/** A person's rows: one that needs a definition, one not to be used, one with notes and other languages, and namesakes. */
export const TERM_BASE = [
  { term: 'tiller', definition: '', evidence: 'Push the tiller to turn the keel.', source: 'helm/steering gear.md:4' },
  { term: 'prow', definition: 'the front', variants: 'prows', status: 'Do not use: say bow', source: 'hull.md:2' },
  {
    term: 'keel',
    definition: 'the spine',
    translations: { ja: '竜骨', de: 'Kil' },
    German: 'Kiel | Kielbalken',
    Comment: 'Ask the yard.',
    related: 'GPS',
    source: 'hull.md:9',
  },
  { term: 'GPS', definition: '衛星で位置を測る仕組み', language: 'ja' },
  { term: 'GPS', definition: 'a way to fix a position', language: 'en' },
  { term: '海図', definition: 'GPS と使う地図', language: 'ja', related: 'GPS' },
].map((row) => ({ language: 'en', ...row }));

export const HOSTILE_DEFINITIONS = [
  stated('payload', HOSTILE_TEXTS[0], { source: `https://boats.example/"><script>window.hacked = 1</script>` }),
  stated('bell', 'a ring\u0007 with\ttab,\nbreak, half \ud83d a pair and \uffff'),
];

export const glossaryOf = (definitions, options) => Glossary.fromDefinitions(definitions, options);

export const textOf = (glossary, format, options) => [...glossary.format(format, options)].join('');

/** What the glossaries in `fixtures/edits-0.1` were made from. */
export const FORMER_DEFINITIONS = [
  ...BOATS,
  stated('data base', 'a store of charts', { source: '/home/ann/boats/gear/charts.txt:3' }),
  stated('fouling', 'a film of weed 50 μm thick', { source: '/home/ann/boats/hull.txt:9' }),
  ...['shrouds', 'dead-eye', 'Café Latch', 'AIS', 'tie'].map((term) =>
    stated(term, `a fitting, number ${term.length}`),
  ),
  stated('船錨', '使船停泊的器具', { language: 'zh' }),
];

export const parts = (count) => Array.from({ length: count }, (_, at) => stated(`part${at}x`, 'a piece of a boat'));

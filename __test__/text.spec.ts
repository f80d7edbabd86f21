import test from 'ava';
import fc from 'fast-check';
import { tokenizeDocuments } from '../dist/text/batches.js';
import { canonicalLanguage, detectLanguage } from '../dist/text/language.js';
import { sentenceRange, spanOf, tokenizeSentences } from '../dist/text/tokens.js';

const words = (text, language = 'en') => {
  const { tokens } = tokenizeSentences([text], language);
  const table = tokens.words.split('\n');
  return Array.from(tokens.ids, (id) => table[id]);
};

async function sentences(text) {
  const found = [];
  for await (const batches of tokenizeDocuments([{ source: 'text', blocks: [{ kind: 'paragraph', text }] }])) {
    for (const batch of batches) {
      for (const index of batch.texts.keys()) found.push(spanOf(batch, index, ...sentenceRange(batch, index)).text);
    }
  }
  return found;
}

const PIECES = [...' .,\'’-+#()「」。"\n\u200b\u0301\ud800', 'Dr', "n't", 'ab', 'C', '3', '漢', 'ｶﾞ', '𠮷', '😀', 'Ａ'];
const anyText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 200 }),
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 200 }),
);

test('technical terms are one token, and clitics are their own', (t) => {
  t.is(
    words("Dr. Lee's C++, C#, .NET and Node.js don't use --force, snake_case or kebab-case (3,000.5).").join(' '),
    "Dr. Lee 's C++ , C# , .NET and Node.js do n't use --force , snake_case or kebab-case ( 3,000.5 ) .",
  );
});

test('width, quotes and Chinese script are normalised', (t) => {
  t.deepEqual(words('“ＡＰＩ”ｹﾞｰﾄ（１）', 'ja'), words('「API」ゲート(1)', 'ja'));
  t.deepEqual(words('網關是一種服務', 'zh'), [...'网关是一种服务']);
});

for (const expected of [
  ['Dr. Lee lives in the U.S. and likes e.g. tea.', 'She said "Stop."', 'Use a filter.', 'grep is a tool.'],
  ['It moved to the U.S.', 'The rest stayed (for now. Or not) at home.'],
  ['Ask the Dept. of Ice, the Comm. for Snow or a govt. office on Main Blvd. North.', 'Use Linux.', 'grep is there.'],
  ['Ice melts.[3]', 'It is "wet."[4][5, 6]', 'Snow falls.¹²', 'See Lee et al.[7] for more.', 'Use a[1] here.'],
  ['冰会融化。[1]', '雪是白的。'],
  ['彼は「行く。待て。」と言った。', '『猫。犬。』（注。）は本だ！', '次。'],
  ['他说：“走吧。”', '“别急。”是他的口头禅。', '这是第三句？'],
]) {
  test(`splits ${expected[0]}`, async (t) => {
    t.deepEqual(await sentences(expected.join(/[a-z]/.test(expected[0]) ? ' ' : '')), expected);
  });
}

test('tokens slice back to the text, in order, and leave out only space', (t) => {
  const holds = (text) => {
    const { tokens, starts, ends } = tokenizeSentences([text], 'en');
    const spellings = tokens.spellings.split('\n');
    let at = 0;
    for (const [position, id] of tokens.ids.entries()) {
      const isSound = starts[position] >= at && spellings[id] === text.slice(starts[position], ends[position]);
      if (!isSound || !/^[\s\p{Cc}\u200b]*$/u.test(text.slice(at, starts[position]))) return false;
      at = ends[position];
    }
    return /^[\s\p{Cc}\u200b]*$/u.test(text.slice(at)) && tokens.words.split('\n').length === spellings.length;
  };
  t.notThrows(() => fc.assert(fc.property(anyText, holds), { seed: 1, numRuns: 2000 }));
});

test('sentences lose no character', async (t) => {
  const squeezed = (text) => text.replace(/[\s\p{Cc}\u200b]/gu, '');
  const holds = async (text) => squeezed((await sentences(text)).join('')) === squeezed(text);
  await t.notThrowsAsync(fc.assert(fc.asyncProperty(anyText, holds), { seed: 2, numRuns: 500 }));
});

test('a text that outgrows a batch goes on in the next', async (t) => {
  const found = await sentences('One two three four. '.repeat(60_000));
  t.is(found.length, 60_000);
  t.deepEqual(new Set(found), new Set(['One two three four.']));
});

test('a short sentence is not foreign, a gloss does not decide, and a chosen model’s language holds', (t) => {
  for (const text of ['Clearly, sodium equilibrium is vital.', 'Quantum momentum, per se, is a minimum.']) {
    t.is(detectLanguage(text), 'en');
  }
  t.is(detectLanguage('拉面（ラーメン、らーめん）是一种面食。'), 'zh');
  t.is(detectLanguage('カラオケ是一种娱乐。'), 'zh');
  t.is(detectLanguage('和菓子（わがし）'), 'ja');
  t.is(detectLanguage('科学的根拠とは、是非を決める材料である。'), 'ja');
  const dutch = 'Een gletsjer is een massa ijs die zich langzaam door zijn eigen gewicht over het land beweegt.';
  t.deepEqual(
    [undefined, 'en', 'af'].map((model) => detectLanguage(dutch, model)),
    ['nl', 'en', 'af'],
  );
  t.is(detectLanguage('氷河とは氷の塊である。', 'en'), 'ja');
});

test('languages are told apart, and foreign names do not make English foreign', (t) => {
  t.is(detectLanguage('Gottlieb Wilhelm Schneider, German chemist, was born in Wermelskirchen.'), 'en');
  t.is(
    detectLanguage(
      'Der Hund ist ein Haustier, das seit langer Zeit mit den Menschen lebt und sich gut erziehen lässt.',
    ),
    'de',
  );
  t.is(detectLanguage('APIゲートウェイとは、要求を振り分けるサーバーである。'), 'ja');
  t.is(detectLanguage('API 网关是一种服务器。'), 'zh');
});

test('a language may be named with underscores, as a locale is', (t) => {
  t.deepEqual(['EN', 'eng', 'en_GB', 'zh_Hant_TW'].map(canonicalLanguage), ['en', 'en', 'en', 'zh']);
});

import test from 'ava';
import fc from 'fast-check';
import { aliasOf, findAbbreviations } from '../dist/definitions/abbreviations.js';

const pairs = (text) => findAbbreviations(text).map(({ short, long }) => `${short.text} = ${long.text}`);

const CASES = {
  'Changes go to a write-ahead log (WAL) first.': ['WAL = write-ahead log'],
  'The WAL (write-ahead log) grows.': ['WAL = write-ahead log'],
  'Deoxyribonucleic acid, or DNA, coils.': ['DNA = Deoxyribonucleic acid'],
  'DNA, or deoxyribonucleic acid, coils.': ['DNA = deoxyribonucleic acid'],
  'SQL stands for Structured Query Language and is old.': ['SQL = Structured Query Language'],
  'Ask the Food and Drug Administration (the "FDA") first.': ['FDA = Food and Drug Administration'],
  'We use Extensible Markup Language (XML; see below).': ['XML = Extensible Markup Language'],
  'Both messenger RNA (mRNA) and virtual machines (VMs).': ['mRNA = messenger RNA', 'VMs = virtual machines'],
  'これは中央処理装置（CPU）です。': ['CPU = 中央処理装置'],
  'CPU（中央処理装置）は速い。': ['CPU = 中央処理装置'],
  '计算机的中央处理器（英语：Central Processing Unit，缩写：CPU）很快。': ['CPU = 中央处理器'],
  '仮想プライベートネットワーク (VPN) を使う。': ['VPN = 仮想プライベートネットワーク'],
  'メッセージキュー (MQ) に入れる。': ['MQ = メッセージキュー'],
  '音楽プレーヤー (KDE) を使う。': [],
  '描画ソフト (SVG) を使う。': [],
  'PNG (スクリーンショット画像) を開く。': [],
  'They met in Boston (USA) in May.': [],
  'Use TCP or UDP.': [],
  'The server (see the FAQ) restarts.': [],
  'A tree is walked (TW) twice.': [],
};

for (const [text, expected] of Object.entries(CASES)) {
  test(`abbreviations in: ${text}`, (t) => t.deepEqual(pairs(text), expected));
}

test('an alias is the other form of the term, and of no other term', (t) => {
  const sentence = 'A write-ahead log (WAL) is a file.';
  const alias = (text) => {
    const start = sentence.indexOf(text);
    return aliasOf(sentence, { text, start, end: start + text.length })?.text;
  };
  t.deepEqual(['write-ahead log', 'WAL', 'log', 'file'].map(alias), ['WAL', 'write-ahead log', undefined, undefined]);
});

test('spans slice back from any text', (t) => {
  const piece = fc.constantFrom(
    'big ',
    'cat ',
    'BC',
    ' (',
    ')',
    '（',
    '）',
    ', or ',
    '"',
    '装置',
    '😀',
    'İ',
    ' ',
    ', ',
  );
  const pair = fc.constantFrom('big cat (BC)', 'BC (big cat)', '装置（BC）', 'big cat, or BC,');
  let seen = 0;
  const slicesBack = fc.property(fc.array(fc.oneof(piece, piece, pair)), (pieces) => {
    const text = pieces.join('');
    const spans = findAbbreviations(text).flatMap(({ short, long }) => [short, long]);
    seen += spans.length;
    return spans.every((span) => span.text !== '' && text.slice(span.start, span.end) === span.text);
  });
  fc.assert(slicesBack, { seed: 1, numRuns: 500 });
  t.true(seen > 100);
});

/** What the grid of commands reads. None of it is the English encyclopedia, on which speed was tuned. */
import { join } from 'node:path';
import { Corpus, type Document, readDocuments } from 'lexmine';
import { treebankPath } from '../../training/treebanks.ts';
import { type Bench, scaled } from './case.ts';
import {
  countWords,
  englishPages,
  firstWords,
  gzippedLines,
  plainText,
  sample,
  scratchFile,
  scratchFolder,
  sentenceFile,
} from './data.ts';
import { time } from './measure.ts';
import { installed } from './peers.ts';

export const SIZES = ['small', 'large'] as const;
export const KINDS = ['text', 'HTML', 'PDF', 'Chinese'] as const;

/** One column of the grid, at one size. */
export interface Setting {
  readonly bench: Bench;
  readonly data: string;
  readonly size: (typeof SIZES)[number];
  readonly kind: (typeof KINDS)[number];
  readonly language: 'en' | 'zh';
}

/** In Debian's packages: a reference card of three pages, and manuals from the shortest to the longest. */
const CARD = 'doc/octave/refcard-a4.pdf';
const MANUALS = [
  ...['data', 'FAQ', 'lang', 'ints', 'admin', 'intro', 'exts'].map((name) => `R/doc/manual/R-${name}.pdf`),
  'doc/octave/octave.pdf',
];

const [SMALL_WORDS, LARGE_WORDS] = [3000, 1_000_000];

/** A `share` cuts down the large input only. */
function wordsFor({ bench, size }: Setting, share = 1): number {
  return size === 'small' ? SMALL_WORDS : Math.max(SMALL_WORDS, scaled(bench, share * LARGE_WORDS));
}

const nameOf = ({ size, kind }: Setting, name: string): string => `${size}-${kind}-${name}`;

async function files(setting: Setting): Promise<string[]> {
  const { bench, data, size, kind, language } = setting;
  const field = (path: string, name: string): string[] =>
    gzippedLines(join(data, path)).map((line) => JSON.parse(line)[name]);
  const folder = (extension: string, texts: string[]) => [
    scratchFolder(bench, nameOf(setting, 'pages'), extension, texts),
  ];
  if (kind === 'PDF') {
    const names = size === 'small' ? [CARD] : MANUALS.slice(0, scaled(bench, MANUALS.length));
    return names.map((name) => join(installed('manuals'), 'usr/share', name));
  }
  if (kind === 'HTML') {
    const pages = field('sets/web-pages.jsonl.gz', 'html');
    return folder('html', size === 'small' ? pages.slice(0, 3) : sample(pages, bench.scale));
  }
  const pages = kind === 'text' ? englishPages(data) : field('zh/articles.jsonl.gz', 'text');
  return folder('txt', await firstWords(pages, wordsFor(setting), language));
}

export interface Documents {
  readonly paths: readonly string[];
  readonly documents: readonly Document[];
  /** What `readDocuments` took. */
  readonly seconds: number;
  readonly words: number;
  readonly corpus: Corpus;
  /** Its best terms, which serve as seeds and as a list to tag. */
  readonly terms: readonly string[];
}

export async function documentsFor(setting: Setting): Promise<Documents> {
  const { language } = setting;
  const paths = await files(setting);
  const documents: Document[] = [];
  const { seconds } = await time(async () => {
    for await (const document of readDocuments(paths, { language })) documents.push(document);
  }, 1);
  const corpus = await Corpus.from(documents, { language });
  const terms = (await corpus.terms({ top: 1000 })).map(({ term }) => term);
  return { paths, documents, seconds, words: countWords(documents.map(plainText), language), corpus, terms };
}

/** A file for a command that reads no documents. */
export interface Records {
  readonly path: string;
  readonly words: number;
}

export async function sentencesFor(setting: Setting, share = 1): Promise<Records & { sentences: string[] }> {
  const { bench, data, language } = setting;
  const all = gzippedLines(join(data, language, 'web-sentences.txt.gz'));
  const sentences = await firstWords(all, wordsFor(setting, share), language);
  const path = sentenceFile(bench, nameOf(setting, `sentences-${share}.jsonl`), sentences);
  return { path, sentences, words: countWords(sentences, language) };
}

/** The first rows of some JSON Lines, whose `text` holds a `share` of the usual number of words. */
export async function rowsFor(setting: Setting, file: string, share: number): Promise<Records> {
  const { bench, data, language } = setting;
  const lines = gzippedLines(join(data, language, `${file}.gz`));
  function* texts(): Iterable<string> {
    for (const line of lines) yield JSON.parse(line).text;
  }
  const taken = await firstWords(texts(), wordsFor(setting, share), language);
  const path = scratchFile(bench, nameOf(setting, file), lines.slice(0, taken.length).join('\n'));
  return { path, words: countWords(taken, language) };
}

/** Part of a treebank's development split, or at the large size all of it. */
export function treebankFor(setting: Setting): Records {
  const { bench, data, size, language } = setting;
  const all = gzippedLines(treebankPath(data, language, 'dev')).filter((line) => /^\d+\t/.test(line));
  const sentences = all.join('\n').split(/\n(?=1\t)/);
  const taken = sample(sentences, size === 'small' ? 0.1 : bench.scale);
  const path = scratchFile(bench, nameOf(setting, 'treebank.conllu'), `${taken.join('\n\n')}\n\n`);
  return { path, words: taken.join('\n').split('\n').length };
}

/** The public data sets, cut down to the scale of a run. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { type Document, readDocuments } from 'lexmine';
import type { Bench } from './case.ts';

export function gzippedLines(path: string): string[] {
  return gunzipSync(readFileSync(path)).toString().split('\n').filter(Boolean);
}

/** Writes a file in the run's folder, and returns its path. */
export function scratchFile({ scratch }: Bench, name: string, content: string | NodeJS.ArrayBufferView): string {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Writes each text as a file of a new folder, and returns the folder. */
export function scratchFolder(bench: Bench, name: string, extension: string, texts: readonly string[]): string {
  for (const [at, text] of texts.entries()) scratchFile(bench, `${name}/${at}.${extension}`, text);
  return join(bench.scratch, name);
}

/** Writes the input of `lexmine score`. */
export function sentenceFile(bench: Bench, name: string, sentences: readonly string[]): string {
  return scratchFile(bench, name, sentences.map((text) => `${JSON.stringify({ text })}\n`).join(''));
}

/** About `share` of some items, evenly spread. */
export function sample<T>(items: readonly T[], share: number): T[] {
  return items.filter((_, at) => Math.floor(at * share) > Math.floor((at - 1) * share));
}

const CHINESE = new Intl.Segmenter('zh', { granularity: 'word' });

/** Words as `wc` counts them, or ICU in Chinese, which is the same for every side of a race. */
export function countWords(texts: readonly string[], language = 'en'): number {
  const inRun = (run: string): number => [...CHINESE.segment(run)].filter(({ isWordLike }) => isWordLike).length;
  return texts.reduce((sum, text) => {
    const runs = text.match(/\S+/g) ?? [];
    return sum + (language === 'zh' ? runs.reduce((words, run) => words + inRun(run), 0) : runs.length);
  }, 0);
}

/** The first texts that hold `words` words between them, or all if they hold fewer. */
export async function firstWords(
  texts: Iterable<string> | AsyncIterable<string>,
  words: number,
  language = 'en',
): Promise<string[]> {
  const taken: string[] = [];
  let left = words;
  for await (const text of texts) {
    taken.push(text);
    left -= countWords([text], language);
    if (left <= 0) break;
  }
  return taken;
}

export function plainText({ blocks }: Document): string {
  return blocks.map(({ text }) => text).join('\n\n');
}

/** The pages of the glossary suites' English textbooks, manuals and legal texts. */
export async function* englishPages(data: string): AsyncIterable<string> {
  const suites = readdirSync(join(data, 'glossaries'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const suite of suites.map(({ name }) => join(data, 'glossaries', name)).sort()) {
    if (JSON.parse(readFileSync(join(suite, 'suite.json'), 'utf8')).language !== 'en') continue;
    for await (const page of readDocuments(join(suite, 'corpus.jsonl.gz'))) yield plainText(page);
  }
}

export interface Encyclopedia {
  /** Gzipped JSON Lines. */
  readonly path: string;
  readonly articles: readonly string[];
  readonly words: number;
}

export function encyclopedia(bench: Bench, data: string): Encyclopedia {
  const whole = join(data, 'sets/encyclopedia.jsonl.gz');
  const lines = sample(gzippedLines(whole), bench.scale);
  const path = bench.scale < 1 ? scratchFile(bench, 'encyclopedia.jsonl.gz', gzipSync(lines.join('\n'))) : whole;
  const articles = lines.map((line): string => JSON.parse(line).text);
  return { path, articles, words: countWords(articles) };
}

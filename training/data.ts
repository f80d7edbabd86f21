/** The public data sets that the shipped definition models learn from. See docs/quality/data.md for the folder's layout. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { articleSentences, bareTitle } from '../dist/definitions/training/articles.js';
import { type LabelledSentence, readLabelledSentences } from '../dist/index.js';
import { findPhrase } from '../dist/text/phrases.js';
import { sentencesOf } from '../dist/text/tokens.js';

interface Article {
  readonly id?: string;
  readonly title: string;
  readonly text: string;
  readonly source?: string;
  /** English leads: the length of the first sentence, and later sentences that mention the title. */
  readonly first?: number;
  readonly later?: string[];
}

/** An article's first sentence, and later ones. */
export interface Lead extends Article {
  readonly definition: LabelledSentence;
  readonly others: LabelledSentence[];
}

const TRAINING = fileURLToPath(new URL('.', import.meta.url));
const OPEN_SOURCE = /^(?:stackexchange|reddit|leipzig-|oanc-|tanaka|wikinews|moztw)/;

export function lines(path: string): string[] {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').filter(Boolean);
}

export const splitSentences = (line: string): string[] =>
  Array.from(sentencesOf(line), (offsets) => line.slice(offsets[0], offsets.at(-1)));

/** At most `count` items, evenly spaced. */
export function spread<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)]);
}

export const articlesIn = (path: string): Article[] => lines(path).map((line) => JSON.parse(line));

export function leads(data: string, language: string): Lead[] {
  const sentence = (title: string, text: string, isDefinition: boolean): LabelledSentence[] => {
    const term = findPhrase(bareTitle(title), text, language);
    return term ? [{ text, isDefinition, terms: [term], presumed: true }] : [];
  };
  return articlesIn(join(data, language, 'wikipedia-leads.jsonl.gz')).flatMap((article) => {
    const { title, text, first, later } = article;
    const blocks = text.split('\n').map((line) => ({ kind: 'paragraph' as const, text: line }));
    const [definition, ...others] = later
      ? [sentence(title, text.slice(0, first), true)[0], ...later.flatMap((text) => sentence(title, text, false))]
      : articleSentences({ source: title, title, blocks }, language, true);
    return definition ? [{ ...article, definition, others }] : [];
  });
}

/** Web sentences: those under an open licence, or with `all` every one, which only the paper's tables may use. */
export function webSentences(data: string, language: string, all = false): string[] {
  const sources = lines(join(data, language, 'web-sentences.source.txt.gz'));
  return lines(join(data, language, 'web-sentences.txt.gz')).filter(
    (_, line) => all || OPEN_SOURCE.test(sources[line]),
  );
}

/** Those that share text with WCL are left out. */
export function wholeArticles(data: string, language: string): Article[] {
  const excluded = new Set(lines(join(data, 'sets', 'wcl-overlap.txt')));
  const path =
    language === 'en' ? join(data, 'sets', 'encyclopedia.jsonl.gz') : join(data, language, 'articles.jsonl.gz');
  return articlesIn(path).filter(({ id }) => !excluded.has(id ?? ''));
}

/** The sentences of those articles, by article. */
export function articleTexts(data: string, language: string): string[][] {
  const isProse = (line: string): boolean => !line.includes('\t');
  return wholeArticles(data, language).map(({ text }) =>
    text
      .split('\n')
      .filter(isProse)
      .flatMap((line) => splitSentences(line.replace(/^\* /, ''))),
  );
}

export async function writtenSentences(language: string): Promise<LabelledSentence[]> {
  const files = readdirSync(join(TRAINING, language)).filter((name) => name.endsWith('.txt'));
  return (await Promise.all(files.sort().map((name) => readLabelledSentences(join(TRAINING, language, name))))).flat();
}

/** A sentence whose label may be "maybe". */
export interface Judged extends LabelledSentence {
  readonly isDoubtful?: boolean;
}

/** Those of `texts` that have labels in training/. */
export function labelledSentences(language: string, texts: Iterable<string>): Judged[] {
  const rows = lines(join(TRAINING, language, 'public.labels')).map((line) => line.split(' '));
  const labels = new Map(rows.map(([key, ...label]) => [key, label]));
  return [...new Set(texts)].flatMap((text) => {
    const [verdict, ...marks] = labels.get(createHash('sha256').update(text).digest('hex').slice(0, 12)) ?? [];
    const terms = marks.map((mark) => {
      const [start, end, from, to] = mark.split(',').map(Number);
      return { start, end, definition: to ? { start: from, end: to } : undefined };
    });
    return verdict ? [{ text, isDefinition: verdict !== 'no', terms, isDoubtful: verdict === 'maybe' }] : [];
  });
}

/** The name and the folder of each suite of a kind. */
export const suitesIn = (data: string, kind: string): [string, string][] =>
  readdirSync(join(data, kind), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }): [string, string] => [name, join(data, kind, name)])
    .sort();

/** The public data sets, cut down to the scale of a run. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Bench } from './case.ts';

export function gzippedLines(path: string): string[] {
  return gunzipSync(readFileSync(path)).toString().split('\n').filter(Boolean);
}

/** About `share` of some items, evenly spread. */
export function sample<T>(items: readonly T[], share: number): T[] {
  return items.filter((_, at) => Math.floor(at * share) > Math.floor((at - 1) * share));
}

/** Words as `wc` counts them, which is the same for every side of a race. */
export function countWords(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + (text.match(/\S+/g)?.length ?? 0), 0);
}

export interface Encyclopedia {
  /** Gzipped JSON Lines. */
  readonly path: string;
  readonly articles: readonly string[];
  readonly words: number;
}

export function encyclopedia({ scale, scratch }: Bench, data: string): Encyclopedia {
  const whole = join(data, 'sets/encyclopedia.jsonl.gz');
  const lines = sample(gzippedLines(whole), scale);
  const path = scale < 1 ? join(scratch, 'encyclopedia.jsonl.gz') : whole;
  if (scale < 1) writeFileSync(path, gzipSync(lines.join('\n')));
  const articles = lines.map((line): string => JSON.parse(line).text);
  return { path, articles, words: countWords(articles) };
}

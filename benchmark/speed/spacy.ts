import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from './case.ts';
import { runPeer } from './peers.ts';

/** Has spaCy tag and parse some texts, one process a core. Loading the model is left off its clock. */
export function parseWithSpacy(
  { scratch }: Bench,
  model: string,
  texts: readonly string[],
): { seconds: number; words: number } {
  const file = join(scratch, 'texts.json');
  writeFileSync(file, JSON.stringify(texts));
  return runPeer('spacy', 'parse.py', [model, file]);
}

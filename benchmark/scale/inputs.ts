/** The large inputs, as JSON Lines in `.cache/scale/`. Each is made once. */
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { leads, sentences } from './recombine.ts';

export const FOLDER = fileURLToPath(new URL('../../.cache/scale', import.meta.url));

interface Row {
  readonly title?: string;
  readonly text: string;
}

const SENTENCES_A_PAGE = 20;
const WRITE_SIZE = 1 << 20;

function* paragraphs(data: string): Generator<Row> {
  const source = sentences(data);
  while (true) yield { text: Array.from({ length: SENTENCES_A_PAGE }, () => source.next().value).join('\n\n') };
}

/** A definition and then other sentences, like a short article. */
function* pages(data: string): Generator<Row> {
  const rest = paragraphs(data);
  for (const { title, text } of leads(data)) yield { title, text: `${text}\n\n${rest.next().value.text}` };
}

function* singleSentences(data: string): Generator<Row> {
  for (const text of sentences(data)) yield { text };
}

const KINDS = { leads, background: paragraphs, pages, sentences: singleSentences };

/** How much a row adds to a file's size. */
const UNITS = {
  sentences: ({ text }: Row): number => text.split('\n\n').length,
  words: ({ text }: Row): number => text.split(/\s+/).length,
  bytes: (_row: Row, line: string): number => Buffer.byteLength(line),
};

/** The path of a file of some kind and size. A smaller one is the start of a larger. */
export function input(data: string, kind: keyof typeof KINDS, size: number, unit: keyof typeof UNITS): string {
  const path = join(FOLDER, `${kind}-${size}-${unit}.jsonl`);
  if (existsSync(path)) return path;
  console.error(`making ${path}`);
  mkdirSync(FOLDER, { recursive: true });
  const file = openSync(`${path}.tmp`, 'w');
  let [made, pending] = [0, ''];
  for (const row of KINDS[kind](data)) {
    const line = `${JSON.stringify(row)}\n`;
    made += UNITS[unit](row, line);
    pending += line;
    if (pending.length < WRITE_SIZE && made < size) continue;
    writeFileSync(file, pending);
    pending = '';
    if (made >= size) break;
  }
  closeSync(file);
  renameSync(`${path}.tmp`, path);
  return path;
}

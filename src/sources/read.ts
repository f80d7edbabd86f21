import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import type { Block, Document } from '../text/document.js';
import type { ReadOptions, Sources } from './types.js';

/** The lines of a file, or of standard input for `-`, decoded and decompressed, some thousands at a time. */
export async function* readLines(path: string, _options: ReadOptions = {}): AsyncGenerator<string[]> {
  const bytes = path === '-' ? process.stdin : createReadStream(path);
  let lines: string[] = [];
  for await (const line of createInterface({ input: path.endsWith('.gz') ? bytes.pipe(createGunzip()) : bytes })) {
    if (lines.push(line) < 256) continue;
    yield lines;
    lines = [];
  }
  yield lines;
}

function textDocument(source: string, text: string, title?: string): Document {
  let group = 0;
  const blocks = text.split('\n').flatMap((line): Block[] => {
    if (line.startsWith('* ')) return [{ kind: 'item', text: line.slice(2), group }];
    group++;
    return line.trim() ? [{ kind: 'paragraph', text: line }] : [];
  });
  return { source, title, blocks };
}

/** Streams the documents of any sources, in order. */
export async function* readDocuments(sources: Sources, options: ReadOptions = {}): AsyncGenerator<Document> {
  const many = typeof sources !== 'string' && (Symbol.iterator in sources || Symbol.asyncIterator in sources);
  for await (const source of many ? sources : [sources]) {
    if (typeof source !== 'string') {
      yield 'blocks' in source ? source : textDocument(source.source ?? 'text', source.text);
      continue;
    }
    for await (const lines of readLines(source, options)) {
      if (!source.includes('.jsonl')) yield textDocument(source, lines.join('\n'));
      else for (const row of lines.map((line) => JSON.parse(line))) yield textDocument(source, row.text, row.title);
    }
  }
}

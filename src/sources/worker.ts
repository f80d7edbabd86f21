/** What a worker thread runs. */
import type { ErrorCode } from '../runtime/errors.js';
import type { Block, Document } from '../text/document.js';
import { parse } from './parse.js';
import { problemAt } from './problems.js';
import type { Content, Raw } from './raw.js';

/** Blocks and marks in a part: few enough for the main thread to take in between two turns of its event loop. */
const PART_SIZE = 8192;

/** A document with its blocks as arrays in JSON, which is read faster than a structured clone; or its failure. */
export type Outcome = (Omit<Document & Content, 'blocks'> & { parts: string[] }) | { code: ErrorCode; message: string };

export default async function parseAll(raws: readonly Raw[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const raw of raws) {
    try {
      const { blocks, ...facts } = await parse(raw);
      outcomes.push({ ...facts, parts: partsOf(blocks) });
    } catch (error) {
      const { code, message } = problemAt(raw.source, error);
      outcomes.push({ code, message });
    }
  }
  return outcomes;
}

function partsOf(blocks: readonly Block[]): string[] {
  const parts: string[] = [];
  let [start, size] = [0, 0];
  for (let end = 1; end <= blocks.length; end++) {
    size += 1 + (blocks[end - 1].marks?.length ?? 0);
    if (size < PART_SIZE && end < blocks.length) continue;
    parts.push(JSON.stringify(blocks.slice(start, end)));
    [start, size] = [end, 0];
  }
  return parts;
}

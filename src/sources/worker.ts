/** What a worker thread runs. */
import type { ErrorCode } from '../runtime/errors.js';
import { parse } from './parse.js';
import { problemAt } from './problems.js';
import type { Raw } from './raw.js';

/** Blocks in a part: few enough for the main thread to take in between two turns of its event loop. */
const PART_BLOCKS = 4096;

/** A document with its blocks as arrays in JSON, which is read faster than a structured clone; or its failure. */
export type Outcome = { title?: string; parts: string[] } | { code: ErrorCode; message: string };

export default async function parseAll(raws: readonly Raw[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const raw of raws) {
    try {
      const { title, blocks } = await parse(raw);
      const parts: string[] = [];
      for (let at = 0; at < blocks.length; at += PART_BLOCKS)
        parts.push(JSON.stringify(blocks.slice(at, at + PART_BLOCKS)));
      outcomes.push({ title, parts });
    } catch (error) {
      const { code, message } = problemAt(raw.source, error);
      outcomes.push({ code, message });
    }
  }
  return outcomes;
}

/** Reads the files that hold queries, seeds and earlier answers. */

import { Readable } from 'node:stream';
import { groupBy } from '../runtime/collections.js';
import { LexmineError } from '../runtime/errors.js';
import { gather } from '../runtime/pipeline.js';
import { nameOf } from '../sources/bytes.js';
import { allRows, jsonLines } from '../sources/containers/json.js';
import { readLines, readRecords } from '../sources/lines.js';
import { readTermList } from '../sources/term-lists/read.js';
import { type ReadOptions, reportProblem } from '../sources/types.js';
import type { Ranking } from './evaluate.js';
import { checkQuery, type Query } from './query.js';

/** The queries of a JSON Lines file, or of standard input for `-`. A row that is no query is a problem for `onProblem`. */
export async function readQueries(path: string, options: ReadOptions = {}): Promise<Query[]> {
  const queries: Query[] = [];
  for await (const rows of readRecords(path, options)) {
    for (const { value, line } of rows.filter((row) => row.value !== undefined)) {
      try {
        checkQuery(value);
        queries.push(value);
      } catch (cause) {
        const message = `${nameOf(path)}:${line}: ${(cause as Error).message}`;
        reportProblem(options, new LexmineError('INVALID_INPUT', message, { cause }));
      }
    }
  }
  if (queries.length > 0) return queries;
  throw new LexmineError('INVALID_INPUT', `${nameOf(path)} holds no query; write one {"seeds": [...]} a line`);
}

/**
 * The terms of any list that `readTermList` reads, as the seeds of one query for each label. Terms without a label join
 * the first. An empty list gives no query.
 */
export async function readSeeds(path: string, options: ReadOptions = {}): Promise<Query[]> {
  const terms = await readTermList(path, options);
  const first = terms.find(({ label }) => label)?.label;
  const classes = groupBy(terms, ({ label = first }) => label);
  return Array.from(classes, ([label, own]) => ({ ...(label && { label }), seeds: own.map(({ term }) => term) }));
}

const isTerm = (value: unknown): value is { readonly term: string } => typeof Object(value).term === 'string';
const isText = (value: unknown): value is string => typeof value === 'string';

/**
 * What `lexmine expand` wrote, for `evaluateExpansion`. In JSON Lines each whole answer is a ranking with its seeds, and
 * the single members together are one without. Any other list of terms is one ranking. Standard input must be JSON Lines.
 */
export async function readRankings(path: string, options: ReadOptions = {}): Promise<Ranking[]> {
  const text = (await gather(readLines(path, options))).flat().join('\n');
  if (path !== '-' && !text.trimStart().startsWith('{')) return [{ members: await readTermList(path, options) }];
  const [rankings, single]: [Ranking[], string[]] = [[], []];
  for (const { line, value } of await allRows(jsonLines(Readable.from([text]), nameOf(path), options))) {
    const { seeds = [], members } = Object(value);
    const isAnswer = Array.isArray(members) && members.every((member) => isText(member) || isTerm(member));
    if (isAnswer && Array.isArray(seeds) && seeds.every(isText)) rankings.push({ seeds, members });
    else if (isTerm(value)) single.push(value.term);
    else if (value !== undefined) {
      const cause = 'a result needs a "term", or lists of "seeds" and "members"';
      throw new LexmineError('INVALID_INPUT', `${nameOf(path)}:${line}: ${cause}`);
    }
  }
  return single.length > 0 ? [...rankings, { members: single }] : rankings;
}

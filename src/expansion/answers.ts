/** Answers queries on an index. */
import { Handle } from '../corpus/handle.js';
import { LexmineError } from '../runtime/errors.js';
import { runJob } from '../runtime/job.js';
import { shipped, wordVectors } from '../runtime/models.js';
import { type Native, native } from '../runtime/native.js';
import { mapAhead, portions } from '../runtime/pipeline.js';
import { toTerm } from '../terms/term.js';
import {
  checkOptions,
  checkQuery,
  type ExpandOptions,
  type Expansion,
  type ExpansionSignal,
  type Member,
  type Query,
} from './query.js';
import { rivalSeeds, withoutContested } from './rivals.js';

/** Results cross from the core in portions, so that the event loop is never held for long. */
const QUERIES_PER_CALL = 8;
/** A reason of less weight is not shown. */
const LEAST_WEIGHT = 0.05;

/** A query with the call's options folded in. */
type Asked = Query & Required<Pick<Query, 'not' | 'skip'>> & { readonly rivals: readonly string[] };

export async function expandAll(
  handle: Handle,
  queries: readonly Query[],
  options: ExpandOptions,
): Promise<Expansion[]> {
  checkOptions(options);
  if (!Array.isArray(queries)) throw new LexmineError('INVALID_ARGUMENT', 'queries must be a list of { seeds }');
  queries.forEach(checkQuery);
  const { method = 'default', onProgress, ...rest } = options;
  const asked = queries.map(
    (query): Asked => ({
      ...query,
      not: [...(query.not ?? []), ...(options.not ?? [])],
      skip: [...(query.skip ?? []), ...(options.skip ?? [])],
      top: query.top ?? options.top,
      rivals: rivalSeeds(query, queries),
    }),
  );
  if (method !== 'default' && (options.explain || asked.some(({ not }) => not.length > 0))) {
    const cause = "the paper's methods take no counter-examples and give no reasons";
    throw new LexmineError('INVALID_ARGUMENT', `${cause}; use the default method`);
  }
  // A class with rivals may lose members to them, and so asks for more.
  const widened = asked.map((it) => (it.top && it.rivals.length > 0 ? { ...it, top: Handle.count(2 * it.top) } : it));
  const answer = (some: Asked[]): Promise<Expansion[]> =>
    method === 'default' ? byRanker(handle, some, rest) : byPaper(handle, some[0], method === 'paper', rest);
  const expansions: Expansion[] = [];
  for await (const some of mapAhead(portions(widened, method === 'default' ? QUERIES_PER_CALL : 1), answer, 2)) {
    expansions.push(...some);
    onProgress?.({ stage: 'expanding', done: expansions.length, total: asked.length, unit: 'queries' });
  }
  return withoutContested(expansions).map((it, at) => ({ ...it, members: it.members.slice(0, asked[at].top) }));
}

/** Whether any seed of an answered query was found. */
export function hasSeeds({ seeds, missing }: Expansion): boolean {
  const lacking = new Set(missing.map(({ term }) => term));
  return seeds.some((seed) => !lacking.has(seed));
}

async function byRanker(handle: Handle, queries: readonly Asked[], options: ExpandOptions): Promise<Expansion[]> {
  const requests = queries.map(({ seeds, not, rivals, skip, top }) => ({
    seeds: handle.normalize('seeds', seeds),
    not: handle.normalize('not', [...not, ...rivals]),
    skip: handle.normalize('skip', skip),
    top: top && Handle.count(top),
    minScore: options.minScore,
    evidence: Handle.count(options.evidence ?? 2),
    omit: [...(options.omit ?? [])],
    explain: Boolean(options.explain),
  }));
  const [ranker, vectors] = await modelsOf(options);
  const answers = await runJob(options, (job) => handle.index.expand(job, ranker, vectors, requests));
  return answers.map((answer, at) => toExpansion(queries[at], answer, Boolean(options.explain)));
}

function modelsOf({ ranker, signal }: ExpandOptions): Promise<[Native.ExpansionRanker, Native.WordVectors]> {
  return Promise.all([
    ranker === undefined
      ? shipped('expansion.ranker', native.loadExpansionRanker)
      : runJob({ signal }, (job) => native.loadExpansionRanker(job, ranker)),
    wordVectors(),
  ]);
}

function toExpansion({ id, label, seeds, not }: Asked, answer: Native.Expansion, isExplained: boolean): Expansion {
  const given = [...seeds, ...not].map((term, at) => ({ given: term, ...answer.readings[at] }));
  const ofKind = (wanted: Native.ExampleReading['kind']) => given.filter(({ kind }) => kind === wanted);
  const toMember = ({ term, reasons }: Native.Member): Member => {
    if (!isExplained) return toTerm(term);
    const weighty = reasons.filter(({ weight }) => Math.abs(weight) >= LEAST_WEIGHT);
    const round = ({ signal, weight }: Native.Reason) => ({
      signal: signal as ExpansionSignal,
      weight: +weight.toFixed(2),
    });
    return { ...toTerm(term), reasons: weighty.map(round) };
  };
  return {
    ...(id !== undefined && { id }),
    ...(label !== undefined && { label }),
    seeds,
    ...(answer.name && { name: answer.name }),
    members: answer.members.map(toMember),
    unlisted: Math.round(answer.unlisted),
    readings: given.flatMap(({ given: seed, kind, term }) =>
      term ? [{ seed, term: term.term, variants: term.variants, isLonger: kind === 'within' }] : [],
    ),
    missing: ofKind('missing').map(({ given: term, suggestions }) => ({ term, suggestions })),
    conflicts: ofKind('seed').map(({ given: term }) => term),
  };
}

async function byPaper(handle: Handle, query: Asked, filter: boolean, options: ExpandOptions): Promise<Expansion[]> {
  const { evidence = 2, minScore = 0, signal, threads } = options;
  // A query for no members only looks the seeds up.
  const [checked] = await byRanker(handle, [{ ...query, top: 0 }], options);
  const lacking = new Set(checked.missing.map(({ term }) => term));
  const seeds = query.seeds.filter((seed) => !lacking.has(seed));
  if (seeds.length === 0) return [checked];
  const { expandByPaper } = await import('./paper/expand.js');
  const retrieve = (some: readonly string[], limit: number) => handle.retrieve(some, limit, options);
  const leftOut = new Set([...seeds, ...query.skip].map((term) => handle.fold(term)));
  const found = (await expandByPaper(retrieve, seeds, { filter, signal, threads }))
    .filter(({ term, score }) => score >= minScore && !leftOut.has(handle.fold(term)))
    .slice(0, query.top);
  const counts = await handle.counts(
    found.map(({ term }) => term),
    options,
  );
  const members = found.map(({ term, score, variants, evidence: passages }, at) => ({
    term,
    score,
    variants,
    evidence: passages.slice(0, evidence),
    ...counts[at],
  }));
  return [{ ...checked, members }];
}

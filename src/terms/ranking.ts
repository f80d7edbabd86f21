/** A corpus's terminology. */
import { Handle } from '../corpus/handle.js';
import { requireCount, requireScore } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { termRanker, wordVectors } from '../runtime/models.js';
import { mapAhead } from '../runtime/pipeline.js';
import { type Term, toTerm } from './term.js';

/** Options of `Corpus.terms` and `extractTerms`. */
export interface TermsOptions extends JobOptions {
  /** The most terms to list; `Infinity` for the whole vocabulary. */
  readonly top?: number;
  /** The least score to list. Without it or `top`, the list ends where terms stop being likely. */
  readonly minScore?: number;
  /** The most passages of evidence for each term; 1 by default. */
  readonly evidence?: number;
}

const TERMS_PER_CALL = 1024;
/** The default list ends at this score, but not before this many terms. */
const LIKELY = 0.25;
const LEAST_LISTED = 25;

/** The terms, best first, a portion at a time. */
export async function* rankedTerms({ index }: Handle, options: TermsOptions): AsyncGenerator<Term[]> {
  const { top, minScore, evidence = 1 } = options;
  if (top !== undefined && top !== Number.POSITIVE_INFINITY) requireCount('top', top);
  const passages = Handle.count(requireCount('evidence', evidence, 0));
  const least = requireScore('minScore', minScore ?? (top === undefined ? LIKELY : 0));
  const [ranker, vectors] = await Promise.all([termRanker(), wordVectors()]);
  const { numbers, scores } = await runJob(options, (job) => index.rankTerms(job, ranker, vectors));
  const likely = scores.findLastIndex((score) => score >= least) + 1;
  const count = Math.min(
    top ?? scores.length,
    minScore === undefined ? Math.max(likely, LEAST_LISTED) : likely,
    scores.length,
  );
  const starts = Array.from({ length: Math.ceil(count / TERMS_PER_CALL) }, (_, portion) => portion * TERMS_PER_CALL);
  const { signal, threads } = options;
  yield* mapAhead(starts, async (start) => {
    const some = numbers.subarray(start, Math.min(count, start + TERMS_PER_CALL));
    const terms = await runJob({ signal, threads }, (job) => index.terms(job, some, passages));
    return terms.map((term, at) => toTerm({ ...term, score: scores[start + at] }));
  });
}

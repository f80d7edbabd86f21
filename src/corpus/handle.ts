import { requireCount } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import type { Native } from '../runtime/native.js';
import { gather } from '../runtime/pipeline.js';
import { SEGMENTED_LANGUAGES } from '../syntax/shipped.js';
import { checkTerms, foldTerm, normalizeTerm } from '../terms/fold.js';
import type { TermCounts } from '../terms/term.js';
import type { Document } from '../text/document.js';
import { indexedDocuments } from './indexing.js';

/** The core's index, with what every call on it needs. */
export class Handle {
  readonly index: Native.Index;
  readonly #language: string;

  constructor(index: Native.Index, languages: readonly string[]) {
    this.index = index;
    // Only Chinese is folded to simplified script, so where the corpus has Japanese too, the commoner one decides.
    this.#language = languages.find((code) => SEGMENTED_LANGUAGES.includes(code)) ?? 'en';
  }

  /** Caps a count, so that it fits the core's 32 bits. */
  static count(count: number): number {
    return Math.min(count, 2 ** 31);
  }

  /** A caller's terms as the core takes them. Errors call them `name`. */
  normalize(name: string, terms: readonly string[]): string[] {
    checkTerms(name, terms);
    return terms.map((term) => normalizeTerm(term, this.#language));
  }

  /** The key that a term shares with its variants in this corpus's language. */
  fold(term: string): string {
    return foldTerm(term, this.#language);
  }

  async retrieve(seeds: readonly string[], limit: number, options: JobOptions): Promise<Document[]> {
    const [terms, most] = [this.normalize('seeds', seeds), Handle.count(requireCount('limit', limit))];
    const numbers = await runJob(options, (job) => this.index.search(job, terms, most));
    return gather(indexedDocuments(this.index, numbers, options));
  }

  async counts(terms: readonly string[], options: JobOptions): Promise<TermCounts[]> {
    const normalized = this.normalize('terms', terms);
    const counts = await runJob(options, (job) => this.index.counts(job, normalized));
    return terms.map((_, at) => ({ frequency: counts[2 * at], documents: counts[2 * at + 1] }));
  }
}

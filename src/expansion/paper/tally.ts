import type { Evidence, Term, TermCounts } from '../../terms/term.js';
import { locate } from '../../text/document.js';
import type { Expressions } from './expressions.js';
import { sentenceOf, textOf } from './passages.js';
import type { Sighting } from './run.js';

/** A term that `expandByPaper` found. */
export interface Candidate extends Omit<Term, keyof TermCounts> {
  /** The wrappers that captured it. Each matches it in the documents' text, as group 1. Candidates share these objects. */
  readonly wrappers: readonly RegExp[];
}

const MAX_EVIDENCE = 5;
/** Of a candidate's sightings in one run, this many of the best give its spellings and evidence. */
const MAX_SIGHTINGS = 20;

/** What the runs say of one candidate. */
export class Tally {
  #total = 0;
  #runs = 0;
  readonly #spellings = new Map<string, number>();
  /** By text. */
  readonly #evidence = new Map<string, Evidence>();
  readonly #wrappers = new Set<string>();
  readonly #expressions: Expressions;

  constructor(expressions: Expressions) {
    this.#expressions = expressions;
  }

  /** The mean over the runs that listed it. */
  get score(): number {
    return this.#total / this.#runs;
  }

  /** Records that some runs each gave it this score. */
  add(score: number, runs: number, sightings: readonly Sighting[]): void {
    this.#total += score * runs;
    this.#runs += runs;
    for (const sighting of sightings) this.#wrappers.add(this.#expressions.add(sighting));
    for (const sighting of sightings.toSorted((a, b) => a.ratio - b.ratio).slice(0, MAX_SIGHTINGS)) {
      const [spelling, sentence] = [textOf(sighting), sentenceOf(sighting)];
      // A capital that opens a sentence is poor evidence of how a term is spelled.
      this.#spellings.set(spelling, (this.#spellings.get(spelling) ?? 0) + (sighting.from === sentence.from ? 0.1 : 1));
      if (this.#evidence.size === MAX_EVIDENCE) continue;
      const [text, { document, block }] = [textOf(sentence), sentence.origin];
      if (!this.#evidence.has(text)) this.#evidence.set(text, { source: locate(document.source, block), text });
    }
  }

  /** Its score is a share of the best one. */
  toCandidate(best: number): Candidate {
    const [term, ...variants] = [...this.#spellings].sort(([, a], [, b]) => b - a).map(([spelling]) => spelling);
    const wrappers = Array.from(this.#wrappers, (key) => this.#expressions.get(key));
    return { term, score: this.score / best, variants, evidence: [...this.#evidence.values()], wrappers };
  }
}

/** Word-level PPMD in plain TypeScript: the oracle of the core's tests, and the yardstick of its speed. */
import type { PackedSequences } from 'lexmine';

/** A run of tokens that has occurred. */
class Node {
  /** How often it occurred. */
  count = 0;
  /** How often a token followed it. */
  total = 0;
  /** Made when the first token follows, since most runs are leaves. */
  children: Map<number, Node> | undefined;
}

/** The counts of a model, and the contexts of the next token. */
class Coder {
  readonly #order: number;
  readonly #literalBits: number;
  /** By length, from the root up. Only the first `#depth` hold. */
  readonly #contexts: Node[] = [new Node()];
  #depth = 1;

  constructor(order: number, literalBits: number) {
    this.#order = order;
    this.#literalBits = literalBits;
  }

  /** The code length of `ids[start..end]`. With `learn`, each token is counted once it is coded. */
  code(ids: Uint32Array, start: number, end: number, learn: boolean): number {
    let bits = 0;
    this.#depth = 1;
    for (let at = start; at < end; at++) bits += this.#codeToken(ids[at], learn);
    return bits;
  }

  #codeToken(token: number, learn: boolean): number {
    const contexts = this.#contexts;
    let probability = 1;
    let coded = false;
    let depth = 1;
    for (let length = this.#depth - 1; length >= 0; length--) {
      const context = contexts[length];
      let run = context.children?.get(token);
      if (!coded && context.children) {
        probability *= (run ? run.count - 0.5 : context.children.size / 2) / context.total;
        coded = run !== undefined;
      }
      if (learn) {
        if (!run) {
          run = new Node();
          context.children ??= new Map();
          context.children.set(token, run);
        }
        run.count++;
        context.total++;
      }
      if (run && length < this.#order) {
        contexts[length + 1] = run;
        depth = Math.max(depth, length + 2);
      }
    }
    this.#depth = depth;
    return (coded ? 0 : this.#literalBits) - Math.log2(probability);
  }
}

export class BaselinePpm {
  readonly #trained: Coder;
  readonly #blank: () => Coder;

  constructor(training: PackedSequences, order: number, literalBits: number) {
    this.#blank = () => new Coder(order, literalBits);
    this.#trained = this.#blank();
    measureEach(training, (ids, start, end) => this.#trained.code(ids, start, end, true));
  }

  codeLengths(sequences: PackedSequences): Float64Array {
    return measureEach(sequences, (ids, start, end) => this.#trained.code(ids, start, end, false));
  }

  compressionRatios(sequences: PackedSequences): Float64Array {
    return measureEach(sequences, (ids, start, end) =>
      start === end ? 1 : this.#trained.code(ids, start, end, false) / this.#blank().code(ids, start, end, true),
    );
  }
}

function measureEach(
  { ids, ends }: PackedSequences,
  measure: (ids: Uint32Array, start: number, end: number) => number,
): Float64Array {
  const results = new Float64Array(ends.length);
  for (let index = 0; index < ends.length; index++) {
    results[index] = measure(ids, index === 0 ? 0 : ends[index - 1], ends[index]);
  }
  return results;
}

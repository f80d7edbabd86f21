import { isUint8Array } from 'node:util/types';
import { LexmineError } from '../runtime/errors.js';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import { type IdLists, upload } from './id-lists.js';

/** Options of `LinearSvm.train`. */
export interface SvmOptions extends JobOptions {
  /** The weight of the loss against the regulariser; 1 by default. Smaller values train faster. */
  readonly c?: number;
  /** How far from the optimum training may stop, as liblinear's `-e`; 0.1 by default. */
  readonly tolerance?: number;
}

/** A linear SVM with the squared hinge loss, over rows that list the features they have. */
export class LinearSvm {
  /** Each feature's weight. */
  readonly weights: Readonly<Float32Array>;
  /** The margin of an empty row. */
  readonly bias: number;
  /** The primal objective that training reached. */
  readonly objective: number;
  readonly #model: Native.SvmModel;

  private constructor(model: Native.SvmModel) {
    this.#model = model;
    this.weights = model.weights();
    this.bias = model.bias;
    this.objective = model.objective;
  }

  /** Trains on rows and their labels: 1 or `true` for a positive example, 0 or `false` for a negative one. */
  static async train(
    rows: IdLists,
    labels: Uint8Array | readonly (boolean | number)[],
    options: SvmOptions = {},
  ): Promise<LinearSvm> {
    const { c = 1, tolerance = 0.1 } = options;
    const isLabel = (label: unknown): boolean => typeof label === 'boolean' || label === 0 || label === 1;
    if (!isUint8Array(labels) && !(Array.isArray(labels) && labels.every(isLabel))) {
      throw new LexmineError('INVALID_ARGUMENT', 'labels must be a list of true and false, or of 1 and 0');
    }
    const [bytes, lists] = [new Uint8Array(labels as ArrayLike<number>), await upload(rows, options)];
    return new LinearSvm(
      await runJob(options, (job) => native.trainSvm(job, lists, bytes, Number(c), Number(tolerance))),
    );
  }

  /** Each row's margin: positive for the positive class. */
  async margins(rows: IdLists, options: JobOptions = {}): Promise<Float32Array> {
    const lists = await upload(rows, options);
    return runJob(options, (job) => this.#model.margins(job, lists));
  }
}

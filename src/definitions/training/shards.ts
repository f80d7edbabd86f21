/** The steps of mining on many machines. Each reads files of lines, or `-`, and yields text for the next. */
import { setImmediate } from 'node:timers/promises';
import type { PatternThreshold } from '../../building-blocks/mining/kinds.js';
import { LexmineError, requireCount } from '../../runtime/errors.js';
import { type JobOptions, runJob } from '../../runtime/job.js';
import { type Native, native } from '../../runtime/native.js';
import { nameOf } from '../../sources/bytes.js';
import { readLines } from '../../sources/lines.js';
import { parseTrainingData, type TrainingData } from './set.js';
import { fitting, patternSettings, type TrainingOptions } from './settings.js';
import { draftOf } from './train.js';

/** Options of `maskSentences` and `trainFromPatterns`, which must be given the same. */
export type MaskingOptions = Omit<TrainingOptions, 'kinds' | 'thresholds' | 'tune'>;

/** Options of `countShard`. */
export interface ShardOptions extends JobOptions {
  /** Files with the patterns selected so far. The first kind that they lack is counted. */
  readonly patterns?: readonly string[];
  /** How many parts to deal the counts into, so that each can be summed on another machine; 1 by default. */
  readonly parts?: number;
}

/** Options of `selectPatterns`. The threshold defaults to the paper's for the kind and the language. */
export interface SelectionOptions extends JobOptions, Partial<PatternThreshold> {}

interface LineSink {
  add(job: Native.Job, lines: string): Promise<void>;
}

/** Sentences that are written out in one turn of the event loop: a few milliseconds. */
const BATCH = 1024;

async function fill<Sink extends LineSink>(sink: Sink, paths: readonly string[], options: JobOptions): Promise<Sink> {
  for (const path of paths) {
    for await (const lines of readLines(path, options)) {
      await runJob(options, (job) => sink.add(job, lines.join('\n'))).catch((error: unknown) => {
        if (!(error instanceof LexmineError)) throw error;
        throw new LexmineError(error.code, `${nameOf(path)}: ${error.message}`);
      });
    }
  }
  return sink;
}

async function* drain(take: () => string | null, { signal }: JobOptions): AsyncGenerator<string> {
  for (let text = take(); text; text = take()) {
    yield text.endsWith('\n') ? text : `${text}\n`;
    await setImmediate();
    signal?.throwIfAborted();
  }
}

/** The two sets that training mines, a masked and parsed sentence a line. The lines may be split into shards in any way. */
export async function* maskSentences(data: TrainingData, options: MaskingOptions = {}): AsyncGenerator<string> {
  const { set, analyser } = await parseTrainingData(data, options);
  const draft = await draftOf(set, options);
  const sentences = await runJob(options, (job) => native.maskSentences(job, draft));
  let done = 0;
  yield* drain(() => {
    done += BATCH;
    return sentences.lines(done - BATCH, done, analyser.language);
  }, options);
}

/** Counts every candidate of one kind in some masked sentences. A line starts with the number of its part and a tab. */
export async function* countShard(paths: readonly string[], options: ShardOptions = {}): AsyncGenerator<string> {
  const parts = Math.min(requireCount('parts', options.parts ?? 1), 0xffffffff);
  const selection = await fill(new native.PatternSelection(), options.patterns ?? [], options);
  const shard = await fill(new native.SentenceShard(), paths, options);
  const { maxNgram } = patternSettings('en', {});
  const lines = await runJob(options, (job) => shard.count(job, selection, maxNgram, parts));
  yield* drain(() => lines.take(), options);
}

/** Adds up one or more parts, each from every shard, and keeps the patterns that pass the threshold. */
export async function* selectPatterns(
  paths: readonly string[],
  options: SelectionOptions = {},
): AsyncGenerator<string> {
  const settingsFor = (language: string): Native.PatternSettings =>
    patternSettings(language, { thresholds: { ngram: options, subsequence: options, subtree: options } });
  // A wrong option should not wait for the counts to be read.
  const fallback = settingsFor('en');
  const sum = await fill(new native.CountSum(), paths, options);
  const language = sum.language();
  const lines = await runJob(options, (job) => sum.select(job, language === null ? fallback : settingsFor(language)));
  yield* drain(() => lines.take(), options);
}

/** Trains on the data that were masked, with the selected patterns in place of mining, and saves the model as `out`. */
export async function trainFromPatterns(
  data: TrainingData,
  patterns: readonly string[],
  out: string,
  options: MaskingOptions = {},
): Promise<void> {
  const selection = await fill(new native.PatternSelection(), patterns, options);
  const draft = await draftOf((await parseTrainingData(data, options)).set, options);
  const known = await runJob(options, (job) => selection.patternsFor(job, draft));
  const model = await runJob(options, (job) => draft.fit(job, known, fitting(options)));
  await runJob(options, (job) => model.save(job, out));
}

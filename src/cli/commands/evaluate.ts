import type { Command } from 'commander';
import {
  Corpus,
  evaluateDefinitions,
  evaluateExpansion,
  type ReadOptions,
  readLabelledSentences,
  readRankings,
  readTerms,
} from '../../index.js';
import { type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { collect, formatOption, withCommonOptions, withExamples, withSourceOptions, wrongCall } from '../options.js';
import { openOutput } from '../output.js';
import { run } from '../run.js';
import { SCORE_FORMATS } from '../scores.js';

interface Flags extends ModelFlags {
  readonly gold?: string;
  readonly labelled?: string;
  readonly results?: string;
  readonly corpus?: string[];
  readonly format?: string;
}

/** The deepest rank that is measured. */
const DEPTH = 100;

async function scores(seeds: string[], flags: Flags, options: ReadOptions): Promise<object> {
  const { gold, labelled, results, corpus } = flags;
  if (labelled !== undefined && gold === undefined) {
    return evaluateDefinitions(await readLabelledSentences(labelled, options), await modelOptions(flags, options));
  }
  if (gold === undefined || labelled !== undefined || (results === undefined && !(corpus && seeds.length > 0))) {
    wrongCall('give --labelled FILE, or else --gold FILE with seeds and --corpus, or with --results');
  }
  const members = await readTerms(gold, options);
  const rankings =
    results === undefined
      ? [await (await Corpus.from(corpus ?? [], options)).expand(seeds, { ...options, top: DEPTH })]
      : (await readRankings(results, options)).map((ranking) => ({ seeds, ...ranking }));
  const { cutoffs } = evaluateExpansion(rankings, members, { language: options.language });
  return Object.fromEntries([
    ...cutoffs.map(({ k, precision }) => [`P@${k}`, precision]),
    ...cutoffs.map(({ k, meanAveragePrecision }) => [`MAP@${k}`, meanAveragePrecision]),
  ]);
}

export function register(program: Command): void {
  const command = program
    .command('evaluate')
    .description('score set expansion against your own list, or a definition model against your own sentences')
    .argument('[seed...]', 'the seeds to expand, or that --results came from')
    .option('--gold <file>', 'the members of the class, one a line, with other names after tabs')
    .option('-c, --corpus <source>', 'the text or saved index to expand in; may be repeated', collect)
    .option('--results <file>', 'score this output of expand instead: JSON Lines or a list')
    .option('--labelled <file>', 'sentences with a "text" and a "label" of 1 or 0, as JSON Lines or CSV')
    .addOption(formatOption(SCORE_FORMATS))
    .action((seeds: string[], flags: Flags) =>
      run(flags, async (options) => {
        const inputs = [flags.gold, flags.labelled, flags.results, flags.model, flags.corpus].flatMap((it) => it ?? []);
        const write = await openOutput(flags, SCORE_FORMATS, inputs);
        await write(await scores(seeds, flags, options));
      }),
    );
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(
    command,
    'evaluate Ohio Texas Utah --gold states.txt --corpus articles/',
    'evaluate --labelled sentences.csv',
  );
}

import { type Command, InvalidArgumentError } from 'commander';
import { languageOf } from '../../definitions/labelled.js';
import {
  Analyser,
  crossValidate,
  DefinitionModel,
  LexmineError,
  PATTERN_KINDS,
  type PatternKind,
  type PatternThreshold,
  type ReadOptions,
  readLabelledSentences,
  type TrainingOptions,
} from '../../index.js';
import {
  type CommonFlags,
  collect,
  formatOption,
  parseCount,
  withCommonOptions,
  withExamples,
  withSourceOptions,
} from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run } from '../run.js';
import { formatScores } from '../scores.js';

interface Flags extends CommonFlags, Partial<Record<PatternKind, Partial<PatternThreshold>>> {
  readonly definitions?: string[];
  readonly background?: string[];
  readonly labelled?: string[];
  readonly model?: string;
  readonly analyser?: string;
  readonly kinds?: PatternKind[];
  readonly tune?: boolean;
  readonly paper?: boolean;
  readonly crossValidate?: number | true;
  readonly format: string;
}

function parseThreshold(value: string): Partial<PatternThreshold> {
  const [support, growth, ...rest] = value.split(',').map((part) => (part.trim() === '' ? undefined : Number(part)));
  if (rest.length > 0 || [support, growth].some(Number.isNaN))
    throw new InvalidArgumentError('Give two numbers, as in 5e-5,2.');
  return { support, growth };
}

function wrongCall(message: string): never {
  throw new LexmineError('INVALID_ARGUMENT', message);
}

async function train(flags: Flags, reading: ReadOptions): Promise<void> {
  const { definitions, background, labelled = [], model, analyser, kinds, tune, paper, out } = flags;
  if (!definitions && labelled.length === 0)
    wrongCall('give --definitions to train a model, or --labelled to adapt one');
  if (model !== undefined && (definitions || background))
    wrongCall('--model is adapted with --labelled sentences alone');
  if (!flags.crossValidate && (out === undefined || out === '-')) wrongCall('name the model file with --out');
  await checkOutput(
    out,
    [definitions, background, labelled, model, analyser].flatMap((paths) => paths ?? []),
  );
  const sentences = (await Promise.all(labelled.map((path) => readLabelledSentences(path, reading)))).flat();
  const thresholds = { ngram: flags.ngram, subsequence: flags.subsequence, subtree: flags.subtree };
  const options: TrainingOptions = {
    ...reading,
    kinds,
    thresholds,
    tune,
    paper,
    analyser: analyser === undefined ? undefined : await Analyser.load(analyser, reading),
  };
  const data = { definitions, background, sentences };
  if (flags.crossValidate) {
    const folds = flags.crossValidate === true ? undefined : flags.crossValidate;
    return writeOutput(out, [formatScores(await crossValidate(data, { ...options, folds }), flags.format)]);
  }
  const base = async (): Promise<DefinitionModel> =>
    DefinitionModel.load(model ?? flags.lang ?? languageOf(sentences), reading);
  const adapts = !definitions && !background && !analyser;
  const trained = await (adapts ? (await base()).adapt(sentences, reading) : DefinitionModel.train(data, options));
  await trained.save(out as string, reading);
}

export function register(program: Command): void {
  const command = program
    .command('train')
    .description('train a definition model, or adapt one with your own labelled sentences')
    .option(
      '--definitions <source>',
      'articles whose first sentences define their titles, such as a Wikipedia dump',
      collect,
    )
    .option('--background <source>', "ordinary text (default: the articles' later sentences)", collect)
    .option('--labelled <file>', 'labelled sentences; alone, they adapt the shipped model or --model', collect)
    .option('--model <file>', 'the model to adapt')
    .option('--analyser <file>', 'from lexmine train-analyser, for a language other than en, ja and zh')
    .option('--paper', "use the paper's method alone: every noun phrase, judged by patterns only")
    .option('--kinds <list>', `the kinds of pattern (default: ${PATTERN_KINDS})`, (list) => list.split(/[\s,]+/));
  for (const kind of PATTERN_KINDS)
    command.option(
      `--${kind} <support,growth>`,
      `thresholds of ${kind} patterns (default: the paper's)`,
      parseThreshold,
    );
  command
    .option('--tune', 'tune the thresholds on a tenth of the sentences')
    .option(
      '--cross-validate [folds]',
      'print scores over 10 folds, or as many as given, and save no model',
      parseCount,
    )
    .addOption(formatOption(['table', 'jsonl']))
    .action((flags: Flags) => run(flags, (options) => train(flags, options)));
  withSourceOptions(withCommonOptions(command, 'the model file to write'));
  withExamples(
    command,
    'train --definitions enwiki-pages-articles.xml.bz2 --out wiki.model',
    'train --labelled ours.csv --out ours.model',
  );
}

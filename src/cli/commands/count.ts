import { type Command, InvalidArgumentError } from 'commander';
import {
  countShard,
  maskSentences,
  type SelectionOptions,
  type ShardOptions,
  selectPatterns,
  trainFromPatterns,
} from '../../index.js';
import {
  type CommonFlags,
  collect,
  parseCount,
  threadsOption,
  withCommonOptions,
  withExamples,
  withSourceOptions,
  wrongCall,
} from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run } from '../run.js';
import { type TrainingFlags, trainingInputs } from '../training-inputs.js';

interface DataFlags extends TrainingFlags {
  readonly patterns: string[];
}

function parseNumber(value: string): number {
  if (value.trim() === '' || Number.isNaN(Number(value))) throw new InvalidArgumentError('Give a number.');
  return Number(value);
}

/** A step that reads what `lexmine train` reads. */
function dataStep(count: Command, name: string, out?: string): Command {
  const command = count
    .command(name)
    .requiredOption('--definitions <source>', 'as for lexmine train', collect)
    .option('--background <source>', 'as for lexmine train', collect)
    .option('--labelled <file>', 'as for lexmine train', collect)
    .option('--analyser <file>', 'as for lexmine train')
    .option('--paper', 'as for lexmine train');
  return withSourceOptions(withCommonOptions(command, out));
}

/** A step from lines to lines. */
function lineStep(count: Command, name: string, step: typeof countShard | typeof selectPatterns): Command {
  return count
    .command(name)
    .argument('[file...]', 'the lines to read; - for standard input', ['-'])
    .option('-o, --out <file>', 'write to this file, not to standard output')
    .addOption(threadsOption())
    .action((files: string[], flags: CommonFlags & ShardOptions & SelectionOptions) =>
      run(flags, async (options) => {
        await checkOutput(flags.out, [...files, ...(flags.patterns ?? [])]);
        await writeOutput(flags.out, step(files, { ...flags, ...options }));
      }),
    );
}

export function register(program: Command): void {
  const count = program.command('count').description('mine the patterns for training in shards, on many machines');
  const mask = dataStep(count, 'mask')
    .description('write the masked sentences that training mines, one a line')
    .action((flags: DataFlags) =>
      run(flags, async (reading) =>
        writeOutput(flags.out, maskSentences(...(await trainingInputs(flags, [], reading)))),
      ),
    );
  const shard = lineStep(count, 'shard', countShard)
    .description('count the next kind of pattern in some of those lines, with no threshold')
    .option('--patterns <file>', 'the patterns selected so far (default: none, so n-grams are counted)', collect)
    .option('--parts <n>', 'deal the counts into n parts; each line starts with its part and a tab', parseCount);
  const select = lineStep(count, 'select', selectPatterns)
    .description("add up whole parts of every shard's counts, then apply the threshold")
    .option('--support <share>', "the least share of one set that holds a pattern (default: the paper's)", parseNumber)
    .option('--growth <ratio>', "the least ratio to its share of the other set (default: the paper's)", parseNumber);
  const train = dataStep(count, 'train', 'the model file to write')
    .description('train on the data that were masked, with the selected patterns')
    .requiredOption('--patterns <file>', 'the selected patterns', collect)
    .action((flags: DataFlags) =>
      run(flags, async (reading) => {
        const { out = '-', patterns } = flags;
        if (out === '-') wrongCall('name the model file with --out');
        const [data, options] = await trainingInputs(flags, patterns, reading);
        await trainFromPatterns(data, patterns, out, options);
      }),
    );

  const examples = new Map([
    [mask, 'count mask --definitions leads.jsonl --out masked.txt'],
    [shard, 'count shard masked-00.txt --out counts-00.txt'],
    [select, 'count select counts-*.txt --out ngrams.txt'],
    [train, 'count train --definitions leads.jsonl --patterns ngrams.txt --out wiki.model'],
  ]);
  for (const [command, example] of examples) withExamples(command, example);
  withExamples(count, ...examples.values());
}

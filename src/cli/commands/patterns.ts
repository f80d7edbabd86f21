import { type Command, Option } from 'commander';
import { type LearnedPattern, PATTERN_KINDS, type PatternKind } from '../../index.js';
import { loadModel } from '../model-options.js';
import { type CommonFlags, formatOption, parseCount, withCommonOptions, withExamples } from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run } from '../run.js';
import { table } from '../table.js';

interface Flags extends CommonFlags {
  readonly model?: string;
  readonly kind?: PatternKind;
  readonly top: number;
  readonly format: 'table' | 'jsonl';
}

function row({ kind, pattern, definitionSupport, otherSupport, growth, weight }: LearnedPattern): string[] {
  const support = Math.max(definitionSupport, otherSupport).toExponential(1);
  return [weight.toFixed(3).padStart(6), support, Number.isFinite(growth) ? growth.toFixed(1) : '∞', kind, pattern];
}

export function register(program: Command): void {
  const command = program
    .command('patterns')
    .description('show what a model learned, weightiest first; a positive weight speaks for a definition')
    .option('--model <file>', 'a model from lexmine train (default: the shipped one of --lang, or English)')
    .addOption(new Option('--kind <kind>', 'show only this kind').choices(PATTERN_KINDS))
    .option('--top <n>', 'how many to show', parseCount, 50)
    .addOption(formatOption(['table', 'jsonl']))
    .action((flags: Flags) =>
      run(flags, async (options) => {
        await checkOutput(flags.out, flags.model === undefined ? [] : [flags.model]);
        const patterns = (await loadModel(flags.model, flags.lang ?? 'en', options)).patterns(flags);
        const lines =
          flags.format === 'jsonl'
            ? patterns.map((pattern) => `${JSON.stringify(pattern)}\n`)
            : [table([['weight', 'support', 'growth', 'kind', 'pattern'], ...patterns.map(row)])];
        await writeOutput(flags.out, lines);
      }),
    );
  withExamples(withCommonOptions(command), 'patterns --kind subtree --top 20', 'patterns --lang ja');
}

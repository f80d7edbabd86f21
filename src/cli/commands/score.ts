import type { Command } from 'commander';
import { type ModelOptions, scoreRecords } from '../../index.js';
import { type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { formatOption, withCommonOptions, withExamples, withSourceOptions } from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run } from '../run.js';

async function* lines(file: string, options: ModelOptions): AsyncGenerator<string> {
  for await (const results of scoreRecords(file, options))
    yield results.map((result) => `${JSON.stringify(result)}\n`).join('');
}

export function register(program: Command): void {
  const command = program
    .command('score')
    .description('judge sentences: JSON Lines in, one result a line out, in order')
    .argument('[file]', 'rows of {"text"}, optionally with the "start" and "end" of the term to judge', '-')
    .addOption(formatOption(['jsonl']))
    .action((file: string, flags: ModelFlags) =>
      run(flags, async (options) => {
        await checkOutput(flags.out, [file, flags.model ?? []].flat());
        await writeOutput(flags.out, lines(file, await modelOptions(flags, options)));
      }),
    );
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(command, 'score sentences.jsonl --out scores.jsonl');
}

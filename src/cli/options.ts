/** Options that several commands share. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { LexmineError } from '../runtime/errors.js';

/** What `withCommonOptions` and `withSourceOptions` parse. */
export interface CommonFlags {
  readonly out?: string;
  readonly lang?: string;
  readonly threads?: number;
  readonly field?: string;
  readonly offline?: boolean;
  readonly cache?: string | false;
}

export function wrongCall(message: string): never {
  throw new LexmineError('INVALID_ARGUMENT', message);
}

export function requireOneStdin(inputs: readonly string[]): void {
  if (inputs.filter((input) => input === '-').length > 1) wrongCall('only one input can be standard input (-)');
}

export function parseCount(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number of at least 1.');
  return Number(value);
}

export function parseScore(value: string): number {
  if (!/^(?:[01]|0?\.\d+|1\.0+)$/.test(value))
    throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.4.');
  return Number(value);
}

/** Gathers an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** `--format`. `chooseFormat` supplies the default. */
export function formatOption(formats: object, purpose?: string): Option {
  const names = Object.keys(formats);
  const description = purpose ?? `how to write the results (default: by --out's extension, else ${names[0]})`;
  return new Option('-f, --format <format>', description).choices(names);
}

export function threadsOption(): Option {
  return new Option('--threads <n>', 'the most threads to compute on (default: every core)').argParser(parseCount);
}

export function withCommonOptions(command: Command, out = 'write to this file, not to standard output'): Command {
  return command
    .option('-o, --out <file>', out)
    .option('--lang <code>', 'the language of the text, such as en, ja or zh (default: detected)')
    .addOption(threadsOption());
}

/** For commands that read sources. */
export function withSourceOptions(command: Command): Command {
  return command
    .option('--field <name>', 'the field or column that holds the text in JSON Lines, CSV and TSV')
    .option('--offline', 'take web pages from the cache alone')
    .option('--cache <folder>', 'where web pages are kept (default: among your caches)')
    .option('--no-cache', 'fetch web pages anew, and keep none');
}

export function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  lexmine ${example}`).join('\n')}`);
}

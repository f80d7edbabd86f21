import type { Command } from 'commander';
import { csvLines } from '../../formats/csv.js';
import { type Definition, extractDefinitions } from '../../index.js';
import { type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { formatOption, withCommonOptions, withExamples, withSourceOptions } from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run, tell } from '../run.js';
import { pad, printable } from '../table.js';

interface Flags extends ModelFlags {
  readonly format: keyof typeof FORMATS;
}

/** Results stream, so the table cannot wait to measure its terms. */
const TERM_COLUMNS = 26;
const CSV_HEADER = ['term', 'definition', 'sentence', 'score', 'source'];

/** Each gives the text of one result, with the header before the first. */
const FORMATS = {
  table({ term, definition, score, source }: Definition, isFirst: boolean): string {
    const header = isFirst ? `${pad('term', TERM_COLUMNS)}  score  definition\n` : '';
    return `${header}${pad(printable(term.text), TERM_COLUMNS)}  ${score.toFixed(2)}   ${printable(`${definition.text}  (${source})`)}\n`;
  },
  jsonl: (definition: Definition): string => `${JSON.stringify(definition)}\n`,
  csv({ term, definition, sentence, score, source }: Definition, isFirst: boolean): string {
    return [...csvLines([CSV_HEADER, [term.text, definition.text, sentence, score, source]])]
      .slice(isFirst ? 0 : 1)
      .join('');
  },
};

async function* lines(definitions: AsyncIterable<Definition>, { format, broad }: Flags): AsyncGenerator<string> {
  let count = 0;
  for await (const definition of definitions) yield FORMATS[format](definition, count++ === 0);
  if (count === 0 && format === 'csv') yield* csvLines([CSV_HEADER]);
  if (count === 0 && format === 'table') tell(`found no definitions${broad ? '' : '; --broad finds more'}`);
}

export function register(program: Command): void {
  const command = program
    .command('define')
    .description('find the sentences that define terms')
    .argument('<source...>', 'files, folders, globs or URLs; - for standard input')
    .addOption(formatOption(Object.keys(FORMATS)))
    .action((sources: string[], flags: Flags) =>
      run(flags, async (options) => {
        await checkOutput(flags.out, [...sources, flags.model ?? []].flat());
        await writeOutput(flags.out, lines(extractDefinitions(sources, await modelOptions(flags, options)), flags));
      }),
    );
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(command, 'define manual.pdf', 'define docs/ --broad --format jsonl --out definitions.jsonl');
}

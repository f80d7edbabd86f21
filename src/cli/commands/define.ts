import type { Command } from 'commander';
import { csvFormat } from '../../formats/csv.js';
import type { Items } from '../../formats/format.js';
import { jsonLinesFormat } from '../../formats/jsonl.js';
import { type Definition, extractDefinitions } from '../../index.js';
import { formalOption, type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { formatOption, withCommonOptions, withExamples, withSourceOptions } from '../options.js';
import { chooseFormat, type OutputFlags, openOutput } from '../output.js';
import { run, tell } from '../run.js';
import { streamedTable, tableFormat, unlessEmpty } from '../table.js';

type Flags = ModelFlags & OutputFlags<keyof typeof FORMATS>;

const COLUMNS = { header: ['term', 'score', 'definition'], widths: [26, 5] };

const table = (definitions: Items<Definition>): AsyncGenerator<string> =>
  streamedTable(definitions, COLUMNS, (it) => [
    [it.term.text, it.score.toFixed(2), `${it.definition.text}  (${it.source})`],
  ]);

const FORMATS = {
  table: tableFormat(COLUMNS.header, table),
  jsonl: jsonLinesFormat<Definition>('term', 'definition', 'sentence', 'score', 'source'),
  csv: csvFormat<Definition>({
    term: (it) => it.term.text,
    definition: (it) => it.definition.text,
    sentence: (it) => it.sentence,
    score: (it) => it.score,
    source: (it) => it.source,
  }),
};

function explainEmpty(flags: Flags): void {
  if (chooseFormat(flags, FORMATS) !== 'table') return;
  tell(`found no definitions${flags.broad || flags.formal ? '' : '; --broad finds more'}`);
}

export function register(program: Command): void {
  const command = program
    .command('define')
    .description('find the sentences that define terms')
    .argument('<source...>', 'files, folders, globs or URLs; - for standard input')
    .addOption(formalOption())
    .addOption(formatOption(FORMATS))
    .action((sources: string[], flags: Flags) =>
      run(flags, async (options) => {
        const write = await openOutput(flags, FORMATS, [...sources, flags.model ?? []].flat());
        const definitions = extractDefinitions(sources, await modelOptions(flags, options));
        await write(unlessEmpty(definitions, () => explainEmpty(flags)));
      }),
    );
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(
    command,
    'define manual.pdf',
    'define contract.docx --formal',
    'define docs/ --broad --out definitions.jsonl',
  );
}

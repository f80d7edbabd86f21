import { statSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import {
  GLOSSARY_FORMATS,
  GLOSSARY_ORDERS,
  Glossary,
  type GlossaryFormat,
  type GlossaryOptions,
  type ReadOptions,
  readDefinitions,
} from '../../index.js';
import { isEarlierGlossary } from '../earlier-output.js';
import { type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { collect, parseCount, withCommonOptions, withExamples, withSourceOptions, wrongCall } from '../options.js';
import { checkOutput, writeOutput } from '../output.js';
import { run, tell } from '../run.js';
import { pad, printable } from '../table.js';

type Format = GlossaryFormat | 'table';

interface Flags extends ModelFlags, Pick<GlossaryOptions, 'top' | 'order' | 'not'> {
  readonly format?: Format;
  readonly seed?: string[];
  readonly definitions?: string[];
  readonly edits?: string[];
  readonly fresh?: boolean;
  readonly title?: string;
}

const EXTENSIONS: Readonly<Record<Format, readonly string[]>> = {
  table: ['.txt'],
  jsonl: ['.jsonl', '.ndjson'],
  csv: ['.csv'],
  markdown: ['.md', '.markdown'],
  sphinx: ['.rst'],
  tbx: ['.tbx', '.xml'],
  skos: ['.ttl'],
  anki: ['.anki'],
  solr: ['.solr'],
  html: ['.html', '.htm'],
};
const FORMATS: readonly Format[] = ['table', ...GLOSSARY_FORMATS];
const MAX_TERM_COLUMNS = 32;

const isEditable = (format?: Format): boolean => format === 'csv' || format === 'jsonl';

function formatNamedBy(out: string): Format | undefined {
  if (/synonyms\.txt$/i.test(basename(out))) return 'solr';
  return FORMATS.find((format) => EXTENSIONS[format].includes(extname(out).toLowerCase()));
}

function formatOf({ format, out = '-' }: Flags): Format {
  const chosen = format ?? (extname(out) === '' ? 'table' : formatNamedBy(out));
  if (!chosen) wrongCall(`${out}: no format has this extension; choose one with --format`);
  return chosen;
}

/** The files whose edits are kept: the one about to be replaced, then those that were asked for. */
function editedFiles({ out = '-', edits = [], fresh }: Flags, format: Format): string[] {
  const stats = out === '-' || fresh ? undefined : statSync(out, { throwIfNoEntry: false });
  if (!stats?.isFile() || edits.some((path) => resolve(path) === resolve(out) && isEditable(format))) return edits;
  if (isEditable(format)) return [out, ...edits];
  if (!isEditable(formatNamedBy(out))) return edits;
  wrongCall(`${out} may hold edits, which ${format} cannot keep; write to another file`);
}

function* table({ entries }: Glossary): Generator<string> {
  const width = entries.reduce((most, { term }) => Math.min(MAX_TERM_COLUMNS, Math.max(most, term.length)), 4);
  const line = (term: string, text: string): string =>
    `${`${pad(printable(term), width)}  ${printable(text)}`.trimEnd()}\n`;
  if (entries.length > 0) yield line('term', 'definition');
  for (const { term, definition, senses, source } of entries) {
    yield line(term, definition && source ? `${definition}  (${source})` : definition);
    for (const sense of senses) yield line('', `also: ${sense.definition}`);
  }
}

async function build(sources: string[], flags: Flags, edits: string[], reading: ReadOptions): Promise<Glossary> {
  const { definitions, seed: seeds, not, top, order } = flags;
  const options = { ...(await modelOptions(flags, reading)), top, order, edits };
  if (definitions) return Glossary.fromDefinitions(readDefinitions(definitions, reading), options);
  return Glossary.from(sources, { ...options, seeds, not, exclude: [...(reading.exclude ?? []), ...edits] });
}

export function register(program: Command): void {
  const command = program
    .command('glossary')
    .description('make a glossary of a corpus, or of one class of its terms')
    .argument('[source...]', 'files, folders, globs or URLs; - for standard input')
    .option('--seed <term>', 'an example of the class to make a glossary of; repeat it', collect)
    .option('--not <term>', 'with --seed, a member of a neighbouring class to keep out; repeat it', collect)
    .addOption(
      new Option('--definitions <file...>', "merge define's JSON Lines, in place of reading sources").conflicts([
        'seed',
        'not',
        'model',
        'broad',
      ]),
    )
    .option('--top <n>', 'keep only the n most important entries', parseCount)
    .addOption(new Option('--order <order>', 'how to order the entries').choices(GLOSSARY_ORDERS).default('importance'))
    .option('--edits <file>', 'keep the edits in this CSV or JSON Lines glossary, as those in --out are kept', collect)
    .option('--fresh', 'replace --out without keeping its edits')
    .option('--title <text>', 'the title of the page, term base or concept scheme')
    .addOption(
      new Option('-f, --format <format>', "how to write it (default: by --out's extension, else table)").choices(
        FORMATS,
      ),
    )
    .action((sources: string[], flags: Flags) =>
      run(flags, async (options) => {
        if (sources.length > 0 === (flags.definitions !== undefined)) wrongCall('give either sources or --definitions');
        const format = formatOf(flags);
        const edits = editedFiles(flags, format);
        const others = isEditable(format) ? [] : edits;
        await checkOutput(
          flags.out,
          [sources, flags.definitions ?? [], flags.model ?? [], others].flat(),
          isEarlierGlossary,
        );
        const glossary = await build(sources, flags, edits, options);
        if (glossary.entries.length === 0)
          tell(`found no definitions${flags.broad || flags.definitions ? '' : '; --broad finds more'}`);
        await writeOutput(flags.out, format === 'table' ? table(glossary) : glossary.format(format, flags));
      }),
    );
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(
    command,
    'glossary manual/ --top 200 --out glossary.html',
    'glossary manual/ --out glossary.csv      # edit it, and run this again',
    'glossary textbook.pdf --seed glycine --seed alanine --seed serine --format anki',
    'glossary --definitions part-*.jsonl --out glossary.tbx',
  );
}

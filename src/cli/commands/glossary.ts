import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { parseBaseUrl } from '../../formats/places.js';
import { EDITABLE_FORMATS } from '../../glossary/editing/formats.js';
import { verdictOf } from '../../glossary/editing/status.js';
import { isEditable, PUBLISHED_FORMATS } from '../../glossary/formats.js';
import { localBaseUrl } from '../../glossary/source-paths.js';
import {
  type FormatOptions,
  GLOSSARY_ORDERS,
  Glossary,
  type GlossaryOptions,
  type GlossarySummary,
  LexmineError,
  type ReadOptions,
  readDefinitions,
} from '../../index.js';
import { formalOption, type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import {
  collect,
  formatOption,
  parseCount,
  withCommonOptions,
  withExamples,
  withSourceOptions,
  wrongCall,
} from '../options.js';
import { checkOutput, chooseFormat, isFileOutput, writeOutput } from '../output.js';
import { run, tell } from '../run.js';
import { pad, printable, tableFormat } from '../table.js';
import { termsIn } from '../term-lists.js';

interface Flags extends ModelFlags, FormatOptions, Pick<GlossaryOptions, 'top' | 'order' | 'not' | 'definedOnly'> {
  readonly format?: keyof typeof FORMATS;
  readonly seed?: string[];
  readonly terms?: string;
  readonly definitions?: string[];
  readonly edits?: string[];
  readonly fresh?: boolean;
}

const HEADER = ['term', 'definition'];
const MAX_TERM_COLUMNS = 32;
/** How many terms or statuses a message names. */
const MAX_NAMED = 10;

function* table({ entries }: Glossary): Generator<string> {
  const width = entries.reduce((most, { term }) => Math.min(MAX_TERM_COLUMNS, Math.max(most, term.length)), 4);
  const line = ([term, text]: string[]): string =>
    `${`${pad(printable(term), width)}  ${printable(text)}`.trimEnd()}\n`;
  if (entries.length > 0) yield line(HEADER);
  for (const entry of entries) {
    const { term, definition, senses, source, context } = entry;
    const text = definition || `[needs a definition]${context === undefined ? '' : ` Used in: ${context}`}`;
    yield line([
      term,
      `${verdictOf(entry) === 'deprecated' ? '[do not use] ' : ''}${text}${source && `  (${source})`}`,
    ]);
    for (const sense of senses) yield line(['', `also: ${sense.definition}`]);
  }
}

const FORMATS = { table: tableFormat(HEADER, table), ...EDITABLE_FORMATS, ...PUBLISHED_FORMATS };

async function build(sources: string[], flags: Flags, merging: GlossaryOptions): Promise<Glossary> {
  const { definitions, seed: seeds, not, top, order, definedOnly } = flags;
  const edits = [merging.edits ?? []].flat();
  if (sources.length === 0 && !definitions) return Glossary.open(edits, { ...merging, top, order });
  const options = { ...merging, ...(await modelOptions(flags, merging)), top, order };
  if (definitions) return Glossary.fromDefinitions(readDefinitions(definitions, merging), options);
  const terms = flags.terms === undefined ? undefined : await termsIn(flags.terms, merging);
  const exclude = [merging.exclude ?? [], edits, flags.terms ?? []].flat();
  return Glossary.from(sources, { ...options, seeds, not, terms, definedOnly, exclude });
}

function quoted(texts: readonly string[]): string {
  const named = texts.slice(0, MAX_NAMED).map((text) => JSON.stringify(text));
  return named.join(', ') + (texts.length > MAX_NAMED ? ` and ${texts.length - MAX_NAMED} more` : '');
}

/** Says what was unusual in the edited files. */
function warn({ restored, withheld, unknownStatuses }: GlossarySummary): void {
  if (restored > 0) {
    const cells = restored === 1 ? '1 cell' : `${restored} cells`;
    tell(`restored ${cells} that a spreadsheet or an encoding had changed; save as CSV UTF-8, with cells as text`);
  }
  if (withheld.length > 0) {
    const cause = 'the file has lost its record of deleted rows, so every missing term counts as deleted';
    tell(`${cause}: ${quoted(withheld)}; add a row with its term to get one`);
  }
  if (unknownStatuses.length > 0) {
    tell(
      `unknown statuses, whose rows are published: ${quoted(unknownStatuses)}; write approved, rejected or do not use`,
    );
  }
}

async function glossary(sources: string[], flags: Flags, reading: ReadOptions): Promise<void> {
  const { out = '-', definitions, edits: others = [], fresh = false, baseUrl } = flags;
  const hasCorpus = sources.length > 0 || definitions !== undefined;
  if (sources.length > 0 && definitions) wrongCall('give either sources or --definitions');
  if (!hasCorpus && others.length === 0)
    wrongCall('give either sources or --definitions, or --edits to publish a file');
  if (!hasCorpus && (flags.seed || flags.not)) wrongCall('--seed and --not need sources');
  if (!hasCorpus && (flags.terms || flags.definedOnly)) wrongCall('--terms and --defined-only need sources');
  const format = chooseFormat(flags, FORMATS);
  if (baseUrl !== undefined) parseBaseUrl(baseUrl);
  const inputs = [
    sources,
    definitions ?? [],
    flags.model ?? [],
    flags.terms ?? [],
    isEditable(format) ? [] : others,
  ].flat();
  await checkOutput(out, inputs, Object.values(FORMATS), { mindsEdits: isEditable(format) || fresh });

  const isFile = await isFileOutput(out);
  const isFilled = isFile && Boolean(statSync(out, { throwIfNoEntry: false })?.size);
  const isMerged = isEditable(format) && isFile && !fresh;
  const isNamed = others.some((path) => resolve(path) === resolve(out));
  const edits = isMerged && isFilled && !isNamed ? [out, ...others] : others;
  const made = await build(sources, flags, { ...reading, edits, asReviewed: !isEditable(format) });

  if (!hasCorpus && made.rows.length === 0) {
    throw new LexmineError('INVALID_INPUT', `${others.join(', ')}: there are no rows to publish; name another file`);
  }
  if (hasCorpus && made.summary.found === 0) {
    const isSpared = isFilled && (isEditable(format) || made.entries.length === 0);
    const advice = flags.broad || flags.formal || definitions ? '' : '; --broad finds more';
    tell(`found no terms${isSpared ? `, so ${out} is left as it was` : ''}${advice}`);
    if (isSpared) return;
  }
  const { summary } = isMerged ? await made.save(out, { ...reading, format }) : made;
  const links = {
    baseUrl: baseUrl ?? (format === 'html' && isFile ? localBaseUrl(out, sources, made.entries) : undefined),
  };
  if (!isMerged) await writeOutput(out, format === 'table' ? table(made) : made.format(format, { ...flags, ...links }));
  warn(summary);
  if (hasCorpus && isEditable(format) && edits.length > 0) {
    tell(`${summary.new} new, ${summary.changed} changed, ${summary.gone} gone, ${summary.kept} kept`);
  }
  if (format === 'anki' && isFile && !/\.(?:txt|tsv|csv)$/i.test(out)) {
    tell(`Anki imports only .txt, .tsv and .csv files; rename ${out} first`);
  }
}

export function register(program: Command): void {
  const command = program
    .command('glossary')
    .description('make a glossary of the terms that matter, of your own list, or of one class')
    .argument('[source...]', 'files, folders, globs, URLs or an index; - for standard input')
    .option('--seed <term>', 'an example of the class to make a glossary of; repeat it', collect)
    .option('--not <term>', 'with --seed, a member of a neighbouring class to keep out; repeat it', collect)
    .addOption(
      new Option('--terms <file>', 'make the glossary of these terms: one a line, other names after tabs').conflicts([
        'seed',
        'definitions',
      ]),
    )
    .option('--defined-only', 'leave out the terms that the text never defines')
    .addOption(
      new Option('--definitions <file...>', "merge define's JSON Lines, in place of reading sources").conflicts([
        'seed',
        'not',
        'model',
        'broad',
      ]),
    )
    .addOption(formalOption().conflicts(['seed', 'definitions']))
    .option('--top <n>', 'keep the n most important entries (default: end where they stop mattering)', parseCount)
    .addOption(new Option('--order <order>', 'how to order the entries (default: importance)').choices(GLOSSARY_ORDERS))
    .option('--edits <file>', 'publish this CSV or JSON Lines glossary, or merge it into another; repeat it', collect)
    .option('--fresh', 'replace --out without keeping its edits')
    .option('--title <text>', 'the title of the page, term base or concept scheme')
    .option('--base-url <url>', "where the sources' root is on the web; their paths become links below it")
    .addOption(formatOption(FORMATS))
    .action((sources: string[], flags: Flags) => run(flags, (options) => glossary(sources, flags, options)));
  withSourceOptions(withCommonOptions(withModelOptions(command)));
  withExamples(
    command,
    'glossary manual/ --top 200 --out glossary.html',
    'glossary manual/ --out glossary.csv      # edit it, and run this again',
    'glossary --edits glossary.csv --base-url https://example.org/manual/ --out glossary.html',
    'glossary manual/ --terms ours.txt --out glossary.tbx',
    'glossary textbook.pdf --seed glycine --seed alanine --seed serine --format anki',
    'glossary --definitions part-*.jsonl --out glossary.tbx',
  );
}

import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import type { Items } from '../../formats/format.js';
import { LexmineError } from '../../runtime/errors.js';
import { nameOf } from '../../sources/bytes.js';
import type { ListedTerm } from '../../sources/term-lists/entry.js';
import { readTermList } from '../../sources/term-lists/read.js';
import type { ReadOptions } from '../../sources/types.js';
import { OFFSET_UNITS, spanFormats, type TagFormatOptions, WORD_FORMATS } from '../../tagging/formats.js';
import { type TaggedText, Tagger } from '../../tagging/index.js';
import {
  type CommonFlags,
  collect,
  formatOption,
  requireOneStdin,
  withCommonOptions,
  withExamples,
  withSourceOptions,
  wrongCall,
} from '../options.js';
import { checkOutput, chooseFormat, type OutputFlags, writeOutput } from '../output.js';
import { run, tell } from '../run.js';
import { streamedTable, tableFormat, unlessEmpty } from '../table.js';

interface Flags extends CommonFlags, OutputFlags<keyof typeof FORMATS>, Pick<TagFormatOptions, 'offsets'> {
  readonly terms: string[];
  readonly label?: string[];
}

const COLUMNS = { header: ['term', 'label', 'context'], widths: [24, 10] };
/** The table shows up to this many characters on each side of a mention. */
const CONTEXT_LENGTH = 28;

/** A mention in brackets, between whole words of its text. */
function context(text: string, start: number, end: number): string {
  const [from, to] = [Math.max(0, start - CONTEXT_LENGTH), end + CONTEXT_LENGTH];
  const [before, after] = [text.slice(from, start), text.slice(end, to)];
  const left = from > 0 ? `…${before.replace(/^(?:\S{0,15}\s|\p{Cs})/u, '')}` : before;
  const right = to < text.length ? `${after.replace(/(?:\s\S{0,15}|\p{Cs})$/u, '')}…` : after;
  return `${left}[${text.slice(start, end)}]${right}`.replace(/\s+/g, ' ').trim();
}

/** One line a mention. */
function table(texts: Items<TaggedText>): AsyncGenerator<string> {
  const lines = streamedTable(texts, COLUMNS, ({ text, source, spans }) =>
    spans.map(({ start, end, label, term }) => [term, label, `${context(text, start, end)}  (${source})`]),
  );
  return unlessEmpty(lines, () => tell('found none of the terms'));
}

const FORMATS = { table: tableFormat(COLUMNS.header, table), ...spanFormats(), ...WORD_FORMATS };

export function register(program: Command): void {
  const command = program
    .command('tag')
    .description("mark the mentions of a list's terms in text")
    .argument('<source...>', 'files, folders, globs or URLs; - for standard input')
    .requiredOption('--terms <file>', 'a list, a table, or what expand wrote; may be repeated', collect)
    .option('--label <name>', 'the label of terms that have none; give one, or one for each --terms', collect)
    .addOption(formatOption(FORMATS))
    .addOption(new Option('--offsets <unit>', 'what jsonl counts (default: code-points)').choices(OFFSET_UNITS))
    .action((sources: string[], flags: Flags) => run(flags, (options) => tag(sources, flags, options)));
  withSourceOptions(withCommonOptions(command));
  withExamples(
    command,
    'tag notes/ --terms drugs.txt --label DRUG',
    'tag posts.jsonl --terms cities.csv --terms rivers.csv --out tasks.prodigy.jsonl',
    'tag manual.pdf --terms glossary.csv --out tagged.html',
  );
}

async function tag(sources: string[], flags: Flags, options: ReadOptions): Promise<void> {
  const { terms: lists, label: labels = [], offsets } = flags;
  const [inputs, format] = [[...sources, ...lists], chooseFormat(flags, FORMATS)];
  requireOneStdin(inputs);
  if (labels.length > 1 && labels.length !== lists.length) wrongCall('give one --label, or one for each --terms');
  if (labels.some((label) => label.trim() === '')) wrongCall('--label needs a name, as in: --label CITY');
  if (offsets !== undefined && format !== 'jsonl') wrongCall('--offsets is for --format jsonl; add that');
  await checkOutput(flags.out, inputs, Object.values(FORMATS));
  const terms: ListedTerm[][] = [];
  for (const [at, path] of lists.entries()) {
    terms.push(await labelledTerms(path, labels[at] ?? labels[0], lists.length > 1, options));
  }
  const tagger = new Tagger(terms.flat());
  await writeOutput(
    flags.out,
    format === 'table'
      ? table(tagger.tagSources(sources, options))
      : tagger.format(sources, format, { ...options, offsets }),
  );
}

/** A term without a label takes the `given` one, or else, if there are several lists, its file's name: `CITIES`. */
async function labelledTerms(
  path: string,
  given: string | undefined,
  isAmongOthers: boolean,
  options: ReadOptions,
): Promise<ListedTerm[]> {
  const [terms, file] = [await readTermList(path, options), nameOf(path)];
  if (terms.length === 0) throw new LexmineError('INVALID_INPUT', `${file} holds no term to tag; write one a line`);
  if (given !== undefined && terms.every(({ label }) => label)) tell(`${file} has its own labels, which were kept`);
  const name = basename(file).replace(/(?<=.)\..*/, '');
  const label = given ?? (isAmongOthers ? name.toUpperCase().replace(/[\s-]+/g, '_') : undefined);
  return label === undefined ? terms : terms.map((term) => ({ label, ...term }));
}

import { type Command, Option } from 'commander';
import { Corpus } from '../../corpus/corpus.js';
import type { CorpusOptions } from '../../corpus/indexing.js';
import { hasSeeds } from '../../expansion/answers.js';
import {
  checkQuery,
  describeMissing,
  EXPANSION_METHODS,
  type ExpandOptions,
  type Expansion,
  type ExpansionMethod,
  type Query,
} from '../../expansion/query.js';
import { LexmineError } from '../../runtime/errors.js';
import { type ReadOptions, reportProblem, type Source, type Sources } from '../../sources/types.js';
import type { WebOptions } from '../../web/types.js';
import { expansionFormats } from '../expansion-formats.js';
import {
  collect,
  formatOption,
  parseCount,
  parseScore,
  requireOneStdin,
  withCommonOptions,
  withExamples,
  withSourceOptions,
  wrongCall,
} from '../options.js';
import { chooseFormat, openOutput } from '../output.js';
import { run, tell } from '../run.js';
import { listIn, termsIn, termsOption } from '../term-lists.js';
import { type WebFlags, webOptions, withWebOptions } from '../web-options.js';

interface Flags extends WebFlags {
  readonly corpus?: string[];
  readonly not?: string[];
  readonly skip?: string[];
  readonly top?: number;
  readonly minScore?: number;
  readonly explain?: boolean;
  readonly method: ExpansionMethod;
  readonly seedsFile?: string;
  readonly notFile?: string;
  readonly skipFile?: string;
  readonly queries?: string;
  readonly terms?: string;
  readonly model?: string;
  readonly label?: string;
  readonly format?: string;
}

/** How the queries of one call are answered. */
interface Job {
  readonly isBatch: boolean;
  readonly reading: CorpusOptions;
  readonly asking: ExpandOptions;
}

/** A class is called far larger than its list if this many more members are expected, and twice as many as are listed. */
const MANY_UNLISTED = 30;

export function register(program: Command): void {
  const command = program
    .command('expand')
    .description('from a few examples, rank the rest of their class')
    .argument('[seed...]', 'members of the class; quote one of several words')
    .option('-c, --corpus <source>', 'a file, folder, glob, URL or saved index; may be repeated', collect)
    .option('--not <term>', 'a term that is no member, to push away with its like; may be repeated', collect)
    .option('--skip <term>', 'a term to leave out, which counts for nothing; may be repeated', collect)
    .option('--seeds-file <file>', 'read more seeds from a list or table; each of its labels is a class')
    .option('--not-file <file>', 'read more terms that are no members')
    .option('--skip-file <file>', 'read more terms to leave out')
    .option('-n, --top <n>', 'list this many members', parseCount)
    .option('--min-score <score>', 'list the members that score at least this (default without --top: 0.5)', parseScore)
    .option('--explain', 'show which evidence put each member where it is')
    .addOption(new Option('--method <name>', 'how to expand').choices(EXPANSION_METHODS).default('default'))
    .addOption(
      new Option('--queries <file>', 'answer each {"seeds": [...], "not": [...]} of a JSON Lines file').conflicts(
        'seedsFile',
      ),
    )
    .addOption(termsOption())
    .option('--model <file>', 'a ranker to use in place of the shipped one')
    .addOption(formatOption(expansionFormats()))
    .option('--label <name>', "the entity label of --format spacy (default: the class's name)");
  withWebOptions(withSourceOptions(withCommonOptions(command)));
  withExamples(
    command,
    'expand Ohio Texas Utah --corpus articles/',
    'expand Paris Rome Madrid --not Milan --corpus articles.index --out capitals.csv',
    'expand --seeds-file accepted.csv --not-file rejected.csv --corpus articles.index --top 50',
    'expand Ohio Texas Utah --web',
  );
  command.action((seeds: string[], flags: Flags) => run(flags, (options) => expand(seeds, flags, options)));
}

async function expand(typed: string[], flags: Flags, options: ReadOptions): Promise<void> {
  const { corpus: sources = [], queries: queryFile, seedsFile, notFile, skipFile, label } = flags;
  const inputs = [sources, queryFile, seedsFile, notFile, skipFile, flags.terms, flags.model].flatMap((it) => it ?? []);
  if (queryFile === undefined && seedsFile === undefined && typed.length === 0) {
    wrongCall('give some seeds, as in: lexmine expand Ohio Texas Utah --corpus articles/');
  }
  if (queryFile !== undefined && typed.length > 0) wrongCall('give seeds or --queries, not both');
  if (label !== undefined && chooseFormat(flags, expansionFormats()) !== 'spacy')
    wrongCall('--label names the entities of --format spacy; add that');
  if (label?.trim() === '') wrongCall('--label needs a name, as in: --label CITY');
  const web = webOptions(flags);
  if (sources.length === 0 && !web)
    wrongCall('name your text with --corpus FILE_OR_FOLDER, or search the web with --web');
  requireOneStdin(inputs);
  const asked = await queriesOf(typed, flags, options);
  const isBatch = queryFile !== undefined || asked.length > 1;
  const write = await openOutput(flags, expansionFormats(isBatch, label), inputs);

  const queries = await withCounterExamples(asked, notFile, options);
  queries.forEach(checkQuery);
  const { not, top, minScore, explain, method, model: ranker } = flags;
  const skipped = (await listIn(skipFile, { ...options, rows: 'all' })).map(({ term }) => term);
  const job: Job = {
    isBatch,
    reading: { ...options, terms: await termsIn(flags.terms, options) },
    asking: { ...options, not, skip: [...(flags.skip ?? []), ...skipped], top, minScore, explain, method, ranker },
  };
  const answers = web ? await answerFromWeb(sources, web, queries, job) : await answerFrom(sources, queries, job);
  for (const [at, answer] of answers.entries()) {
    const where = isBatch ? `${answer.label ?? answer.seeds.slice(0, 3).join(', ')}: ` : '';
    const isCut = (queries[at].top ?? top ?? minScore) === undefined;
    for (const remark of remarksOn(answer, isCut)) tell(where + remark);
    if (!hasSeeds(answer)) process.exitCode = 1;
  }
  await write(answers);
}

/** The queries of `--queries`, one for each label of `--seeds-file` if it has several, or else one of all the seeds. */
async function queriesOf(typed: string[], { queries, seedsFile }: Flags, options: ReadOptions): Promise<Query[]> {
  const path = queries ?? seedsFile;
  if (path === undefined) return [{ seeds: typed }];
  // Loading the readers would slow a plain query on a saved index.
  const { readQueries, readSeeds } = await import('../../expansion/read.js');
  if (queries !== undefined) return readQueries(path, options);
  const classes = await readSeeds(path, options);
  if (classes.length <= 1) return [{ seeds: [...typed, ...(classes[0]?.seeds ?? [])] }];
  if (typed.length > 0) wrongCall(`${path} holds several classes; add "${typed[0]}" to it, with its label`);
  return classes;
}

/** A row of `--not-file` with the label of a query counts against that class alone, and any other row against all. */
async function withCounterExamples(queries: Query[], path: string | undefined, options: ReadOptions): Promise<Query[]> {
  const rows = await listIn(path, { ...options, rows: 'rejected' });
  const labels = new Set(queries.flatMap(({ label }) => label ?? []));
  return queries.map((query) => {
    const own = rows.filter(({ label = '' }) => label === query.label || !labels.has(label));
    return { ...query, not: [...(query.not ?? []), ...own.map(({ term }) => term)] };
  });
}

/** A lone query fails if all its seeds are missing. One in a batch has no members. */
async function answerFrom(sources: Sources, queries: Query[], { isBatch, reading, asking }: Job): Promise<Expansion[]> {
  const corpus = await Corpus.from(sources, reading);
  if (isBatch) return corpus.expandAll(queries, asking);
  const [{ seeds, not = [] }] = queries;
  return [await corpus.expand(seeds, { ...asking, not: [...(asking.not ?? []), ...not] })];
}

/** Each query gets its own search. In a batch, one that fails does not lose the others. */
async function answerFromWeb(sources: string[], web: WebOptions, queries: Query[], job: Job): Promise<Expansion[]> {
  const answers: Expansion[] = [];
  for (const query of queries) {
    const { id, label, seeds } = query;
    try {
      answers.push(...(await answerFrom(withPages(sources, seeds, { ...job.reading, ...web }), [query], job)));
    } catch (error) {
      if (!job.isBatch || !(error instanceof LexmineError) || error.code === 'INVALID_ARGUMENT') throw error;
      reportProblem(job.reading, new LexmineError(error.code, `${seeds.join(', ')}: ${error.message}`));
      answers.push({ id, label, seeds, members: [], unlisted: 0, readings: [], missing: [], conflicts: [] });
    }
  }
  return answers;
}

/** What a person should know about an answer. `isCut` says that the user set no length or least score. */
function* remarksOn(answer: Expansion, isCut: boolean): Generator<string> {
  const { members, missing, readings, conflicts, unlisted } = answer;
  if (missing.length > 0) yield describeMissing(missing);
  for (const { seed, term } of readings.filter(({ isLonger }) => isLonger)) {
    yield `"${seed}" stands only within longer terms, and was read as "${term}"`;
  }
  for (const term of conflicts) yield `"${term}" is both a seed and a counter-example, and was used as a seed`;
  if (!hasSeeds(answer)) return;
  if (members.length === 0) yield 'no other member was found; try --top, more seeds or more text';
  else if (isCut && unlisted >= Math.max(MANY_UNLISTED, 2 * members.length)) {
    yield `the class seems far larger than this list, by ${unlisted} terms or more; add seeds, or see more with --top`;
  }
}

/** The user's own sources, then the pages that a search for the seeds finds. */
async function* withPages(
  sources: string[],
  seeds: readonly string[],
  options: WebOptions & ReadOptions,
): AsyncGenerator<Source> {
  const { searchWeb } = await import('../../sources/search.js');
  yield* sources;
  yield* searchWeb(seeds, options);
}

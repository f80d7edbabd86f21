import { type Command, Option } from 'commander';
import { corpusForTerms, extractTerms } from '../../corpus/corpus.js';
import type { ReadOptions } from '../../sources/types.js';
import {
  type CommonFlags,
  formatOption,
  parseCount,
  parseScore,
  withCommonOptions,
  withExamples,
  withSourceOptions,
} from '../options.js';
import { type OutputFlags, openOutput } from '../output.js';
import { run } from '../run.js';
import { TERM_FORMATS } from '../term-formats.js';
import { termsIn, termsOption } from '../term-lists.js';

interface Flags extends CommonFlags, OutputFlags {
  readonly top?: number;
  readonly all?: boolean;
  readonly minScore?: number;
  readonly terms?: string;
}

export function register(program: Command): void {
  const command = program
    .command('terms')
    .description("list a corpus's own words and phrases, best first")
    .argument('<source...>', 'files, folders, globs, URLs or a saved index; - is standard input')
    .option('-n, --top <n>', 'list this many terms (default: end where they stop being likely)', parseCount)
    .addOption(new Option('--all', 'list the whole vocabulary').conflicts(['top', 'minScore']))
    .option('--min-score <score>', 'list the terms that score at least this, from 0 to 1', parseScore)
    .addOption(termsOption())
    .addOption(formatOption(TERM_FORMATS));
  withSourceOptions(withCommonOptions(command));
  withExamples(command, 'terms manual.pdf', 'terms docs/ --top 500 --out terms.tbx');
  command.action((sources: string[], flags: Flags) => run(flags, (options) => list(sources, flags, options)));
}

async function list(sources: string[], flags: Flags, options: ReadOptions): Promise<void> {
  const write = await openOutput(flags, TERM_FORMATS, [...sources, flags.terms ?? []].flat());
  const corpus = await corpusForTerms(sources, { ...options, terms: await termsIn(flags.terms, options) });
  const top = flags.all ? Number.POSITIVE_INFINITY : flags.top;
  const terms = extractTerms(corpus, { ...options, top, minScore: flags.minScore });
  await write({ terms, language: corpus.languages[0] });
}

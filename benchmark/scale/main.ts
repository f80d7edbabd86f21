/** Shows the time and peak memory of training at the paper's size, of streaming 1 GB, and of indexing 140M words. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { brief } from '../speed/case.ts';
import { FOLDER, input } from './inputs.ts';
import { measure, type Usage } from './process.ts';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const LEXMINE = here('../../bin/lexmine.js');
const OUT = join(FOLDER, 'result');
/** Among millions of spliced sentences, a few would be taken for another language and reported. */
const ENGLISH = ['--lang', 'en'];

/** Table 4 of the paper. */
const [DEFINITIONS, OTHERS] = [2_439_257, 5_000_000];

/** One process to measure. Its inputs exist once this does. */
interface Run {
  readonly work: string;
  readonly args: readonly string[];
  /** What its usage means for the claim. */
  readonly remark: (usage: Usage) => string;
}

const command = new Command('benchmark/scale/main.ts')
  .addArgument(new Argument('<job...>').choices(['train', 'define', 'score', 'index']))
  .requiredOption('--data <folder>', 'the public data sets')
  .option('--scale <factor>', 'multiply the size of every input', Number, 1)
  .option('--paper', "train by the paper's method alone")
  .option('--prepare', 'only make the inputs')
  .parse();
const { data, scale, paper, prepare } = command.opts<{ data: string; scale: number; paper?: true; prepare?: true }>();
if (!(scale > 0)) command.error('--scale must be a number above 0');
const scaled = (size: number): number => Math.ceil(size * scale);

function train(): Run[] {
  const [definitions, others] = [scaled(DEFINITIONS), scaled(OTHERS)];
  const files = [input(data, 'leads', definitions, 'sentences'), input(data, 'background', others, 'sentences')];
  return [
    {
      work: `train, ${brief(definitions)} definitions and ${brief(others)} others`,
      args: [...process.execArgv, here('train.ts'), ...files, OUT, ...(paper ? ['--paper'] : [])],
      remark: () => 'the limits are 1,200 s and 8,000 MB',
    },
  ];
}

/** Memory is constant if five times the input has the same peak. */
function stream(kind: 'pages' | 'sentences', name: string, ...flags: string[]): Run[] {
  return [2e8, 1e9].map(scaled).map((bytes) => ({
    work: `${name}, ${brief(bytes / 1e6)} MB`,
    args: [LEXMINE, name, input(data, kind, bytes, 'bytes'), ...flags, ...ENGLISH],
    remark: ({ seconds, lines }) => `${(bytes / 1e6 / seconds).toFixed(1)} MB/s, ${brief(lines)} results`,
  }));
}

/** Growth is linear if every size costs the same for each word. */
function index(): Run[] {
  return [14e6, 44e6, 140e6].map(scaled).map((words) => ({
    work: `index, ${brief(words)} words`,
    args: [LEXMINE, 'index', input(data, 'pages', words, 'words'), '--out', OUT, ...ENGLISH],
    remark: ({ seconds, megabytes }) =>
      `${Math.round((1e9 * seconds) / words)} ns and ${((1e6 * megabytes) / words).toFixed(1)} bytes a word`,
  }));
}

const JOBS: Record<string, () => Run[]> = {
  train,
  define: () => stream('pages', 'define', '--format', 'jsonl'),
  score: () => stream('sentences', 'score'),
  index,
};

const runs = command.args.flatMap((job) => JOBS[job]());
for (const { work, args, remark } of prepare ? [] : runs) {
  const usage = await measure(args).finally(() => rmSync(OUT, { force: true }));
  const cost = `${usage.seconds.toFixed(1)} s (${usage.cpuSeconds.toFixed(1)} s of CPU), ${Math.round(usage.megabytes)} MB`;
  console.log(`${work}: ${cost}; ${remark(usage)}`);
}

/** Shows the time and peak memory of training at the paper's size, of streaming 1 GB, and of corpora up to 140M words. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { brief } from '../speed/case.ts';
import { scaleOption } from '../speed/options.ts';
import { LEXMINE, node, type Usage } from '../speed/process.ts';
import { FOLDER, input } from './inputs.ts';

const TRAIN = fileURLToPath(new URL('train.ts', import.meta.url));
const OUT = join(FOLDER, 'result');
/** Among millions of spliced sentences, a few would be taken for another language and reported. */
const ENGLISH = ['--lang', 'en'];

/** Table 4 of the paper. */
const [DEFINITIONS, OTHERS] = [2_439_257, 5_000_000];
const ENCYCLOPEDIA_WORDS = 14e6;

/** One process to measure. Its inputs exist once this does. */
interface Run {
  readonly work: string;
  readonly args: readonly string[];
  /** Its usage for each unit of input. */
  readonly remark?: (usage: Usage) => string;
}

function train(): Run[] {
  const [definitions, others] = [scaled(DEFINITIONS), scaled(OTHERS)];
  const files = [input(data, 'leads', definitions, 'sentences'), input(data, 'background', others, 'sentences')];
  return [
    {
      work: `train, ${brief(definitions)} definitions and ${brief(others)} others`,
      args: [...process.execArgv, TRAIN, ...files, OUT, ...(paper ? ['--paper'] : [])],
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
function corpus(name: string, ...flags: string[]): Run[] {
  return [ENCYCLOPEDIA_WORDS, 10 * ENCYCLOPEDIA_WORDS].map(scaled).map((words) => ({
    work: `${name}, ${brief(words)} words`,
    args: [LEXMINE, name, input(data, 'pages', words, 'words'), ...flags, ...ENGLISH],
    remark: ({ seconds, megabytes }) =>
      `${Math.round((1e9 * seconds) / words)} ns and ${((1e6 * megabytes) / words).toFixed(1)} bytes a word`,
  }));
}

const JOBS: Record<string, () => Run[]> = {
  train,
  define: () => stream('pages', 'define', '--format', 'jsonl'),
  score: () => stream('sentences', 'score'),
  index: () => corpus('index', '--out', OUT),
  terms: () => corpus('terms', '--format', 'jsonl'),
  glossary: () => corpus('glossary', '--format', 'jsonl'),
};

const command = new Command('benchmark/scale/main.ts')
  .addArgument(new Argument('<job...>').choices(Object.keys(JOBS)))
  .requiredOption('--data <folder>', 'the public data sets')
  .addOption(scaleOption())
  .option('--paper', "train by the paper's method alone")
  .option('--prepare', 'only make the inputs')
  .parse();
const { data, scale, paper, prepare } = command.opts<{ data: string; scale: number; paper?: true; prepare?: true }>();
const scaled = (size: number): number => Math.ceil(size * scale);

const runs = command.args.flatMap((job) => JOBS[job]());
for (const { work, args, remark } of prepare ? [] : runs) {
  const usage = await node(args).finally(() => rmSync(OUT, { force: true }));
  const cost = `${usage.seconds.toFixed(1)} s (${usage.cpuSeconds.toFixed(1)} s of CPU), ${Math.round(usage.megabytes)} MB`;
  console.log(`${work}: ${cost}${remark ? `; ${remark(usage)}` : ''}`);
}

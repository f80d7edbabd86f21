import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import { EDITABLE_FORMATS } from '../../glossary/editing/formats.js';
import { type ReadOptions, Review, type ReviewOptions, readSeeds } from '../../index.js';
import { type ModelFlags, modelOptions, withModelOptions } from '../model-options.js';
import { collect, parseCount, withCommonOptions, withExamples, withSourceOptions, wrongCall } from '../options.js';
import { checkOutput } from '../output.js';
import { run, signal, tell } from '../run.js';

interface Flags extends ModelFlags, Pick<ReviewOptions, 'not' | 'label' | 'top' | 'port' | 'open'> {
  readonly seed?: string[];
  readonly seedsFile?: string;
}

/** If the sources cannot be read, the server stays up this long, so that the page which is opening can say why. */
const LINGER_MS = 3000;

/** A review starts from one class, so of a file with several, `label` must choose one. */
async function seedsIn(path: string, label: string | undefined, options: ReadOptions): Promise<readonly string[]> {
  const classes = await readSeeds(path, options);
  if (classes.length <= 1) return classes[0]?.seeds ?? [];
  const chosen = classes.find((it) => it.label === label);
  return chosen?.seeds ?? wrongCall(`${path} holds several classes; choose one, as in: --label ${classes[0].label}`);
}

async function start(sources: string[], flags: Flags, reading: ReadOptions): Promise<void> {
  const { out, seed = [], seedsFile, not, label, top, port, open } = flags;
  if (out === undefined) wrongCall('name the file that is to keep your decisions, as in: --out terms.csv');
  await checkOutput(out, [sources, flags.model ?? []].flat(), Object.values(EDITABLE_FORMATS), { mindsEdits: true });
  const seeds = [...seed, ...(seedsFile === undefined ? [] : await seedsIn(seedsFile, label, reading))];
  if (seedsFile !== undefined && seeds.length === 0) wrongCall(`${seedsFile} holds no seed; write one a line`);
  const options = { ...(await modelOptions(flags, reading)), out, seeds, not, label, top, port, open };
  const review = await Review.start(sources, options);
  process.stdout.write(`${review.url}\n`);
  await review.ready.catch(async (error) => {
    if (open && !signal.aborted) await setTimeout(LINGER_MS);
    await review.close();
    throw error;
  });
}

async function review(sources: string[], flags: Flags): Promise<void> {
  await run(flags, (reading) => start(sources, flags, reading));
  tell(`ready at the address above; each decision is saved to ${flags.out}, and Ctrl-C stops`);
  if (!signal.aborted) await once(signal, 'abort');
}

export function register(program: Command): void {
  const command = program
    .command('review')
    .description('finish some classes or a glossary on a page in your browser')
    .argument('<source...>', 'files, folders, globs, URLs or a saved index; - for standard input')
    .option(
      '--seed <term>',
      'an example of a class to build; repeat it. Without any, the glossary is reviewed',
      collect,
    )
    .option('--seeds-file <file>', 'read more seeds: a list, a table, or what expand wrote')
    .option('--not <term>', 'with --seed, a term that is no member; repeat it', collect)
    .option('--label <name>', "the name of the seeds' class (default: what the corpus calls it)")
    .option('--top <n>', "keep only a glossary's n most important entries", parseCount)
    .option('--port <n>', 'the port on 127.0.0.1 (default: a free one)', parseCount)
    .option('--no-open', 'only print the address')
    .action(review);
  withSourceOptions(withCommonOptions(withModelOptions(command), 'the CSV or JSON Lines file to keep and to resume'));
  withExamples(
    command,
    'review articles/ --seed Ohio --seed Texas --seed Utah --label STATE --out places.csv',
    'review manual/ --out glossary.csv',
    'review articles.index --out places.csv --no-open --port 8123',
  );
}

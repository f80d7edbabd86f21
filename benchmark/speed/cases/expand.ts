/** Queries on the encyclopedia's saved index: in a process that holds it open, and as whole processes. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus } from 'lexmine';
import { type Bench, type Figure, timesAsLong } from '../case.ts';
import { encyclopedia, sample } from '../data.ts';
import { median, time } from '../measure.ts';
import { lexmine, node, type Usage } from '../process.ts';

/** How many of the queries are asked in each of the slower ways. */
const SAMPLE = 15;

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const index = join(bench.scratch, 'encyclopedia.index');
  await lexmine('index', encyclopedia(bench, bench.data).path, '--out', index);
  const corpus = await Corpus.open(index);

  const classes: { queries: string[][] }[] = JSON.parse(readFileSync(join(bench.data, 'sets/classes.json'), 'utf8'));
  const answered: { seeds: string[]; seconds: number }[] = [];
  for (const seeds of classes.flatMap(({ queries }) => queries)) {
    const { seconds, result } = await time(() => corpus.expandAll([{ seeds }]), 1);
    if (result[0].members.length > 0) answered.push({ seeds, seconds });
  }
  const value = 1000 * median(answered.map(({ seconds }) => seconds));
  yield { key: 'queryMedian', work: `Median of ${answered.length} queries, open index`, value, unit: 'ms' };

  const [reviews, empty, whole]: [number[], number[], Usage[]] = [[], [], []];
  for (const { seeds } of sample(answered, SAMPLE / answered.length)) {
    const terms = (await corpus.expand(seeds, { top: 500, evidence: 0 })).members.map(({ term }) => term);
    const query = { seeds: [...seeds, ...terms.slice(0, 200)], not: terms.slice(200), top: 50 };
    reviews.push((await time(() => corpus.expandAll([query]), 1)).seconds);
    empty.push((await node(['--eval', ''])).seconds);
    whole.push(await lexmine('expand', ...seeds, '--corpus', index));
  }
  const review = 'Median query with 500 decisions, open index';
  yield { key: 'reviewMedian', work: review, value: 1000 * median(reviews), unit: 'ms' };

  const work = '`expand` on a saved index';
  yield timesAsLong({
    key: 'expandProcess',
    work: `${work}, whole process, median of ${whole.length} queries`,
    against: 'an empty Node process',
    ours: median(whole.map(({ seconds }) => seconds)),
    theirs: median(empty),
  });
  const peak = Math.max(...whole.map(({ megabytes }) => megabytes));
  yield { key: 'expandMemory', work: `${work}: highest peak memory`, value: peak, unit: 'MB' };
}

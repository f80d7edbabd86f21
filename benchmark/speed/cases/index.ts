/** `lexmine index` of the encyclopedia, against gensim training word2vec on it. */
import { join } from 'node:path';
import { Corpus } from 'lexmine';
import { type Bench, brief, costs, type Figure, speedUp } from '../case.ts';
import { encyclopedia } from '../data.ts';
import { scaling, stall, time } from '../measure.ts';
import { installed, runPeer } from '../peers.ts';
import { lexmine } from '../process.ts';

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const { path, words } = encyclopedia(bench, bench.data);
  const index = join(bench.scratch, 'encyclopedia.index');
  const run = () => lexmine('index', path, '--out', index);
  const usage = await run();
  const work = `\`index\` of ${brief(words)} words`;
  if (bench.peers) {
    const args = [path, join(bench.scratch, 'tokenized.txt')];
    // The first use installs the peer, which must not be on its clock.
    installed('pypi');
    const { seconds: theirs, result } = await time(
      () => runPeer<{ documents: number }>('pypi', 'word2vec.py', args),
      1,
    );
    const { documentCount } = await Corpus.open(index);
    if (result.documents !== documentCount) {
      throw new Error(`lexmine read ${documentCount} articles, and gensim ${result.documents}`);
    }
    yield speedUp({ key: 'indexPeer', work, against: 'gensim training word2vec', ours: usage.seconds, theirs });
  }
  yield* costs('index', work, usage);
  yield* scaling('index', work, run, 1);
  yield await stall('index', work, () => Corpus.from(path));
}

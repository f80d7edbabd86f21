/** `lexmine terms` on 2M words of textbooks and manuals, against YAKE and pyate. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, brief, costs, type Figure, rateRatio, scaled } from '../case.ts';
import { countWords, englishPages, firstWords, sample, scratchFile, scratchFolder } from '../data.ts';
import { runPeer } from '../peers.ts';
import { lexmine } from '../process.ts';

const WORDS = 2_000_000;
/** How many terms each side lists. */
const TOP = 1000;
/** The methods differ, so the sides need share only enough terms to show that they read the same text. */
const MIN_SHARED = 10;
/** Each peer, with the share of the pages that it reads. */
const PEERS = { YAKE: 1, pyate: 0.15 };
/** A peer's time grows faster than the text if it reads half of its sample at this many times the rate. */
const SUPERLINEAR = 1.15;

function extract(bench: Bench, peer: string, pages: readonly string[]): { rate: number; terms: string[] } {
  const args = [peer, scratchFile(bench, 'pages.json', JSON.stringify(pages)), TOP];
  const { seconds, terms } = runPeer<{ seconds: number; terms: string[] }>('extractors', 'terms.py', args);
  return { rate: countWords(pages) / seconds, terms };
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data) return;
  const pages = await firstWords(englishPages(bench.data), scaled(bench, WORDS));
  const [folder, out] = [scratchFolder(bench, 'pages', 'txt', pages), join(bench.scratch, 'terms.txt')];
  const usage = await lexmine('terms', folder, '--top', String(TOP), '--format', 'list', '--out', out);
  const words = countWords(pages);
  const work = `\`terms\` of ${brief(words)} words`;
  yield* costs('terms', work, usage);
  if (!bench.peers) return;

  const ours = new Set(
    readFileSync(out, 'utf8')
      .toLowerCase()
      .split(/[\t\n]/),
  );
  for (const [peer, share] of Object.entries(PEERS)) {
    const some = sample(pages, share);
    const { rate, terms } = extract(bench, peer, some);
    const shared = terms.filter((term) => ours.has(term.toLowerCase())).length;
    if (shared < MIN_SHARED) throw new Error(`lexmine and ${peer} share only ${shared} terms`);
    let against = peer;
    if (share < 1) {
      against += ` on ${brief(countWords(some))} of the words`;
      if (extract(bench, peer, sample(some, 0.5)).rate > SUPERLINEAR * rate)
        against += '; its time grows faster than the text';
    }
    yield rateRatio({ key: `termsPeer_${peer}`, work, against, ours: words / usage.seconds, theirs: rate });
  }
}

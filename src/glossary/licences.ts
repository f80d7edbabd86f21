/** Finds the licences that are appended to documents. Their terms are not the corpus's. */
import type { Definition } from '../definitions/definition.js';
import type { JobOptions } from '../runtime/job.js';
import { type Block, type Document, locate } from '../text/document.js';
import { paced } from './pace.js';

/** A licence speaks of itself throughout, as text about licences does not. */
const SELF_REFERENCE = /\b[Tt]his (?:Public )?Licen[cs]e\b|(?:本|この)(?:ライセンス|利用許諾)|本[许許]可[证證]/;
const MIN_SELF_REFERENCES = 4;
/** The most blocks from one self-reference to the next, which a list of definitions or conditions may fill. */
const MAX_GAP = 20;

/** The stretches of a document that keep calling themselves a licence. */
function licencesIn(blocks: readonly Block[]): Block[] {
  const runs: number[][] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const [at, { text }] of blocks.entries()) {
    if (!SELF_REFERENCE.test(text)) continue;
    if (at - last > MAX_GAP) runs.push([]);
    runs[runs.length - 1].push(at);
    last = at;
  }
  return runs
    .filter((run) => run.length >= MIN_SELF_REFERENCES)
    .flatMap((run) => blocks.slice(run[0], run[run.length - 1] + 1));
}

/** Gives a test of whether a definition stands in a licence, unless licences are what the corpus mostly is. */
export async function licenceTest(
  documents: readonly Document[],
  options: JobOptions,
): Promise<(definition: Definition) => boolean> {
  const texts = new Map<string, string>();
  let [licensed, all] = [0, 0];
  await paced(documents, 'weighing terms', options, ({ source, blocks }) => {
    all += blocks.length;
    for (const block of licencesIn(blocks)) {
      const place = locate(source, block);
      texts.set(place, `${texts.get(place) ?? ''}${block.text}\n`);
      licensed++;
    }
  });
  // A page or an anchor may hold other text too.
  return ({ source, definition }) => 2 * licensed < all && (texts.get(source)?.includes(definition.text) ?? false);
}

/** Turns the core's arrays into words. */
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import type { ParsedWord } from '../text/document.js';
import type { TokenBatch } from '../text/tokens.js';

/** A word of an analysed sentence. Its offsets are into that sentence. */
export interface AnalysedWord extends ParsedWord {
  /** The word, in the sentence's own characters. */
  readonly text: string;
}

/** The words of each sentence of a batch. `givenEnds`, token positions, take the place of the segmenter. */
export async function analyseBatch(
  analyser: Native.Analyser,
  { tokens, texts, starts, ends }: TokenBatch,
  options: JobOptions,
  givenEnds?: Uint32Array,
): Promise<AnalysedWord[][]> {
  const { wordEnds, tags, heads, relations } = await runJob(options, (job) => analyser.analyse(job, tokens, givenEnds));
  const [tagNames, relationNames] = [native.tagNames(), native.relationNames()];
  let [word, position] = [0, 0];
  return texts.map((text, sentence) => {
    const words: AnalysedWord[] = [];
    for (; position < tokens.sentenceEnds[sentence]; position = wordEnds[word++]) {
      const start = starts[position];
      const end = ends[wordEnds[word] - 1];
      words.push({
        text: text.slice(start, end),
        start,
        end,
        tag: tagNames[tags[word]],
        head: heads[word],
        relation: relationNames[relations[word]],
      });
    }
    return words;
  });
}

import type { JobOptions } from '../../runtime/job.js';
import type { Document } from '../../text/document.js';
import { locate } from '../../text/document.js';
import { detectLanguage } from '../../text/language.js';
import type { Member } from '../member.js';
import { Lexicon } from './lexicon.js';
import { keyOfTerm, readPassages, sentenceOf, textOf } from './passages.js';
import { runOnce } from './run.js';

/** Finds up to `limit` documents that best match some seeds, as a search engine does. */
export type Retriever = (seeds: readonly string[], limit: number) => Promise<Document[]>;

/** Options of `expandByPaper`. */
export interface PaperOptions extends JobOptions {
  /** Whether the θ filter drops mentions in contexts unlike the seeds'; true by default. */
  readonly filter?: boolean;
  /** Documents added to every retrieval, as in the paper's test of robustness. */
  readonly noise?: readonly Document[];
  /** The language of all the text, such as `en`; detected for each document by default. */
  readonly language?: string;
}

/** Set expansion as Chuang, Lee and Hsu (2011) describe it, best member first. */
export async function expandByPaper(
  retrieve: Retriever,
  seeds: readonly string[],
  options: PaperOptions = {},
): Promise<Member[]> {
  const { filter = true, noise = [], language, signal, threads } = options;
  const lexicon = new Lexicon();
  const passages = await readPassages([...(await retrieve(seeds, 50)), ...noise], lexicon, options);
  const keys = [...new Set(seeds.map((seed) => keyOfTerm(seed, language ?? detectLanguage(seed), lexicon)))];
  const candidates = await runOnce(passages, keys, lexicon, filter, { signal, threads });
  return candidates.map(({ score, mentions: [mention] }) => {
    const sentence = sentenceOf(mention);
    const evidence = [
      { source: locate(sentence.origin.document.source, sentence.origin.block), text: textOf(sentence) },
    ];
    return { term: textOf(mention), score: score / candidates[0].score, variants: [], evidence };
  });
}

/** A wrapper also brackets `however` and `is known`. The tagger tells such words from names and nouns. */
import type { JobOptions } from '../../runtime/job.js';
import { type AnalysedWord, analyseBatch } from '../../syntax/analysis.js';
import { shippedAnalyser } from '../../syntax/shipped.js';
import { tokenizeSentences } from '../../text/tokens.js';
import { type Mention, sentenceOf, textOf } from './passages.js';

/** Words on each side of a mention that the tagger sees: as many as its features reach. */
const TAGGED_SIDE = 2;
/** How many of the seeds' occurrences are tagged, to learn their part of speech. */
const SEED_SAMPLE = 60;
const MIN_TAG_SHARE = 0.2;

const HEAD_TAGS = ['NOUN', 'PROPN'];
/** `X` is a foreign word, such as the `da` of a name. */
const MODIFIER_TAGS = ['ADJ', 'NUM', 'X'];

/** Decides which mentions are noun phrases, or end in the seeds' own part of speech, as colours are adjectives. */
export class NominalTest {
  readonly #heads: ReadonlySet<string>;
  readonly #options: JobOptions;

  private constructor(heads: ReadonlySet<string>, options: JobOptions) {
    [this.#heads, this.#options] = [heads, options];
  }

  static async like(seeds: readonly Mention[], options: JobOptions): Promise<NominalTest> {
    const step = Math.ceil(seeds.length / SEED_SAMPLE);
    const sample = seeds.filter((_, at) => at % step === 0);
    const tags: string[] = [];
    for (const language of new Set(sample.map(({ passage }) => passage.language))) {
      const ofLanguage = sample.filter(({ passage }) => passage.language === language);
      for (const words of (await tag(ofLanguage, options)) ?? []) tags.push(words[words.length - 1].tag);
    }
    const usual = tags.filter((tag) => tags.filter((other) => other === tag).length >= MIN_TAG_SHARE * tags.length);
    return new NominalTest(new Set([...HEAD_TAGS, ...usual]), options);
  }

  /** The mentions, all of one language, that pass. All do in a language with no tagger. */
  async filter<T extends Mention>(mentions: readonly T[]): Promise<readonly T[]> {
    const tagged = await tag(mentions, this.#options);
    return tagged ? mentions.filter((_, at) => this.#passes(tagged[at])) : mentions;
  }

  #passes(words: readonly AnalysedWord[]): boolean {
    const modifies = ({ tag, text }: AnalysedWord): boolean =>
      this.#heads.has(tag) || MODIFIER_TAGS.includes(tag) || text === 'of';
    return this.#heads.has(words[words.length - 1].tag) && words.every(modifies);
  }
}

/** The tagged words of each mention, all of one language. */
async function tag(mentions: readonly Mention[], options: JobOptions): Promise<AnalysedWord[][] | undefined> {
  const analyser = mentions.length > 0 && (await shippedAnalyser(mentions[0].passage.language));
  if (!analyser) return undefined;
  const windows = mentions.map((mention) => {
    const { passage, from, to } = sentenceOf(mention);
    return { passage, from: Math.max(from, mention.from - TAGGED_SIDE), to: Math.min(to, mention.to + TAGGED_SIDE) };
  });
  const analyses = await analyseBatch(analyser, tokenizeSentences(windows.map(textOf), analyser.language), options);
  return mentions.map(({ passage: { starts, ends }, from, to }, at) => {
    const origin = starts[windows[at].from];
    return analyses[at].filter(({ start, end }) => origin + end > starts[from] && origin + start < ends[to - 1]);
  });
}

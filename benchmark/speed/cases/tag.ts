/** Tagging the encyclopedia with 100,000 of its own names, against spaCy's tokenizer and PhraseMatcher. */
import { Tagger, type TermSpan } from 'lexmine';
import { type Bench, brief, type Figure, speedUp } from '../case.ts';
import { countWords, encyclopedia, sample, scratchFile } from '../data.ts';
import { processorTime, stall } from '../measure.ts';
import { runPeer } from '../peers.ts';

const TERMS = 100_000;
/** The share of the articles that is tagged. */
const SHARE = 0.2;
const RUNS = 2;
/** Up to four capitalised words within a sentence, as the names of a gazetteer are. */
const NAME = /(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,}){0,3}(?=[ ,.])/g;
const COMMON_WORD = /\b[a-z]{3,}\b/g;
/** The sides are compared on this many texts. They differ where spaCy cuts at a hyphen, and where we fold a plural. */
const COMPARED = 100;
const MIN_AGREEMENT = 0.8;

/** The share of each side's spans that the other has too, whichever is less. */
function agreement(ours: readonly TermSpan[][], theirs: readonly number[][][]): number {
  const own = new Set(ours.flatMap((spans, text) => spans.map(({ start, end }) => `${text} ${start},${end}`)));
  const other = theirs.flatMap((spans, text) => spans.map((span) => `${text} ${span}`));
  return other.filter((span) => own.has(span)).length / Math.max(own.size, other.length);
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data || !bench.peers) return;
  const { articles } = encyclopedia(bench, bench.data);
  const distinct = (pattern: RegExp) => new Set(articles.flatMap((text) => [...new Set(text.match(pattern))]));
  const common = distinct(COMMON_WORD);
  const names = [...distinct(NAME)].filter((name) => !name.startsWith('The ') && !common.has(name.toLowerCase()));
  const terms = sample(names, TERMS / names.length);
  const texts = sample(articles, SHARE);
  const files = Object.entries({ terms, texts }).map(([name, list]) =>
    scratchFile(bench, `${name}.json`, JSON.stringify(list)),
  );
  // Neither side's clock runs while it compiles the list.
  const tagger = new Tagger(terms);
  await tagger.tag(texts.slice(0, 1));
  const ours = await processorTime(() => tagger.tag(texts), RUNS);
  const theirs = runPeer<{ seconds: number; spans: number[][][] }>('spacy', 'phrases.py', [...files, RUNS, COMPARED]);
  const shared = agreement(ours.result.slice(0, COMPARED), theirs.spans);
  if (!(shared >= MIN_AGREEMENT)) throw new Error(`lexmine and spaCy share only ${shared.toFixed(2)} of their spans`);
  const work = `Tagging ${brief(countWords(texts))} words with ${brief(terms.length)} terms`;
  yield speedUp({
    key: 'tagPeer',
    work: `${work}, processor time`,
    against: 'spaCy’s tokenizer and PhraseMatcher',
    ours: ours.seconds,
    theirs: theirs.seconds,
  });
  yield await stall('tag', work, () => tagger.tag(texts));
}

/** Segmenting, tagging and parsing on one core, against spaCy, on the text of each treebank's held-out splits. */
import { Analyser, readDocuments } from 'lexmine';
import { treebankPath } from '../../../training/treebanks.ts';
import { type Bench, brief, type Figure, speedUp } from '../case.ts';
import { sample } from '../data.ts';
import { canPin, onCores, time } from '../measure.ts';
import { parseWithSpacy, SPACY_MODELS } from '../peers.ts';

/** The two follow different standards for what a word is. */
const MAX_WORD_COUNT_GAP = 0.2;

async function heldOutSentences(data: string, language: string): Promise<string[]> {
  const sentences: string[] = [];
  for await (const { blocks } of readDocuments([
    treebankPath(data, language, 'dev'),
    treebankPath(data, language, 'test'),
  ])) {
    // The Chinese treebank does not record its text, so its words come with spaces that would do a segmenter's work.
    for (const { text } of blocks) sentences.push(language === 'zh' ? text.replaceAll(' ', '') : text);
  }
  return sentences;
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  if (!bench.data || !bench.peers || !canPin) return;
  for (const [language, model] of Object.entries(SPACY_MODELS)) {
    const sentences = sample(await heldOutSentences(bench.data, language), bench.scale);
    const analyser = await Analyser.load(language);
    const ours = await onCores(1, () => time(() => analyser.analyse(sentences)));
    const theirs = await onCores(1, async () => parseWithSpacy(bench, model, sentences));
    const words = ours.result.flat().length;
    if (Math.abs(theirs.words / words - 1) > MAX_WORD_COUNT_GAP) {
      throw new Error(`lexmine parsed ${words} words of ${language}, and spaCy ${theirs.words}`);
    }
    yield speedUp({
      key: `analyserPeer_${language}`,
      work: `Tagging and parsing ${brief(words)} words (${language}), one core`,
      against: `spaCy’s ${model}`,
      ours: ours.seconds,
      theirs: theirs.seconds,
    });
  }
}

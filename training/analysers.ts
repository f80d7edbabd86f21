/**
 * Rebuilds models/{en,ja,zh}.analyser, to the same bytes each time.
 *
 *     node --import @oxc-node/core/register training/analysers.ts $DATA [LANGUAGE...]
 */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Analyser, type Document, readLines } from '../dist/index.js';
import { readConllu } from '../dist/text/conllu.js';
import { normalizeToken } from '../dist/text/normalize.js';
import { articlesIn, webSentences, wholeArticles } from './data.ts';
import { TREEBANKS, treebankPath } from './treebanks.ts';

/** Shorter held-out sentences, such as "Thanks!", are common phrases. */
const MIN_HELD_OUT_LETTERS = 10;

const [data, ...chosen] = process.argv.slice(2);
if (!data) throw new Error('give the folder of the data sets; see docs/quality/data.md');

/** Tells whether a paragraph has a sentence of the development or test split, in any width or script. */
async function heldOut(language: string): Promise<(paragraph: string) => boolean> {
  const letters = (text: string): string => normalizeToken(text, language).replace(/\P{L}+/gu, '');
  const sentences = new Set<string>();
  for (const path of [treebankPath(data, language, 'dev'), treebankPath(data, language, 'test')]) {
    for await (const { text } of readConllu(readLines(path), path)) {
      if (letters(text).length >= MIN_HELD_OUT_LETTERS) sentences.add(letters(text));
    }
  }
  return (paragraph) => paragraph.split(/[。！？]|[.!?] /).some((sentence) => sentences.has(letters(sentence)));
}

/** Wikipedia's articles and leads, and the openly licensed web sentences. */
async function* background(language: string): AsyncGenerator<Document> {
  const isHeldOut = await heldOut(language);
  // The Chinese leads are the openings of the articles.
  const leads = language === 'zh' ? [] : articlesIn(join(data, language, 'wikipedia-leads.jsonl.gz'));
  const texts = [...wholeArticles(data, language), ...leads].map(({ text }) => text);
  for (const text of [...texts, ...webSentences(data, language)]) {
    const paragraphs = text.split('\n').filter((paragraph) => paragraph && !isHeldOut(paragraph));
    yield { source: language, blocks: paragraphs.map((paragraph) => ({ kind: 'paragraph', text: paragraph })) };
  }
}

for (const language of chosen.length > 0 ? chosen : Object.keys(TREEBANKS)) {
  const options = { language, background: background(language) };
  const analyser = await Analyser.train(treebankPath(data, language, 'train'), options);
  const path = fileURLToPath(new URL(`../models/${language}.analyser`, import.meta.url));
  await analyser.save(path);
  console.log(path);
}

/** What the SVM and the gate of a shipped model learn from. */
import type { LabelledSentence } from '../../dist/index.js';
import { spread } from '../data.ts';
import { isCommon, type Material } from './material.ts';
import { RECIPES } from './recipes.ts';
import { restated } from './restate.ts';
import { rewritten } from './rewrite.ts';

/** A third of the English leads are used in another form. */
const REWRITTEN_SHARE = 3;
const LATER_SENTENCES = 2;
const WEB_SHARE = 10;
/** How many unlabelled sentences, of articles and of specialised text, teach the lexicon and the gate. */
const UNLABELLED = 120_000;

/** The first sentence of each lead. */
export function firstSentences({ language, leads }: Material): LabelledSentence[] {
  return leads.map((lead, index) => {
    const rewrites = language === 'en' && index % REWRITTEN_SHARE === 0;
    return (rewrites && rewritten(lead.definition, isCommon(lead), index / REWRITTEN_SHARE)) || lead.definition;
  });
}

export function trainingSentences(material: Material): LabelledSentence[] {
  const { language, leads, running, specialised, web } = material;
  const { weights } = RECIPES[language];
  const other = (weight: number) => (text: string) => ({ text, isDefinition: false, presumed: true, weight });
  const labelled = [...material.labelled.general, ...material.labelled.specialised].map((sentence) => ({
    ...sentence,
    weight: sentence.isDoubtful ? weights.doubtful : 1,
  }));
  const presumed = [
    ...firstSentences(material).flatMap((first, index) => [
      { ...first, weight: weights.lead },
      ...leads[index].others.slice(0, LATER_SENTENCES).map((sentence) => ({ ...sentence, weight: weights.later })),
    ]),
    ...spread(web, Math.ceil(web.length / WEB_SHARE)).map(other(weights.web)),
    ...[running, specialised].flatMap((texts) => spread(texts, UNLABELLED)).map(other(0)),
  ];
  const written = material.written.map((sentence) => ({ ...sentence, weight: weights.written }));
  const plain = [...written, ...labelled, ...presumed].flatMap((sentence, index) =>
    restated(sentence, language, index),
  );
  const known = new Set(labelled.map(({ text }) => text));
  return [...written, ...labelled, ...plain, ...presumed.filter(({ text }) => !known.has(text))];
}

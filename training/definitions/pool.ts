/** Chooses the unlabelled sentences that a teacher marks for its student. */
import type { DefinitionModel } from '../../dist/index.js';
import { spread } from '../data.ts';
import { hasPlainOffsets } from './lessons.ts';
import type { Material } from './material.ts';
import { RECIPES } from './recipes.ts';
import { firstSentences } from './sentences.ts';

/** The teacher is slow, and a sentence that is plainly no definition teaches little: only this share may be any. */
const ORDINARY_SHARE = 0.25;
/** The others are the likeliest definitions among at most this many times as many. */
const OVERSAMPLING = 5;
const MAX_LENGTH: Readonly<Record<string, number>> = { en: 450, ja: 170, zh: 140 };
const MIN_LENGTH = 8;

/** `plain` is a model without a network. */
export async function pool(material: Material, plain: DefinitionModel): Promise<string[]> {
  const { language, labelled } = material;
  const sizes = RECIPES[language].pool;
  const known = new Set([...labelled.general, ...labelled.specialised].map(({ text }) => text));
  const isUsable = (text: string): boolean =>
    text.length >= MIN_LENGTH && text.length <= MAX_LENGTH[language] && hasPlainOffsets(text) && !known.has(text);
  const leads = firstSentences(material).map(({ text }) => text);
  const chosen = [spread(leads.filter(isUsable), sizes.leads)];
  for (const kind of ['specialised', 'running', 'later', 'web'] as const) {
    const texts = spread(material[kind].filter(isUsable), OVERSAMPLING * sizes[kind]);
    const results = await plain.score(texts, { language });
    const ranked = [...texts.keys()].sort((a, b) => results[b].score - results[a].score).map((at) => texts[at]);
    const likely = (1 - ORDINARY_SHARE) * sizes[kind];
    chosen.push(ranked.slice(0, likely), spread(ranked.slice(likely), sizes[kind] - likely));
  }
  return [...new Set(chosen.flat())];
}

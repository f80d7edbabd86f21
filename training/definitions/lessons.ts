/** What a teacher learns from: two lessons, of which only the second has the labelled specialised text. */
import type { LabelledSentence } from '../../dist/index.js';
import { type Judged, spread } from '../data.ts';
import type { Material } from './material.ts';

/** A line of a lesson, as teacher.py reads it. */
export interface Exercise extends Pick<LabelledSentence, 'text' | 'terms'> {
  readonly chance: number;
}

/** How often a doubtful sentence, and an article's first one, is a definition. */
const DOUBTFUL = 0.6;
const LEAD = 0.97;
const LEADS_A_LESSON: Readonly<Record<string, number>> = { en: 3000, ja: 800, zh: 800 };

/** Python counts a character beyond the basic plane once, and our offsets twice. */
export const hasPlainOffsets = (text: string): boolean => !/[\ud800-\udfff]/.test(text);

function exercise({ text, isDefinition, presumed, isDoubtful, terms }: Judged): Exercise {
  const chance = presumed ? LEAD : isDoubtful ? DOUBTFUL : 1;
  return isDefinition ? { text, chance, terms } : { text, chance: 0, terms: [] };
}

const exercises = (sentences: readonly Judged[]): Exercise[] =>
  sentences.filter(({ text }) => hasPlainOffsets(text)).map(exercise);

/** Every labelled sentence, the model-written ones first. */
export const labelledExercises = ({ written, labelled }: Material): Exercise[] =>
  exercises([...written, ...labelled.general, ...labelled.specialised]);

/** `number` is 0 or 1. Each lesson has its own leads, and in English its own half of the plentiful negatives. */
export function lesson({ language, leads, written, labelled }: Material, number: number): Exercise[] {
  const isOwn = (_: unknown, index: number): boolean => index % 2 === number;
  const general = labelled.general.filter((it, index) => it.isDefinition || language !== 'en' || isOwn(it, index));
  const first = spread(leads.filter(isOwn), LEADS_A_LESSON[language]).map(({ definition }) => definition);
  const specialised = number === 0 ? [] : [...labelled.specialised, ...labelled.specialised];
  return exercises([...written, ...general, ...first, ...specialised]);
}

/** The settings of each shipped definition model. They were chosen by measurement. */
import type { Native } from '../../dist/runtime/native.js';

export interface Recipe {
  /** The pretrained model on Hugging Face that is fine-tuned into the teacher. */
  readonly teacher: string;
  /** How many sentences of each kind the teacher marks. */
  readonly pool: Readonly<Record<'specialised' | 'running' | 'later' | 'web' | 'leads', number>>;
  /** As student.py takes them. */
  readonly student: readonly [epochs: number, temperature: number, hiding: number];
  /** How much each kind of sentence counts for the SVM, beside 1 for a labelled public one. */
  readonly weights: Readonly<Record<'written' | 'doubtful' | 'lead' | 'later' | 'web', number>>;
  readonly c: number;
  readonly blending: Native.Blending;
  readonly threshold: number;
}

const CJK = {
  teacher: 'FacebookAI/xlm-roberta-base',
  student: [12, 1, 0.02] as const,
  weights: { written: 3, doubtful: 0.3, lead: 0.2, later: 0.05, web: 0.05 },
  c: 0.01,
  blending: { network: 0.7, svm: 0.3, bias: 0, maxOpinion: 4 },
  threshold: 0.7,
};

export const RECIPES: Readonly<Record<string, Recipe>> = {
  en: {
    teacher: 'FacebookAI/roberta-base',
    pool: { specialised: 95_000, running: 55_000, later: 20_000, web: 10_000, leads: 20_000 },
    student: [9, 2, 0.05],
    weights: { written: 1.5, doubtful: 0.55, lead: 1.3, later: 0.15, web: 0.03 },
    c: 0.004,
    blending: { network: 0.6, svm: 0.4, bias: 0, maxOpinion: 4 },
    threshold: 0.65,
  },
  ja: { ...CJK, pool: { specialised: 18_000, running: 18_000, later: 6000, web: 2000, leads: 5000 } },
  zh: { ...CJK, pool: { specialised: 14_000, running: 28_000, later: 4000, web: 0, leads: 2200 } },
};

/** The rows of `npm run quality`, one a line. A floor is about 0.005 under its figure: raise it when the figure rises. */
import { classes, type Measure, sentences, suites } from './judges.ts';

export interface Row {
  readonly name: string;
  readonly measure: Measure;
  /** The least that each of the judge's figures may be. */
  readonly floors: Readonly<Record<string, number>>;
  /** Whether CI runs it. Together, those must take under five minutes on two cores. */
  readonly isQuick: boolean;
}

const quick = (name: string, measure: Measure, floors: Row['floors']): Row => ({
  name,
  measure,
  floors,
  isQuick: true,
});
const slow = (...row: Parameters<typeof quick>): Row => ({ ...quick(...row), isQuick: false });

/** The textbooks whose key terms are in bold. The others are plain text. */
const BOLD = '^(anatomy|astronomy|finance|political-science) ';

export const ROWS: readonly Row[] = [
  quick('WCL, term given', sentences('wcl', { withTerm: true }), { f1: 0.951 }),
  quick('WCL, text only', sentences('wcl'), { f1: 0.917, term: 0.946 }),
  quick('DEFT', sentences('deft'), { precision: 0.8, recall: 0.62, f1: 0.697, term: 0.9, span: 0.878 }),
  quick('DEFT, --broad', sentences('deft', { broad: true }), { f1: 0.731 }),

  quick('Terms, ACTER', suites('terms', 'terms'), { precision: 0.424, p100: 0.73 }),
  quick('Terms, reach', suites('reach', 'gazetteers'), { reach: 0.949, phrases: 0.939 }),

  quick('Classes, encyclopedia', classes('sets', 'encyclopedia'), { map20: 0.843, map50: 0.717, p100: 0.673 }),
  quick('Classes, Japanese', classes('ja', 'articles'), { map20: 0.844, p100: 0.847 }),
  quick('Classes, Chinese', classes('zh', 'articles'), { map20: 0.895, p100: 0.77 }),
  quick('Gazetteers', suites('expand', 'gazetteers'), { map20: 0.711, p100: 0.608 }),
  slow('Gazetteers, reviewed', suites('review', 'gazetteers'), { found: 0.669, coverage: 0.595 }),

  quick('Glossaries, bold', suites('glossary', 'glossaries', BOLD), { found: 0.973, meaning: 0.31 }),
  quick('Glossaries, plain', suites('glossary', 'glossaries', '-plain '), { found: 0.758, meaning: 0.319 }),
  quick('Glossaries, manuals', suites('glossary', 'glossaries', 'manual'), { found: 0.615, meaning: 0.066 }),
  quick('Glossaries, legal', suites('glossary', 'glossaries', 'legal'), { found: 0.995, whole: 0.971 }),
];

/**
 * The figures of docs/quality/expansion.md:
 *
 *     node --import @oxc-node/core/register benchmark/quality/expansion.ts SUITE CORPUS [--ablate]
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus, EXPANSION_SIGNALS, type ExpandOptions, type Expansion, evaluateExpansion, foldTerm } from 'lexmine';

const TOP = 150;
const BANDS = [0.9, 0.7, 0.5, 0.3, 0.1, 0];

interface GoldClass {
  readonly name: string;
  readonly closed?: boolean;
  /** How many of its members the corpus has. */
  readonly inCorpus: number;
  readonly queries: string[][];
  readonly gold: string[][];
  /** In English, every third class played no part in setting parameters. */
  readonly isHeldOut: boolean;
}

const [suite, source, ablate] = process.argv.slice(2);
if (!source) {
  console.error('usage: expansion.ts SUITE CORPUS [--ablate]; SUITE is a folder with classes.json and classes/');
  process.exit(2);
}
const corpus = await Corpus.from(source);
const [language] = corpus.languages;
const read = (...path: string[]): string => readFileSync(join(suite, ...path), 'utf8');
const classes = (JSON.parse(read('classes.json')) as GoldClass[]).map((entry, number): GoldClass => {
  const lines = read('classes', `${entry.name}.txt`).split('\n').filter(Boolean);
  return { ...entry, gold: lines.map((line) => line.split('\t')), isHeldOut: language === 'en' && number % 3 === 2 };
});

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const printRow = (...cells: (string | number)[]): void =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : cell)).join(' | ')} |`);

async function answer(some: readonly GoldClass[], options: ExpandOptions): Promise<Expansion[][]> {
  const answers: Expansion[][] = [];
  for (const { queries } of some) {
    answers.push(
      await corpus.expandAll(
        queries.map((seeds) => ({ seeds })),
        { ...options, evidence: 0 },
      ),
    );
  }
  return answers;
}

/** One row for all the classes, and one for those held out. */
function report(
  title: string,
  some: readonly GoldClass[],
  answers: Expansion[][],
  pick: (scores: Scores) => number[],
): void {
  const rows = some.map(({ gold, inCorpus }, at) =>
    pick(evaluateExpansion(answers[at], gold, { cutoffs: [20, 50, 100], language, size: inCorpus })),
  );
  const means = (chosen: number[][]): number[] =>
    chosen[0]?.map((_, column) => mean(chosen.map((row) => row[column]))) ?? [];
  printRow(title, ...means(rows), ...means(rows.filter((_, at) => some[at].isHeldOut)));
}

type Scores = ReturnType<typeof evaluateExpansion>;
const ranking = ({ cutoffs: [at20, at50, at100] }: Scores): number[] => [
  at20.meanAveragePrecision,
  at50.meanAveragePrecision,
  at100.precision,
];

console.log('MAP@20, MAP@50 and P@100: of all classes, then of those held out');
const ranked = await answer(classes, { top: TOP });
report('everything', classes, ranked, ranking);
for (const signal of ablate ? EXPANSION_SIGNALS : []) {
  report(`without ${signal}`, classes, await answer(classes, { top: TOP, omit: [signal] }), ranking);
}

console.log('\nPrecision, recall and F1 of whole lists: of the closed classes, then of those held out');
const closed = classes.filter((entry) => entry.closed !== false);
const whole = ({ precision, recall, f1 }: Scores): number[] => [precision, recall, f1];
report('cut by lexmine', closed, await answer(closed, {}), whole);
report('first 50', closed, await answer(closed, { top: 50 }), whole);

console.log('\nThe share of members in the gold list, by least score');
const judged = classes.flatMap(({ gold }, at) => {
  const keys = new Set(gold.flat().map((name) => foldTerm(name, language)));
  const members = ranked[at].flatMap((expansion) => expansion.members);
  return members.map(({ term, score }) => ({
    band: BANDS.find((least) => score >= least),
    isRight: keys.has(foldTerm(term, language)),
  }));
});
for (const least of BANDS)
  printRow(String(least), mean(judged.filter(({ band }) => band === least).map(({ isRight }) => Number(isRight))));

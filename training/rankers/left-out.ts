/** Runs the command under the judges, each class with the ranker that has seen nothing of its fold. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foldTerm } from '../../dist/index.js';
import { suitesIn } from '../data.ts';
import { classesOf, ENCYCLOPEDIAS, FOLDS, type Gold } from './prepare.ts';

const LEXMINE = fileURLToPath(new URL('../../bin/lexmine.js', import.meta.url));
const TOP = 150;
/** The least score of each band. A band counts in a suite only with this many members. */
const BANDS = [0.9, 0.7, 0.5, 0.3, 0.1, 0];
const LEAST_IN_BAND = 20;

type Figures = Record<string, number>;

interface Answer {
  readonly gold: Gold;
  readonly members: readonly { readonly term: string; readonly score: number }[];
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const printRow = (...cells: (string | number)[]): void =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : cell)).join(' | ')} |`);
const node = (args: readonly string[], input = ''): string =>
  execFileSync(process.execPath, args, { input, maxBuffer: 2 ** 30, stdio: ['pipe', 'pipe', 'ignore'] }).toString();

/** `folder` holds each suite's index, and each fold's ranker. */
export function reportLeftOut(data: string, folder: string): void {
  const judge = (name: string, args: readonly string[], input?: string): string =>
    node([join(data, '../judge', `${name}.mjs`), ...args], input);
  const expand = (suite: string, fold: number): string[] => [
    ...[LEXMINE, 'expand', '--corpus', join(folder, `${suite}.index`)],
    ...['--model', join(folder, `expansion-${fold}.ranker`)],
  ];

  const measure = (suite: string, path: string, isReviewed: boolean) => {
    const classes = classesOf(path, suite);
    const golds = classes.flatMap((gold) => gold.queries.map(() => gold));
    const queries = judge('sets', ['queries', path]).trim().split('\n');
    const rows: string[] = [];
    const answers: Answer[] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      const own = [...golds.keys()].filter((at) => golds[at].fold === fold);
      if (own.length === 0) continue;
      const args = [...expand(suite, fold), '--queries', '-', '--top', String(TOP), '--format', 'jsonl'];
      const lines = node(args, own.map((at) => queries[at]).join('\n'))
        .trim()
        .split('\n');
      rows.push(...lines);
      answers.push(...lines.map((line, at): Answer => ({ gold: golds[own[at]], members: JSON.parse(line).members })));
    }
    const figures: Figures = {
      ...JSON.parse(judge('sets', ['score', path, '-'], rows.join('\n'))),
      ...(isReviewed && JSON.parse(judge('review', [path, process.execPath, ...expand(suite, classes[0].fold)]))),
    };
    printRow(suite, figures.map20, figures.p100, figures.found ?? '', figures.coverage ?? '');
    return { suite, figures, bands: bandsOf(answers) };
  };

  console.log('| Suite | MAP@20 | P@100 | found | coverage |');
  const gazetteers = suitesIn(data, 'gazetteers').map(([suite, path]) => measure(suite, path, true));
  const encyclopedias = Object.keys(ENCYCLOPEDIAS).map((suite) => measure(suite, join(data, suite), false));
  for (const [title, pattern] of Object.entries({
    English: /^(?!ja|zh)/,
    'Japanese and Chinese': /^ja|^zh/,
    All: /./,
  })) {
    const some = gazetteers.filter(({ suite }) => pattern.test(suite));
    const means = ['map20', 'p100', 'found', 'coverage'].map((name) => mean(some.map(({ figures }) => figures[name])));
    printRow(`${title} gazetteers`, ...means);
  }

  console.log('\n| Least score | Mean score | Mean precision | Least | Greatest |');
  BANDS.forEach((least, band) => {
    const all = [...gazetteers, ...encyclopedias].flatMap(({ bands }) => bands[band] ?? []);
    const precisions = all.map(({ precision }) => precision);
    const spread = [Math.min(...precisions), Math.max(...precisions)];
    printRow(String(least), mean(all.map(({ score }) => score)), mean(precisions), ...spread);
  });
}

/** By band: the mean score of the members, and the share of them that are in the gold list. */
function bandsOf(answers: readonly Answer[]): ({ score: number; precision: number } | undefined)[] {
  const keys = new Map(
    [...new Set(answers.map(({ gold }) => gold))].map((gold) => [
      gold,
      new Set(gold.members.flat().map((it) => foldTerm(it))),
    ]),
  );
  const judged = answers.flatMap(({ gold, members }) =>
    members.map(({ term, score }) => ({ score, isRight: keys.get(gold)?.has(foldTerm(term)) })),
  );
  return BANDS.map((least) => {
    const band = judged.filter(({ score }) => BANDS.find((other) => score >= other) === least);
    if (band.length < LEAST_IN_BAND) return undefined;
    return { score: mean(band.map(({ score }) => score)), precision: mean(band.map(({ isRight }) => Number(isRight))) };
  });
}

/**
 * Table 1 of the set-expansion paper, on the first nine classes of a suite:
 *
 *     node --import @oxc-node/core/register benchmark/quality/table1.ts $DATA/sets
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus, type Document, evaluateExpansion, expandByPaper, type Retriever, readDocuments } from 'lexmine';

const CLASSES = 9;
const NOISE_PAGES = 500;
const CUTOFFS = [25, 50, 75, 100];

const [suite] = process.argv.slice(2);
if (!suite) {
  console.error(
    'usage: table1.ts SUITE, a folder with classes.json, classes/, encyclopedia.jsonl.gz and web-pages.jsonl.gz',
  );
  process.exit(2);
}

const classes: { name: string; seedPool: string[] }[] = JSON.parse(readFileSync(join(suite, 'classes.json'), 'utf8'));
const corpus = await Corpus.from(join(suite, 'encyclopedia.jsonl.gz'));
const noise: Document[] = [];
for await (const page of readDocuments(join(suite, 'web-pages.jsonl.gz'))) if (noise.push(page) === NOISE_PAGES) break;

const SETTINGS = {
  Unfiltered: { filter: false },
  'Unfiltered, noise': { filter: false, noise },
  Filtered: { filter: true },
  'Filtered, noise': { filter: true, noise },
};

const printRow = (cells: readonly string[]): void => console.log(`| ${cells.join(' | ')} |`);
const cell = (precisions: readonly number[], digits: number): string =>
  precisions.map((p) => p.toFixed(digits)).join(' ');

console.log(`Precision at ${CUTOFFS.join(', ')}, bagged from ten seeds\n`);
printRow(['Class', ...Object.keys(SETTINGS)]);
printRow(['---', ...Object.keys(SETTINGS).map(() => '---')]);
const rows: number[][][] = [];
for (const { name, seedPool: seeds } of classes.slice(0, CLASSES)) {
  const lines = readFileSync(join(suite, 'classes', `${name}.txt`), 'utf8').split('\n');
  const gold = lines.filter(Boolean).map((line) => line.split('\t'));
  // The four settings draw the same seeds, and share the retrievals.
  const retrieved = new Map<string, Promise<Document[]>>();
  const retrieve: Retriever = (drawn, limit) => {
    const documents = retrieved.get(String(drawn)) ?? corpus.retrieve(drawn, limit);
    retrieved.set(String(drawn), documents);
    return documents;
  };
  const row = await Promise.all(
    Object.values(SETTINGS).map(async (options) => {
      const members = await expandByPaper(retrieve, seeds, options);
      return evaluateExpansion([{ seeds, members }], gold, { cutoffs: CUTOFFS }).cutoffs.map(
        ({ precision }) => precision,
      );
    }),
  );
  rows.push(row);
  printRow([name, ...row.map((precisions) => cell(precisions, 2))]);
}
const means = rows[0].map((_, setting) =>
  CUTOFFS.map((_, k) => rows.reduce((sum, row) => sum + row[setting][k], 0) / rows.length),
);
printRow(['Mean', ...means.map((precisions) => cell(precisions, 3))]);

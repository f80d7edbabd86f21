/** The shipped English model on WCL and DEFT, and how well its scores are calibrated: `definitions.ts DATA`. */
import { join } from 'node:path';
import { foldTerm, type ScoreResult, type Sentence, scoreSentences } from 'lexmine';
import { confusionOf, scoresOf } from '../../dist/definitions/evaluation.js';
import { gzippedLines } from '../speed/data.ts';

interface GoldSpan {
  readonly type: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

interface Gold extends Sentence {
  readonly label: number;
  readonly term: string | null;
  readonly spans?: readonly GoldSpan[];
}

const [data] = process.argv.slice(2);
if (data === undefined) throw new Error('usage: definitions.ts DATA');
const [wcl, deft] = ['wcl', 'deft'].map((name) =>
  gzippedLines(join(data, 'en', `${name}.jsonl.gz`)).map((line): Gold => JSON.parse(line)),
);

const mean = (values: number[]): string =>
  values.length > 0 ? (values.reduce((a, b) => a + b) / values.length).toFixed(3) : '';
const key = (term: string): string => foldTerm(term.replace(/^(?:the|an?) /i, ''));
const spansOf = ({ spans = [] }: Gold, type: string): GoldSpan[] => spans.filter((span) => span.type === type);

function hasTerm(gold: Gold, { term }: ScoreResult): number[] {
  const terms = [gold.term ?? [], spansOf(gold, 'Term').map(({ text }) => text)].flat().map(key);
  return terms.length > 0 ? [Number(terms.includes(key(term?.text ?? '')))] : [];
}

/** F1 over characters, with the nearest gold definition. */
function overlap(gold: Gold, { definition }: ScoreResult): number[] {
  const { start, end } = definition ?? { start: 0, end: 0 };
  const shares = spansOf(gold, 'Definition').map(
    (span) =>
      (2 * Math.max(0, Math.min(end, span.end) - Math.max(start, span.start))) / (end - start + span.end - span.start),
  );
  return shares.length > 0 ? [Math.max(...shares)] : [];
}

async function row(
  name: string,
  gold: Gold[],
  sentences: (string | Sentence)[],
  broad = false,
): Promise<ScoreResult[]> {
  const results = await scoreSentences(sentences, { language: 'en', broad });
  const { precision, recall, f1 } = scoresOf(
    gold.map(({ label }, index) => confusionOf(label === 1, results[index].isDefinition)),
  );
  const among = (measure: typeof overlap): string =>
    mean(
      gold.flatMap((it, index) => (it.label === 1 && results[index].isDefinition ? measure(it, results[index]) : [])),
    );
  console.log(
    `| ${[name, ...[precision, recall, f1].map((value) => value.toFixed(3)), among(hasTerm), among(overlap)].join(' | ')} |`,
  );
  return results;
}

const texts = (gold: Gold[]): string[] => gold.map(({ text }) => text);
await row('WCL, term given', wcl, wcl);
await row('WCL, text only', wcl, texts(wcl));
await row('DEFT', deft, texts(deft));
const results = await row('DEFT, `--broad`', deft, texts(deft), true);

for (let fifth = 0; fifth < 5; fifth++) {
  const labels = deft
    .filter((_, index) => Math.min(4, Math.floor(5 * results[index].score)) === fifth)
    .map(({ label }) => label);
  console.log(`| ${(fifth / 5).toFixed(1)} to ${((fifth + 1) / 5).toFixed(1)} | ${labels.length} | ${mean(labels)} |`);
}

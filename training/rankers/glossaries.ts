/** Surveys every corpus that has its authors' glossary, for `src/glossary.rs`, and measures the result. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handleOf } from '../../dist/corpus/corpus.js';
import { gatherDefinitions } from '../../dist/glossary/gathering.js';
import { withoutRepeats } from '../../dist/glossary/repeats.js';
import { answer, pack } from '../../dist/glossary/statements.js';
import { statementsOf } from '../../dist/glossary/survey.js';
import { type Document, readDocuments } from '../../dist/index.js';
import { runJob } from '../../dist/runtime/job.js';
import type { Native } from '../../dist/runtime/native.js';
import { gather } from '../../dist/runtime/pipeline.js';
import { lines } from '../data.ts';
import { foldOf, sample, suitesIn } from './prepare.ts';

interface Gold {
  readonly names: string[];
  readonly definition: string;
}

/** The sizes of a corpus's samples, in characters: users also bring a chapter, or a few pages. */
const SAMPLES = [30_000, 150_000];
/** The suites that each row of docs/quality/glossary.md is the mean of. */
const KINDS = {
  'Textbooks with bold': /^(?:anatomy|astronomy|finance|political-science)$/,
  'Textbooks in plain text': /-plain$/,
  Manuals: /^(?:vue|opentelemetry|fabric|httpd|rust|electron|scikit)/,
  'Legal texts': /^(?:gdpr|common-paper|mpl|cc-by)/,
};

const unpacked = ({ texts, numbers }: Native.Statements): object => ({ texts, numbers: [...numbers] });

/** Only a whole corpus teaches the choice of definitions, so only its questions are answered. */
async function surveyed(
  documents: AsyncIterable<Document> | Document[],
  gold: Gold[],
  index: string,
  isSample: boolean,
) {
  const gathered = await gatherDefinitions(documents, { onProblem: ({ message }) => console.error(message) });
  const handle = handleOf(gathered.corpus);
  const [statements, terms] = [
    await statementsOf(gathered, {}),
    gold.map(({ names }) => handle.normalize('terms', names)),
  ];
  const survey = await runJob({}, (job) => handle.index.survey(job, statements));
  const answers = isSample ? [] : await answer(await runJob({}, (job) => survey.find(job, terms)), undefined, {});
  await gathered.corpus.save(index);
  gathered.corpus.close();
  const definitions = gold.map(({ definition }) => definition);
  const packed = await pack(answers, () => false, {});
  return { index, isSample, terms, definitions, statements: unpacked(statements), answers: unpacked(packed) };
}

/** Writes the indexes and `glossaries.json` into a folder, and returns that file. */
export async function prepareGlossaries(data: string, folder: string): Promise<string> {
  const suites: object[] = [];
  for (const [name, path] of suitesIn(data, 'glossaries')) {
    const gold: Gold[] = lines(join(path, 'gold.jsonl')).map((line) => JSON.parse(line));
    const documents = await gather(withoutRepeats(readDocuments(join(path, 'corpus.jsonl.gz'))));
    const parts = [documents, ...SAMPLES.map((size) => sample(documents, size))];
    for (const [number, part] of parts.entries()) {
      if (!part?.length) continue;
      const index = join(folder, `glossary-${name}-${number}.index`);
      suites.push({ name, fold: foldOf(name), ...(await surveyed(part, gold, index, number > 0)) });
    }
  }
  const list = join(folder, 'glossaries.json');
  writeFileSync(list, JSON.stringify(suites));
  return list;
}

/** Runs the command under the judge, each suite with the ranker in `folder` that has seen nothing of its fold. */
export function reportGlossaries(data: string, folder: string): void {
  const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
  const lexmine = [process.execPath, '--import', path('with-ranker.js'), path('../../bin/lexmine.js')];
  const measure = (job: string, name: string): Record<string, number> => {
    const env = { ...process.env, ONLY: `^${name} `, RANKER: join(folder, `glossary-${foldOf(name)}.ranker`) };
    const args = [job, join(data, 'glossaries'), ...lexmine];
    const stdio = ['ignore', 'pipe', 'inherit'] as const;
    return JSON.parse(execFileSync(join(data, '../judge/suites.sh'), args, { env, stdio: [...stdio] }).toString());
  };
  console.log('| Suites | found | meaning | meaning, terms given |');
  for (const [title, pattern] of Object.entries(KINDS)) {
    const names = suitesIn(data, 'glossaries').flatMap(([name]) => (pattern.test(name) ? [name] : []));
    const [chosen, given] = ['glossary', 'lookup'].map((job) => names.map((name) => measure(job, name)));
    const mean = (rows: Record<string, number>[], figure: string): string =>
      (rows.reduce((sum, row) => sum + row[figure], 0) / rows.length).toFixed(3);
    console.log(`| ${title} | ${mean(chosen, 'found')} | ${mean(chosen, 'meaning')} | ${mean(given, 'meaning')} |`);
  }
}

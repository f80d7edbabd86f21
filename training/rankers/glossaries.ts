/** Surveys every corpus that has its authors' glossary, for `src/glossary.rs`, and measures the result. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handleOf } from '../../dist/corpus/corpus.js';
import { gatherDefinitions } from '../../dist/glossary/gathering.js';
import { withoutRepeats } from '../../dist/glossary/repeats.js';
import { answer, pack } from '../../dist/glossary/statements.js';
import { type Document, readDocuments } from '../../dist/index.js';
import { runJob } from '../../dist/runtime/job.js';
import type { Native } from '../../dist/runtime/native.js';
import { gather } from '../../dist/runtime/pipeline.js';
import { lines, suitesIn } from '../data.ts';
import { foldOf, sample } from './prepare.ts';
import { labelledTerms, verdictOf } from './verdicts.ts';

interface Gold {
  readonly names: string[];
  readonly definition: string;
}

/** A corpus as it is, a sample of its documents, or all of them without their bold. */
type Kind = 'whole' | 'sample' | 'plain';

/** The sizes of a corpus's samples, in characters: users also bring a chapter, or a few pages. */
const SAMPLES = [30_000, 150_000];
/** Manuals often end with a licence, whose terms are not theirs. */
const LICENCE = 'mpl-2.0';
/** The suites that each row of docs/quality/glossary.md is the mean of. */
const KINDS = {
  'Textbooks with bold': /^(?:anatomy|astronomy|finance|political-science)$/,
  'Textbooks in plain text': /-plain$/,
  Manuals: /^(?:vue|opentelemetry|fabric|httpd|rust|electron|scikit)/,
  'Legal texts': /^(?:gdpr|common-paper|mpl|cc-by)/,
};

const withoutMarks = (document: Document): Document => ({
  ...document,
  blocks: document.blocks.map((block) => ({ ...block, marks: undefined })),
});

const unpacked = ({ texts, numbers }: Native.Statements): object => ({ texts, numbers: [...numbers] });

/** Only a whole corpus has its questions answered. A sample teaches what its own statements do. */
async function surveyed(name: string, documents: Document[], gold: Gold[], index: string, kind: Kind) {
  const gathered = await gatherDefinitions(documents, { onProblem: ({ message }) => console.error(message) });
  const handle = handleOf(gathered.corpus);
  const { statements } = gathered;
  const terms = gold.map(({ names }) => handle.normalize('terms', names));
  const labelled = (kind === 'plain' ? [] : await labelledTerms(name, gathered)).map(
    ([term, isKept]) => [handle.normalize('terms', [term]), isKept] as const,
  );
  const survey = await runJob({}, (job) => handle.index.survey(job, statements));
  const sought = await runJob({}, (job) => survey.find(job, [...terms, ...labelled.map(([names]) => names)]));
  const answers = kind !== 'whole' ? [] : await answer(sought, undefined, {});
  await gathered.corpus.save(index);
  gathered.corpus.close();
  return {
    ...{ name, fold: foldOf(name), index, kind, terms, labelled },
    definitions: gold.map(({ definition }) => definition),
    statements: unpacked(statements),
    answers: unpacked(await pack(answers, () => false, {})),
    verdicts: [...gathered.definitions, ...answers].map(verdictOf),
  };
}

/** Writes the indexes and `glossaries.json` into a folder, and returns that file. */
export async function prepareGlossaries(data: string, folder: string): Promise<string> {
  const suites: object[] = [];
  const licence = await gather(readDocuments(join(data, 'glossaries', LICENCE, 'corpus.jsonl.gz')));
  for (const [name, path] of suitesIn(data, 'glossaries')) {
    const gold: Gold[] = lines(join(path, 'gold.jsonl')).map((line) => JSON.parse(line));
    const documents = await gather(withoutRepeats(readDocuments(join(path, 'corpus.jsonl.gz'))));
    const add = async (part: Document[] | undefined, kind: Kind): Promise<void> => {
      if (part?.length)
        suites.push(await surveyed(name, part, gold, join(folder, `glossary-${suites.length}.index`), kind));
    };
    await add(KINDS.Manuals.test(name) && !/-(?:ja|zh)$/.test(name) ? [...documents, ...licence] : documents, 'whole');
    for (const size of SAMPLES) await add(sample(documents, size), 'sample');
    if (KINDS['Textbooks with bold'].test(name)) await add(documents.map(withoutMarks), 'plain');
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

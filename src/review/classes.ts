/** Building classes: suggestions, mentions and a preview, all from the rows of the file. */
import { Corpus } from '../corpus/corpus.js';
import { hasIndex } from '../corpus/indexing.js';
import type { Member, Query } from '../expansion/index.js';
import type { Glossary } from '../glossary/index.js';
import type { JobOptions } from '../runtime/job.js';
import type { Sources } from '../sources/types.js';
import { type TagFormat, Tagger } from '../tagging/index.js';
import { classExports, glossaryExports } from './downloads.js';
import { Ledger } from './ledger.js';
import { blocksOf, mentionsIn } from './passages.js';
import type { Preview, Row, Suggestion } from './protocol.js';
import { writeSeeds } from './seeding.js';
import { isRepeatable } from './sources.js';
import { classesOf, isMember, namesOf, standingOf } from './standing.js';
import { vocabularySearch } from './vocabulary.js';
import type { ReviewOptions, Work } from './work.js';

const PASSAGES = 3;
const MENTIONING_DOCUMENTS = 4;
const MAX_PREVIEW_LENGTH = 200_000;
/** The most seeds or counter-examples that a query takes. Of more, the latest count. */
const MAX_EXAMPLES = 10_000;

const latest = (rows: readonly Row[]): string[] => rows.slice(-MAX_EXAMPLES).map(({ term }) => term);

/** A query for each class that has a member. No name that has been decided is suggested again. */
function queriesOf(rows: readonly Row[]): Query[] {
  const queries = [...classesOf(rows)].map(([label, own]) => ({
    label,
    seeds: latest(own.filter(isMember)),
    not: latest(own.filter((row) => standingOf(row) === 'rejected')),
    skip: own.flatMap(namesOf),
  }));
  return queries.filter(({ seeds }) => seeds.length > 0);
}

async function highlighted(members: readonly Member[], job: JobOptions): Promise<Suggestion[]> {
  if (members.length === 0) return [];
  const texts = members.flatMap(({ evidence }) => evidence.map(({ text }) => text));
  const spans = await new Tagger(members).tag(texts, job);
  let at = 0;
  return members.map(({ term, variants, score, frequency, evidence }) => {
    const passages = evidence.map((passage) => {
      const own = spans[at++].filter((span) => span.term === term);
      return { ...passage, marks: own.map(({ start, end }) => ({ start, end })) };
    });
    return { term, variants, score, frequency, passages };
  });
}

/** The document at index `at`, when those that mention the most members come first. */
async function preview(corpus: Corpus, members: readonly Row[], at: number, job: JobOptions): Promise<Preview | null> {
  const documents = members.length > 0 ? await corpus.retrieve(latest(members), at + 2, job) : [];
  if (at >= documents.length) return null;
  let room = MAX_PREVIEW_LENGTH;
  const shown = blocksOf(documents[at]).flatMap((block) => {
    const text = block.text.slice(0, Math.max(0, room));
    room -= block.text.length;
    return text ? [{ ...block, text }] : [];
  });
  const spans = await new Tagger(members).tag(
    shown.map(({ text }) => text),
    job,
  );
  const blocks = shown.map((block, index) => ({ ...block, marks: spans[index] }));
  return { source: documents[at].source, blocks, isCut: room < 0, hasNext: documents.length > at + 1 };
}

export async function startClasses(sources: Sources, earlier: Glossary, options: ReviewOptions): Promise<Work> {
  const { signal, threads, field, language, exclude, offline, cache } = options;
  const job = { signal, threads };
  const corpus = await Corpus.from(sources, options);
  const ledger = new Ledger(options.out, earlier, job);
  const label = await writeSeeds(corpus, ledger, options).catch((error) => {
    corpus.close();
    throw error;
  });
  const members = (): Row[] =>
    [...classesOf(ledger.rows)].flatMap(([name, rows]) => rows.filter(isMember).map((it) => ({ ...it, label: name })));
  const hasOwnText = isRepeatable(sources) && !(await hasIndex(sources));
  // What could not be read has been reported once.
  const reading = { ...job, field, language, exclude, offline, cache, onProblem: () => {} };
  const tag = (format: TagFormat) =>
    new Tagger(members()).format(hasOwnText ? sources : corpus.documents(job), format, reading);
  const search = vocabularySearch(corpus, job);
  return {
    mode: 'classes',
    language: corpus.languages[0],
    label,
    ledger,
    exports: [...classExports(members, tag), ...glossaryExports(ledger)],
    close: () => corpus.close(),
    handlers: {
      async suggest({ label: wanted, top }) {
        const answers = await corpus.expandAll(queriesOf(ledger.rows), { ...job, top, evidence: PASSAGES });
        return highlighted(answers.find((answer) => answer.label === wanted)?.members ?? [], job);
      },
      search: ({ text }) => search(text),
      mentions: async ({ names }) =>
        mentionsIn((await corpus.retrieve(names, MENTIONING_DOCUMENTS, job)).flatMap(blocksOf), names),
      preview: ({ at }) => preview(corpus, members(), at, job),
    },
  };
}

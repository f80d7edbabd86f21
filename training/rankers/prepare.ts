/** Indexes every corpus that a ranker is fitted on, and lists each with its gold terms for the program in src/. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus, type Document, readDocuments } from '../../dist/index.js';
import { normalizeTerm } from '../../dist/terms/fold.js';
import { lines, suitesIn, webSentences } from '../data.ts';
import { templated } from './templated.ts';

/** A class, or the terms of a glossary. */
export interface Gold {
  readonly name: string;
  /** The fold in which it is left out of the fit. */
  readonly fold: number;
  /** The names of each member. */
  readonly members: string[][];
  /** Members that are fit to be seeds. */
  readonly seeds: string[];
  /** The judge's own queries. */
  readonly queries: string[][];
}

interface Suite {
  readonly name: string;
  readonly kind: 'gazetteer' | 'encyclopedia' | 'glossary' | 'background' | 'reference';
  readonly index: string;
  /** Whether it is only a part of its corpus. */
  readonly isSample: boolean;
  /** Whether its gold terms are the terminology of a field, as opposed to names. */
  readonly hasTerminology?: boolean;
  readonly classes: Gold[];
}

export const FOLDS = 3;

/** Each field is left out of the fit as a whole: its suites, their samples, and all of a manual's translations. */
const FIELDS: readonly (readonly [RegExp, number])[] = [
  [/^(?:crossner|fewnerd|political|philosophy|finance|marketing|vue|httpd|gdpr)/, 0],
  [/^(?:anatem|bc5cdr|jnlpba|materials|ja|anatomy|chemistry|astronomy|fabric|rust|electron)/, 1],
  [/./, 2],
];

/** The gazetteers whose classes are terminology. */
const TECHNICAL = /^(?:anatem|bc5cdr|crossner-ai|crossner-science|cyber|jnlpba|jobs|materials|recipes|stackoverflow)$/;

/** The sizes of a corpus's samples, in characters. */
const SAMPLES = { gazetteer: [8_000, 30_000, 120_000], encyclopedia: [150_000, 1_500_000] };

/** The folder and the corpus of each. */
export const ENCYCLOPEDIAS = { sets: 'encyclopedia', ja: 'articles', zh: 'articles' };

const languageOf = (suite: string): string => /^(?:ja|zh)/.exec(suite)?.[0] ?? 'en';
export const foldOf = (suite: string): number => FIELDS.find(([pattern]) => pattern.test(suite))?.[1] ?? 0;

export function classesOf(folder: string, suite: string): Gold[] {
  const language = languageOf(suite);
  const normal = (term: string): string => normalizeTerm(term, language);
  const classes: { name: string; seedPool: string[]; queries: string[][] }[] = JSON.parse(
    readFileSync(join(folder, 'classes.json'), 'utf8'),
  );
  return classes.map(({ name, seedPool, queries }, number) => ({
    name,
    // The English encyclopedia is one corpus with many classes, and these are left out in turn.
    fold: suite === 'sets' ? number % FOLDS : foldOf(suite),
    members: lines(join(folder, 'classes', `${name}.txt`)).map((line) => line.split('\t').map(normal)),
    seeds: seedPool.map(normal),
    queries: queries.map((seeds) => seeds.map(normal)),
  }));
}

function glossaryOf(folder: string, suite: string): Gold[] {
  const names = (line: string): string[] => (JSON.parse(line) as { names: string[] }).names;
  const language = suite.endsWith('-zh') ? 'zh' : 'en';
  const members = lines(join(folder, 'gold.jsonl')).map((line) => names(line).map((it) => normalizeTerm(it, language)));
  return [{ name: suite, fold: foldOf(suite), members, seeds: [], queries: [] }];
}

/** Every so-manyth document from an offset that depends on the size, up to that many characters. */
export function sample(documents: readonly Document[], size: number): Document[] | undefined {
  const lengthOf = ({ blocks }: Document): number => blocks.reduce((sum, { text }) => sum + text.length, 0);
  const step = Math.floor(documents.reduce((sum, document) => sum + lengthOf(document), 0) / size);
  return step < 2 ? undefined : documents.filter((_, number) => number % step === (size / 1000) % step);
}

/**
 * Writes the indexes and `suites.json` into a folder, and returns that file. Only the word vectors need the reference text.
 */
export async function prepare(data: string, folder: string, withReference = false): Promise<string> {
  const suites: Suite[] = [];
  const add = async (suite: Omit<Suite, 'index'>, build: () => Promise<Corpus>): Promise<void> => {
    const index = join(folder, `${suite.name}.index`);
    suites.push({ ...suite, index });
    const corpus = await build();
    await corpus.save(index);
    corpus.close();
  };
  const addWithSamples = async (name: string, kind: keyof typeof SAMPLES, path: string, classes: Gold[]) => {
    const documents: Document[] = [];
    for await (const document of readDocuments(path)) documents.push(document);
    await add({ name, kind, isSample: false, hasTerminology: TECHNICAL.test(name), classes }, () =>
      Corpus.from(documents),
    );
    for (const size of SAMPLES[kind]) {
      const some = sample(documents, size);
      if (some) await add({ name: `${name}@${size}`, kind, isSample: true, classes }, () => Corpus.from(some));
    }
  };

  for (const [name, path] of suitesIn(data, 'gazetteers')) {
    await addWithSamples(name, 'gazetteer', join(path, 'corpus.jsonl.gz'), classesOf(path, name));
    const language = languageOf(name);
    for (const [number, { texts, classes }] of templated(path, language).entries()) {
      const golds = classes.map((members, at): Gold => {
        const names = members.map((member) => normalizeTerm(member, language));
        return { name: String(at), fold: foldOf(name), members: names.map((it) => [it]), seeds: names, queries: [] };
      });
      const documents = texts.map((text) => ({ text, format: 'markdown' as const }));
      const suite = { name: `${name}~${number}`, kind: 'gazetteer', isSample: true, classes: golds } as const;
      await add(suite, () => Corpus.from(documents, { language }));
    }
  }
  for (const [name, file] of Object.entries(ENCYCLOPEDIAS)) {
    await addWithSamples(name, 'encyclopedia', join(data, name, `${file}.jsonl.gz`), classesOf(join(data, name), name));
  }
  for (const [name, path] of suitesIn(data, 'glossaries')) {
    const classes = glossaryOf(path, name);
    await add({ name, kind: 'glossary', isSample: false, hasTerminology: true, classes }, () =>
      Corpus.from(join(path, 'corpus.jsonl.gz')),
    );
  }
  for (const language of ['en', 'ja', 'zh']) {
    await add({ name: `background-${language}`, kind: 'background', isSample: false, classes: [] }, () => {
      const blocks = webSentences(data, language).map((text) => ({ kind: 'paragraph' as const, text }));
      // There is little open web text in Japanese and Chinese.
      const articles = language === 'en' ? [] : [join(data, language, 'articles.jsonl.gz')];
      return Corpus.from([{ source: 'web', blocks }, ...articles], { language });
    });
    if (!withReference) continue;
    const leads = join(data, language, 'wikipedia-leads.jsonl.gz');
    await add({ name: `leads-${language}`, kind: 'reference', isSample: false, classes: [] }, () =>
      Corpus.from(leads, { language }),
    );
  }
  const list = join(folder, 'suites.json');
  writeFileSync(list, JSON.stringify(suites));
  return list;
}

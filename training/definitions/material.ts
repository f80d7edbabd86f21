/** The text of one language that the definition models learn from, read once. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type LabelledSentence, readDocuments } from '../../dist/index.js';
import { isProse } from '../../dist/text/document.js';
import { detectLanguage } from '../../dist/text/language.js';
import {
  articleTexts,
  type Judged,
  type Lead,
  labelledSentences,
  leads,
  lines,
  splitSentences,
  suitesIn,
  webSentences,
  writtenSentences,
} from '../data.ts';

export interface Material {
  readonly language: string;
  /** There are far more people and villages than a model needs, so these are not all. */
  readonly leads: readonly Lead[];
  /** Sentences of whole articles, and later ones of the leads' articles. */
  readonly running: readonly string[];
  readonly later: readonly string[];
  readonly web: readonly string[];
  /** Sentences of textbooks, manuals, papers and legal texts. */
  readonly specialised: readonly string[];
  /** Model-written sentences. */
  readonly written: readonly LabelledSentence[];
  /** The model-labelled sentences of the articles and the web, and those of the specialised texts. */
  readonly labelled: { readonly general: Judged[]; readonly specialised: Judged[] };
}

/** The gazetteers whose text is papers, judgments or technical talk, under an open licence. */
const GAZETTEERS = ['anatem', 'bc5cdr', 'materials', 'legal', 'stackoverflow'];
/** A sentence that has this many words in a row in common with a scoring set is left out. */
const SHARED_RUN = 8;

/** The title is a common noun: it has an article, or stands somewhere in lower case. */
export function isCommon({ title, text, later = [] }: Lead): boolean {
  return /^An? /.test(text) || `${text} ${later.join(' ')}`.includes(title.replace(/ \(.*/, '').toLowerCase());
}

const KEEPS: Readonly<Record<string, (lead: Lead, index: number) => boolean>> = {
  // The oldest articles are on the best-known subjects.
  en: (lead, index) => isCommon(lead) || /^enwiki-[bc]$/.test(lead.source ?? '') || index % 6 === 0,
  ja: ({ source }, index) => source !== 'kyoto' || index % 5 === 0,
  zh: () => true,
};

function runsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.slice(SHARED_RUN - 1).map((_, at) => words.slice(at, at + SHARED_RUN).join(' '));
}

async function specialisedSentences(data: string, language: string): Promise<string[]> {
  const suites = suitesIn(data, 'glossaries')
    .map(([, path]) => path)
    .filter((suite) => JSON.parse(readFileSync(join(suite, 'suite.json'), 'utf8')).language === language);
  if (language === 'en') suites.push(...GAZETTEERS.map((name) => join(data, 'gazetteers', name)));
  const sentences = new Set<string>();
  for await (const { blocks } of readDocuments(suites.sort().map((suite) => join(suite, 'corpus.jsonl.gz')))) {
    for (const block of blocks.filter(isProse)) for (const text of splitSentences(block.text)) sentences.add(text);
  }
  // DEFT is made of other textbooks of the same publisher, which repeat some passages.
  const scored = new Set(lines(join(data, 'en', 'deft.jsonl.gz')).flatMap((line) => runsOf(JSON.parse(line).text)));
  return [...sentences].filter(
    (text) => detectLanguage(text, language) === language && !runsOf(text).some((run) => scored.has(run)),
  );
}

export async function readMaterial(data: string, language: string): Promise<Material> {
  const all = leads(data, language);
  const running = articleTexts(data, language).flat();
  const later = all.flatMap(({ later, others }) => later ?? others.map(({ text }) => text));
  const web = webSentences(data, language);
  const specialised = await specialisedSentences(data, language);
  return {
    language,
    leads: all.filter(KEEPS[language]),
    running,
    later,
    web,
    specialised,
    written: await writtenSentences(language),
    labelled: {
      general: labelledSentences(language, [...running, ...later, ...web]),
      specialised: labelledSentences(language, specialised),
    },
  };
}

/** What sources give a glossary, before any edits are merged in. */
import { Corpus } from '../corpus/corpus.js';
import { hasIndex } from '../corpus/indexing.js';
import type { Definition } from '../definitions/definition.js';
import type { ModelOptions } from '../definitions/model.js';
import { LexmineError } from '../runtime/errors.js';
import { readDocuments } from '../sources/read.js';
import type { Sources } from '../sources/types.js';
import { namesOf } from '../terms/fold.js';
import type { TermList } from '../terms/term.js';
import type { Document } from '../text/document.js';
import type { Findings } from './editing/draft.js';
import type { GlossaryEntry } from './entry.js';
import { type Gathered, gatherDefinitions } from './gathering.js';
import { linkEntries } from './links.js';
import { classEntries } from './members.js';
import { withoutRepeats } from './repeats.js';
import { relativeSources } from './source-paths.js';
import { Survey } from './survey.js';

/** Which terms a glossary has. By default, those that matter to its sources. */
export interface TermChoice {
  /** Examples of a class. The glossary then holds that class's members, defined or not, and nothing else. */
  readonly seeds?: readonly string[];
  /** With `seeds`, members of neighbouring classes to keep out. */
  readonly not?: readonly string[];
  /** The user's own list. The glossary then holds these terms, in this order, and nothing else. */
  readonly terms?: TermList;
  /** Leaves out the entries that need a definition. */
  readonly definedOnly?: boolean;
}

type Options = TermChoice & ModelOptions & { readonly top?: number };

const isDefined = ({ definition }: GlossaryEntry): boolean => definition !== '';

export function checkChoice({ seeds = [], not = [], terms }: TermChoice): void {
  if (seeds.length === 0 && not.length > 0) throw new LexmineError('INVALID_ARGUMENT', 'counter-examples need seeds');
  if (seeds.length > 0 && terms) throw new LexmineError('INVALID_ARGUMENT', 'give either seeds or terms');
  if (terms) namesOf(terms);
}

/** What the sources give, and their paths and URLs as the user named them, unless they are an index. */
async function gatherFrom(sources: Sources | Corpus, options: Options): Promise<[Gathered, string[]?]> {
  if (sources instanceof Corpus || (await hasIndex(sources))) {
    const corpus = sources instanceof Corpus ? sources : await Corpus.from(sources, { ...options, terms: undefined });
    return [await gatherDefinitions(withoutRepeats(corpus.documents(options)), options, { corpus })];
  }
  const gathered = await gatherDefinitions(withoutRepeats(readDocuments(sources, options)), options);
  const paths = [sources].flat().filter((source) => typeof source === 'string');
  return paths.length > 0 ? [gathered, paths] : [gathered];
}

/** `paths` are the sources as the user named them, from whose root the entries' own are given. */
function findingsOf(survey: Survey, entries: readonly GlossaryEntry[], paths?: readonly string[]): Findings {
  const { corpus } = survey;
  return {
    entries: relativeSources(entries, paths),
    language: corpus.languages[0],
    async find(terms, job) {
      // Without `paths`, the root is that of all that the entries cite.
      return relativeSources([...entries, ...(await survey.find(terms, job))], paths).slice(entries.length);
    },
    link: (matches, job) => linkEntries(matches, corpus, job),
  };
}

/** Which statements are sound shows only after their terms are chosen, so it may take more terms to define `least`. */
async function chooseDefined(survey: Survey, least: number): Promise<GlossaryEntry[]> {
  for (let wanted = 2 * least; ; wanted *= 4) {
    const entries = await survey.choose(least, wanted);
    if (wanted >= survey.statementCount || entries.filter(isDefined).length >= least) return entries;
  }
}

/** `least` is how many entries are wanted, or 0 for the default number. */
function entriesOf(survey: Survey, options: Options, least: number): Promise<GlossaryEntry[]> {
  const { seeds = [], terms, top, definedOnly } = options;
  if (terms) return survey.find(namesOf(terms), options);
  if (seeds.length > 0) return classEntries(seeds, survey, { ...options, top: top && least });
  return definedOnly ? chooseDefined(survey, least) : survey.choose(least, 0);
}

/** `spare` entries beyond `top` are wanted, to take the place of rejected ones. */
export async function findingsIn(sources: Sources | Corpus, options: Options, spare: number): Promise<Findings> {
  const { top, definedOnly = options.formal } = options;
  const [gathered, paths] = await gatherFrom(sources, options);
  const survey = await Survey.of(gathered, options);
  const entries = await entriesOf(survey, { ...options, definedOnly }, top === undefined ? 0 : top + spare);
  return findingsOf(survey, definedOnly ? entries.filter(isDefined) : entries, paths);
}

/** Tells any two different definitions apart. */
const identity = ({ sentence, source, term, definition, hypernym, language, score }: Definition): string =>
  [sentence, source, term.start, term.end, definition.start, definition.end, hypernym?.text, language, score].join(
    '\0',
  );

/** The same in whatever order the definitions come. Their sentences stand in for the corpus. */
export async function findingsAmong(definitions: readonly Definition[], options: ModelOptions): Promise<Findings> {
  if (definitions.length === 0) return { entries: [] };
  const distinct = new Map(definitions.map((definition) => [identity(definition), definition]));
  const given = [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, definition]) => definition);
  const documents = given
    .filter(({ sentence }, at) => sentence !== given[at - 1]?.sentence)
    .map(({ sentence: text, source }): Document => ({ source, blocks: [{ kind: 'paragraph', text }] }));
  const survey = await Survey.of(await gatherDefinitions(documents, options, { given }), {
    ...options,
    isClosed: true,
  });
  return findingsOf(survey, (await survey.choose(0, given.length)).filter(isDefined));
}

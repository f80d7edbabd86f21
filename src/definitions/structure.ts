/** Definitions that a document's layout states: description lists, labelled lines and tables of terms. */
import { Tally } from '../runtime/collections.js';
import { type AnalysedWord, analyseBatch } from '../syntax/analysis.js';
import { SEGMENTED_LANGUAGES } from '../syntax/shipped.js';
import { blockLanguage } from '../text/batches.js';
import { type Document, locate } from '../text/document.js';
import { canonicalLanguage, cjkLanguage, documentLanguage } from '../text/language.js';
import { tokenizeSentences } from '../text/tokens.js';
import { type Candidate, candidateOf } from './candidates.js';
import { type Classifier, classifierFor } from './classifier.js';
import type { Definition } from './definition.js';
import { isClause, isPointer, readsAsPhrase } from './headwords.js';
import { CJK, type Layout, type Pair, pairsOf } from './layout.js';
import type { JudgeOptions } from './scoring.js';

/** A definition that layout states, and the blocks that it was read from. */
export interface StructuralDefinition {
  /** The block that holds the term. */
  readonly blockNumber: number;
  /** The blocks whose first sentence this accounts for. */
  readonly covers: number[];
  /** Its `sentence` joins term and gloss where they stand in two blocks. */
  readonly definition: Omit<Definition, 'language'>;
}

/** Fixed estimates, not learned. `glossary` is any layout under a heading or header that announces definitions. */
const SCORES: Readonly<Record<Layout | 'glossary', number>> = {
  glossary: 0.95,
  description: 0.85,
  label: 0.75,
  table: 0.7,
  section: 0.8,
};

/** A head that comes back more often in a document is a speaker, a form's field or a part of every entry. */
const MAX_REPEATS = 2;
const ASIDE = /\s?[(（][^()（）]*[)）]/g;

/** A candidate whose head is a name. */
interface Reading extends Candidate {
  /** Whether the core says what the term is. Only a glossary makes any other gloss a definition. */
  readonly isPhrase: boolean;
}

/** The part of a gloss that shows what kind of phrase it is. In a Chinese list, whole clauses follow it after a comma. */
const openingOf = ({ pair, core }: Candidate, language: string): string =>
  core.text.replace(ASIDE, '').split(language === 'zh' && pair.layout !== 'section' ? /[，,；;：]/ : /[;:] /, 1)[0];

/** Gives the words of some texts. A text that it cannot read has none. */
type Analyse = (texts: readonly string[]) => Promise<AnalysedWord[][]>;

/** The language of most glosses, and its analyser. */
async function analyserOf(
  candidates: readonly Candidate[],
  document: Document,
  own: Classifier | undefined,
  { language: given, signal, threads }: JudgeOptions,
): Promise<[string, Analyse]> {
  const text = candidates.map(({ core }) => core.text).join(' ');
  const language = given
    ? canonicalLanguage(given)
    : blockLanguage({ text }, documentLanguage(document, own?.model.language));
  const isReadable = (it: string): boolean =>
    SEGMENTED_LANGUAGES.includes(language) ? CJK.test(it) : !cjkLanguage(it);
  const analyser = (await classifierFor(language, own))?.analyser;
  const analyse: Analyse = async (texts) => {
    const readable = texts.map((it) => (isReadable(it) ? it : ''));
    if (!analyser || texts.length === 0) return texts.map(() => []);
    return analyseBatch(analyser, tokenizeSentences(readable, language), { signal, threads });
  };
  return [language, analyse];
}

/** Most headings stand over prose, and the shorter two thirds of their glosses are enough to show that. */
async function withoutProse(
  candidates: readonly Candidate[],
  language: string,
  analyse: Analyse,
): Promise<Candidate[]> {
  const sections = candidates.filter(
    ({ pair, isLongForm }) => pair.layout === 'section' && !pair.inGlossary && !isLongForm,
  );
  const shortest = sections
    .sort((a, b) => a.core.text.length - b.core.text.length)
    .slice(0, Math.ceil((2 * sections.length) / 3));
  const words = await analyse(shortest.map((it) => openingOf(it, language)));
  const prose = new Set(shortest.filter((_, at) => !readsAsPhrase(words[at])));
  return candidates.filter((it) => !prose.has(it));
}

/** Outside a glossary, a list counts only if enough of it reads as definitions, and one labelled line is no list. */
function isDefinitionList({ layout }: Pair, pairs: number, phrases: number): boolean {
  if (layout === 'section') return 3 * phrases >= pairs && phrases >= 3;
  if (layout === 'description' && phrases >= 2) return 3 * phrases >= pairs;
  return 2 * phrases >= pairs && phrases >= (layout === 'description' ? 1 : 2);
}

function definitionOf(reading: Reading, document: Document): StructuralDefinition {
  const { pair, sentence, term, gloss, core, isLongForm, isPhrase } = reading;
  const [blockNumber] = pair.blocks;
  const origin = pair.inGlossary && isPhrase ? 'glossary' : 'list';
  const score = SCORES[origin === 'glossary' ? origin : pair.layout];
  const source = locate(document.source, document.blocks[blockNumber]);
  const words = { definition: isPhrase ? core : gloss, ...(isLongForm && { alias: core }) };
  return {
    blockNumber,
    covers: [...new Set(pair.blocks)],
    definition: { sentence, term, ...words, score, source, origin },
  };
}

/**
 * The definitions that a document's layout states, in reading order. Linear in the document's length. Only the lists that
 * their form leaves a chance are analysed.
 */
export async function structuralDefinitions(
  document: Document,
  own?: Classifier,
  options: JudgeOptions = {},
): Promise<StructuralDefinition[]> {
  const pairs = [...pairsOf(document)];
  const [sizes, repeats] = [new Tally(pairs.map(({ list }) => list)), new Tally(pairs.map(({ head }) => head))];
  /** Those in a glossary, and those whose list has enough of them. */
  const inLists = <T extends Candidate>(members: readonly T[]): T[] => {
    const memberCounts = new Tally(members.map(({ pair }) => pair.list));
    return members.filter(
      ({ pair }) => pair.inGlossary || isDefinitionList(pair, sizes.of(pair.list), memberCounts.of(pair.list)),
    );
  };
  const rare = pairs.filter(({ head, inGlossary }) => inGlossary || repeats.of(head) <= MAX_REPEATS);
  const formed = inLists(rare.flatMap((pair) => candidateOf(pair) ?? []));
  if (formed.length === 0) return [];
  const [language, analyse] = await analyserOf(formed, document, own, options);
  const candidates = inLists(await withoutProse(formed, language, analyse));
  const words = await analyse(candidates.flatMap((it) => [it.term.text, openingOf(it, language)]));
  const named = candidates.flatMap((candidate, at): Reading[] => {
    const [term, core] = [words[2 * at], words[2 * at + 1]];
    if (isClause(term) || (!candidate.pair.inGlossary && isPointer(term))) return [];
    return [{ ...candidate, isPhrase: candidate.isLongForm || readsAsPhrase(core) }];
  });
  const phrases = new Set(inLists(named.filter((it) => it.isPhrase)));
  const phraseCounts = new Tally([...phrases].map(({ pair }) => pair.list));
  // A list's items are written alike, so where two in three are phrases the parser has likely misread the rest.
  const isVouchedFor = ({ layout, list }: Pair): boolean =>
    layout !== 'section' && 3 * phraseCounts.of(list) >= 2 * sizes.of(list);
  // A sentence before a colon shows that the lines around it may be prose too.
  const prose = new Set(
    candidates
      .filter(({ pair }, at) => pair.layout === 'label' && isClause(words[2 * at]))
      .map(({ pair }) => pair.list),
  );
  return named
    .filter((it) => it.pair.inGlossary || isVouchedFor(it.pair) || (phrases.has(it) && !prose.has(it.pair.list)))
    .map((reading) => definitionOf(reading, document));
}

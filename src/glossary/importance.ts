/** How much an entry matters to its corpus. */
import type { Definition } from '../definitions/definition.js';
import type { GlossaryEntry } from './entry.js';
import { compareText, Tally } from './tally.js';
import { termhood } from './termhood.js';
import type { Usage } from './usage.js';
import { isDeclared, isListed } from './wording.js';

/** Beyond these counts a term is plainly established, and more of them mostly mark a common word. */
const ENOUGH_USES = 40;
const ENOUGH_STRESS = 12;
/** The items of a longer list share the weight of this many. */
const SHORT_LIST = 8;
/** From this product of trust and fitness, a definition is a real one rather than a doubtful one. */
const REAL = 0.4;
/** The same for a term that the corpus never uses again, which is more often an example or an accident. */
const REAL_IF_UNUSED = 0.8;
/** From this importance, a term's prominence makes up for doubts about its definition. */
const CENTRAL = 1.5;

/** An entry with what is known of it. */
export interface Candidate {
  readonly entry: GlossaryEntry;
  /** Its best definition, and that one's merit. */
  readonly best: Definition;
  readonly merit: number;
  /** The usage of its name and of each abbreviation. */
  readonly usages: readonly Usage[];
}

/** How much the corpus dwells on a term: its uses, and the times that authors gave it a heading, stress or a link. */
function prominence({ entry, usages }: Candidate): number {
  const stress = usages.reduce((sum, { titles, headings, stressed }) => sum + 2 * titles + headings + stressed, 0);
  const uses = Math.max(1, entry.frequency);
  return (
    1 + Math.log2(Math.min(uses, ENOUGH_USES)) + Math.log2(uses) / 4 + Math.log2(1 + Math.min(stress, ENOUGH_STRESS))
  );
}

/** Whether all that an entry says is what its abbreviation stands for. */
const spellsOut = ({ entry: { variants }, best }: Candidate): boolean =>
  variants.some((variant) => variant.toLowerCase() === best.definition.text.toLowerCase());

/**
 * Merit counts for more than prominence, since a wrong entry costs a reader more than a minor one. And the commoner a
 * word, the more sentences have had the chance to look like its definition by accident, so doubt weighs more.
 */
function trust(candidate: Candidate): number {
  return candidate.merit ** (spellsOut(candidate) ? 2 : 1.5 + 0.6 * Math.log10(1 + candidate.entry.frequency));
}

function fitness({ entry: { term }, best, usages }: Candidate): number {
  // What a document's own glossary defines is a term, however plain the word.
  if (isDeclared(best)) return Math.max(termhood(term), 0.8);
  // A label that running text writes as an ordinary word mostly has another meaning there.
  const word = best.term.text.toLowerCase();
  const { spellings } = usages[0];
  const isOrdinary =
    /^\p{Lu}\p{Ll}+$/u.test(best.term.text) &&
    spellings.of(word) + spellings.of(word.replace(/s$/, '')) > 4 * spellings.of(best.term.text);
  return termhood(term) * (isListed(best) && isOrdinary ? 0.4 : 1);
}

/** 0 for a real definition; 1 for a bare abbreviation or a minor entry, such as a long list's; 2 for a doubtful one. */
function tierOf(candidate: Candidate, soundness: number, share: number, importance: number): number {
  const isReal = soundness * share >= (candidate.entry.frequency > 1 ? REAL : REAL_IF_UNUSED);
  if (!spellsOut(candidate) && (isReal || importance >= CENTRAL)) return 0;
  return soundness >= REAL ? 1 : 2;
}

/** The candidates that are terms, by tier and then by importance. */
export function byImportance(candidates: readonly Candidate[]): GlossaryEntry[] {
  const isItem = ({ best }: Candidate): boolean => isListed(best) && !isDeclared(best);
  const lists = new Tally();
  for (const { best } of candidates.filter(isItem)) lists.add(best.source);
  const share = (candidate: Candidate): number =>
    isItem(candidate) ? Math.min(1, Math.sqrt(SHORT_LIST / lists.of(candidate.best.source))) : 1;
  return candidates
    .map((candidate) => {
      const soundness = trust(candidate) * fitness(candidate);
      const importance = soundness * share(candidate) * prominence(candidate);
      return { entry: candidate.entry, tier: tierOf(candidate, soundness, share(candidate), importance), importance };
    })
    .filter(({ importance }) => importance > 0)
    .sort((a, b) => a.tier - b.tier || b.importance - a.importance || compareText(a.entry.term, b.entry.term))
    .map(({ entry }) => entry);
}

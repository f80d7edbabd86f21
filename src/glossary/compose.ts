/** Makes entries of concepts, most important first. */
import type { Corpus } from '../expansion/corpus.js';
import type { JobOptions } from '../runtime/job.js';
import type { Document } from '../text/document.js';
import type { Concept } from './concepts.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';
import { chooseSenses, merit, type Rated } from './senses.js';
import { compareText, Tally } from './tally.js';
import { isKind, termhood } from './termhood.js';
import { noUsage, surveyUsage, type Usage } from './usage.js';

/** An abbreviation that no sentence defines earns an entry by being used this often. */
const MIN_ABBREVIATION_USES = 4;
/** A spelling below this share of a term's uses is a slip or another word. */
const MIN_VARIANT_SHARE = 0.02;
const MAX_VARIANTS = 8;

/** The part of an entry that its definitions give. */
export function describe(
  senses: readonly Rated[],
): Pick<GlossaryEntry, 'definition' | 'broader' | 'senses' | 'source' | 'evidence' | 'score'> {
  const definitions = senses.map(({ definition }) => definition);
  const best = definitions.at(0);
  const hypernym = best?.hypernym?.text ?? '';
  return {
    definition: best?.definition.text ?? '',
    broader: isKind(hypernym) ? hypernym : '',
    senses: definitions.slice(1).map(({ definition, source }) => ({ definition: definition.text, source })),
    source: best?.source ?? '',
    evidence: definitions.map(({ source, sentence, term, definition }) => ({
      source,
      text: sentence,
      term,
      definition,
    })),
    score: Math.round(1000 * (best?.score ?? 0)) / 1000,
  };
}

/** A concept's spellings, the one to head its entry first: as running text has it, and in the number it is defined in. */
function spell({ spellings }: Concept, { spellings: used }: Usage): string[] {
  const defined = spellings.ranked();
  const common = used.ranked().filter((text, _, [first]) => used.of(text) >= MIN_VARIANT_SHARE * used.of(first));
  const lower = new Set(defined.map((text) => text.toLowerCase()));
  const all = [...common.filter((text) => lower.has(text.toLowerCase())), ...defined, ...common];
  const distinct = all.filter(
    (text, index) => all.findIndex((other) => other.toLowerCase() === text.toLowerCase()) === index,
  );
  // The singular heads the entry, unless the corpus hardly uses it.
  const singular = distinct.find(
    (text) =>
      `${text}s`.toLowerCase() === distinct[0].toLowerCase() &&
      (lower.has(text.toLowerCase()) || 4 * used.of(text) >= used.of(distinct[0])),
  );
  return singular ? [singular, ...distinct.filter((text) => text !== singular)] : distinct;
}

/** How much the corpus dwells on a term: its uses, and the times that authors gave it a heading, stress or a link. */
function prominence(frequency: number, usages: readonly Usage[]): number {
  const sum = (count: (usage: Usage) => number): number => usages.reduce((total, usage) => total + count(usage), 0);
  const setOff = sum(({ titles, headings, stressed }) => 2 * titles + headings + stressed);
  return Math.log2(1 + Math.min(frequency, 60)) + 0.25 * Math.log2(1 + frequency) + Math.log2(1 + Math.min(setOff, 15));
}

/** Each concept that is a term and has a definition, as an entry without its rank and related terms. */
export async function composeEntries(
  concepts: readonly Concept[],
  documents: readonly Document[],
  corpus: Corpus,
  options: JobOptions,
): Promise<GlossaryEntry[]> {
  const usage = await surveyUsage(documents, concepts, options);
  const usageOf = (key: string): Usage => usage.get(key) ?? noUsage();
  const names = [
    ...new Set(
      concepts.flatMap(({ spellings, abbreviations }) => [
        ...spellings.ranked().slice(0, 1),
        ...abbreviations.ranked(),
      ]),
    ),
  ];
  const counts = new Tally();
  for (const [index, { frequency }] of (await corpus.counts(names, options)).entries())
    counts.add(names[index], frequency);

  const weighed: { entry: GlossaryEntry; importance: number }[] = [];
  await paced(concepts, 'ranking', options, (concept) => {
    const shorts = concept.abbreviations.ranked();
    const longs = spell(concept, usageOf(concept.key));
    const frequency = [concept.spellings.ranked()[0], ...shorts].reduce((sum, name) => sum + counts.of(name), 0);
    const defining = concept.definitions.filter(({ definition, alias }) => definition.text !== alias?.text);
    const spelledOut = concept.longForms;
    if (concept.definitions.length === 0 && counts.of(shorts[0]) < MIN_ABBREVIATION_USES) return;
    const senses =
      defining.length > 0 || spelledOut.length === 0
        ? chooseSenses(concept.definitions, merit)
        : chooseSenses(spelledOut, ({ score }) => score).slice(0, 1);
    const [{ definition: best, merit: bestMerit }] = senses;
    // An entry that only spells an abbreviation out is headed by the abbreviation.
    const isSpelledOut = keyOf(best.definition.text) === concept.key;
    const [term, ...variants] = new Set(isSpelledOut ? [...shorts, ...longs] : [...longs, ...shorts]);
    const isStated = best.score >= 0.95 && best.sentence.startsWith(best.term.text);
    const fitness = isStated ? Math.max(termhood(term), 0.5) : termhood(term);
    if (fitness === 0) return;
    const usages = [concept.key, ...shorts.map(keyOf)].map(usageOf);
    weighed.push({
      entry: {
        term,
        ...describe(senses),
        variants: variants.slice(0, MAX_VARIANTS),
        related: [],
        frequency,
        rank: 0,
        language: best.language,
      },
      importance: fitness * bestMerit ** 1.5 * prominence(Math.max(1, frequency), usages),
    });
  });
  return weighed
    .sort((a, b) => b.importance - a.importance || compareText(a.entry.term, b.entry.term))
    .map(({ entry }) => entry);
}

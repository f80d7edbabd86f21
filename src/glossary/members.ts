/** A glossary of one class: the members that set expansion finds, each with its definition if it has one. */
import type { Definition } from '../definitions/definition.js';
import { extractDefinitions, type ModelOptions } from '../definitions/model.js';
import type { Corpus } from '../expansion/corpus.js';
import type { Member } from '../expansion/member.js';
import { describeMissing, type ExpandOptions } from '../expansion/query.js';
import { LexmineError } from '../runtime/errors.js';
import { reportProblem } from '../sources/types.js';
import type { Document } from '../text/document.js';
import { cjkLanguage } from '../text/language.js';
import { describe } from './compose.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';
import { chooseSenses } from './senses.js';
import { spell } from './spelling.js';
import { entryOf } from './tally.js';
import { surveyUsage } from './usage.js';
import { merit } from './wording.js';

/** What a definition keeps of its merit if it does not name the class: among planets, Mercury is not first a metal. */
const OFF_CLASS = 0.7;
/** Below this merit, a member is better left without a definition. */
const MIN_MERIT = 0.25;

/** Options of `classEntries`. */
type ClassOptions = ModelOptions & Pick<ExpandOptions, 'not' | 'top'>;

/** The documents that may name a member, which spares the model most of a large corpus. */
async function mentioning(
  documents: readonly Document[],
  names: readonly string[],
  options: ClassOptions,
): Promise<Document[]> {
  const stem = (name: string): string =>
    name.replace(/(?<=\w{3})(?:e?s|ies|y)$/, '').replace(/[^\p{L}\p{N}]+/gu, '.{0,3}');
  const mention = new RegExp(names.map(stem).join('|'), 'i');
  const kept: Document[] = [];
  await paced(documents, 'finding members', options, (document) => {
    if (document.blocks.some(({ text }) => mention.test(text))) kept.push(document);
  });
  return kept;
}

/** The class's name, if the corpus gives it one, and its members, the seeds first. */
async function classOf(seeds: readonly string[], corpus: Corpus, options: ClassOptions): Promise<[string, Member[]]> {
  const { name = '', members, missing } = await corpus.expand(seeds, options);
  if (missing.length > 0) reportProblem(options, new LexmineError('SEED_NOT_FOUND', describeMissing(missing)));
  const known = seeds.filter((seed) => !missing.some(({ term }) => term === seed));
  const byKey = new Map<string, Member>();
  for (const member of [...known.map((term) => ({ term, score: 1, variants: [], evidence: [] })), ...members]) {
    entryOf(byKey, keyOf(member.term), () => member);
  }
  return [name, [...byKey.values()]];
}

/** The seeds, then the rest of their class in the order of expansion. */
export async function classEntries(
  seeds: readonly string[],
  documents: readonly Document[],
  corpus: Corpus,
  options: ClassOptions,
): Promise<GlossaryEntry[]> {
  const [name, members] = await classOf(seeds, corpus, options);
  const terms = members.map(({ term }) => term);
  const passages = await mentioning(
    documents,
    members.flatMap(({ term, variants }) => [term, ...variants]),
    options,
  );
  // That its term is a member speaks for a definition, so the lower threshold serves.
  const definitions = new Map<string, Definition[]>();
  for await (const definition of extractDefinitions(passages, { ...options, broad: true })) {
    entryOf(definitions, keyOf(definition.term.text), () => []).push(definition);
  }
  const [usageOf, counts] = await Promise.all([surveyUsage(passages, terms, options), corpus.counts(terms, options)]);
  const classKey = keyOf(name);
  const rate = (found: Definition): number =>
    merit(found) * (keyOf(found.definition.text).includes(classKey) ? 1 : OFF_CLASS);
  const cjk = corpus.languages.find((code) => code === 'ja' || code === 'zh');

  return members.map(({ term: listed, variants: others, evidence }, index) => {
    const own = [...new Set([listed, ...others].map(keyOf))].flatMap((key) => definitions.get(key) ?? []);
    const senses = chooseSenses(own, rate).filter((sense) => sense.merit >= MIN_MERIT);
    const best = senses.at(0)?.definition;
    const described = describe(senses);
    const spellings = spell([listed], usageOf(listed).spellings);
    const [term, ...variants] = new Set([...spellings, ...others, ...(best?.alias ? [best.alias.text] : [])]);
    return {
      term,
      ...described,
      ...(!best && { evidence, source: evidence[0]?.source ?? '' }),
      variants: variants.filter((variant) => variant.toLowerCase() !== term.toLowerCase()),
      broader: name || described.broader,
      related: [],
      frequency: counts[index].frequency,
      rank: 0,
      language: best?.language ?? ((cjkLanguage(term) && cjk) || corpus.languages[0]),
    };
  });
}

/** A glossary of one class: the members that set expansion finds, each with its definition if it has one. */
import type { Definition } from '../definitions/definition.js';
import { extractDefinitions, type ModelOptions } from '../definitions/model.js';
import type { Corpus } from '../expansion/corpus.js';
import type { Member } from '../expansion/member.js';
import { describeMissing } from '../expansion/query.js';
import { LexmineError } from '../runtime/errors.js';
import { reportProblem } from '../sources/types.js';
import type { Block, Document } from '../text/document.js';
import { cjkLanguage } from '../text/language.js';
import { describe } from './compose.js';
import type { GlossaryEntry } from './entry.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';
import { chooseSenses, merit } from './senses.js';
import { entryOf } from './tally.js';

/** What a definition keeps of its merit if it does not name the class: of `Mercury`, the planet comes before the metal. */
const OFF_CLASS = 0.6;

/** The documents with only the prose that may name a member, which spares the model nearly all of a large corpus. */
async function mentioning(
  documents: readonly Document[],
  names: readonly string[],
  options: ModelOptions,
): Promise<Document[]> {
  const stems = names.map((name) => name.replace(/(?<=\w{3})(?:e?s|ies|y)$/, '').replace(/[^\p{L}\p{N}]+/gu, '.{0,3}'));
  const mention = new RegExp(stems.join('|'), 'i');
  const kept: Document[] = [];
  await paced(documents, 'finding members', options, (document) => {
    const named = document.blocks.map(({ text }) => mention.test(text));
    const hide = (block: Block, at: number): Block =>
      named[at] || named[at - 1] || block.kind !== 'paragraph' ? block : { ...block, kind: 'boilerplate' };
    if (named.includes(true)) kept.push({ ...document, blocks: document.blocks.map(hide) });
  });
  return kept;
}

/** The seeds, then the rest of their class in the order of expansion. */
export async function classEntries(
  seeds: readonly string[],
  documents: readonly Document[],
  corpus: Corpus,
  options: ModelOptions & { readonly not?: readonly string[]; readonly top?: number },
): Promise<GlossaryEntry[]> {
  const { name = '', members: found, missing } = await corpus.expand(seeds, options);
  if (missing.length > 0) reportProblem(options, new LexmineError('SEED_NOT_FOUND', describeMissing(missing)));
  const given = seeds.filter((seed) => !missing.some(({ term }) => term === seed));
  const listed = [...given.map((term): Member => ({ term, score: 1, variants: [], evidence: [] })), ...found];
  const members = [...new Map(listed.toReversed().map((member) => [keyOf(member.term), member])).values()].sort(
    (a, b) => listed.indexOf(a) - listed.indexOf(b),
  );
  const terms = members.map(({ term }) => term);

  const definitions = new Map<string, Definition[]>();
  const passages = await mentioning(
    documents,
    members.flatMap(({ term, variants }) => [term, ...variants]),
    options,
  );
  for await (const definition of extractDefinitions(passages, options)) {
    entryOf(definitions, keyOf(definition.term.text), () => []).push(definition);
  }
  const classKey = keyOf(name);
  const rate = (definition: Definition): number =>
    merit(definition) * (keyOf(definition.definition.text).includes(classKey) ? 1 : OFF_CLASS);
  const counts = await corpus.counts(terms, options);
  return members.map(({ term, variants, evidence }, index) => {
    const own = [...new Set([term, ...variants].map(keyOf))].flatMap((key) => definitions.get(key) ?? []);
    const senses = chooseSenses(own, rate);
    const best = senses.at(0)?.definition;
    const described = describe(senses);
    return {
      term,
      ...described,
      ...(!best && { evidence, source: evidence[0]?.source ?? '' }),
      variants: [...new Set([...variants, ...(best?.alias ? [best.alias.text] : [])])].filter(
        (variant) => variant !== term,
      ),
      broader: name || described.broader,
      related: [],
      frequency: counts[index].frequency,
      rank: 0,
      language:
        best?.language ??
        (cjkLanguage(term) ? corpus.languages.find((code) => code === 'ja' || code === 'zh') : undefined) ??
        corpus.languages[0],
    };
  });
}

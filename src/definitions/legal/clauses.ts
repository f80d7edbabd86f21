/**
 * The definitions that contracts, statutes and standards state. Their wording is fixed, so rules find them and no model.
 * A provision is a block with its label, such as `1.2` or `(a)`. A head opens a definition: the names, and a formula
 * such as "means". The definition then runs on over its limbs (sub-items) and provisos (exceptions).
 */
import type { JobOptions } from '../../runtime/job.js';
import { analyseBatch } from '../../syntax/analysis.js';
import { shippedAnalyser } from '../../syntax/shipped.js';
import { type Document, locate, spanAt } from '../../text/document.js';
import { tokenizeSentences } from '../../text/tokens.js';
import type { Definition } from '../definition.js';
import { trimmed } from '../trimming.js';
import { type Naming, namingsOf, phraseStart } from './brackets.js';
import { CLOSING_FORMULA } from './cjk.js';
import { type Entry, entriesOf } from './entries.js';
import { endWithin, withSequel } from './extent.js';
import { type BlockStretch, inBlocks, type Provision, provisionsOf, type Stretch } from './provisions.js';

/** A definition that a clause states, and the text that it was read from. */
interface Clause {
  /** Where its term stands. */
  readonly place: BlockStretch;
  /** The text that it accounts for, in which nothing else is to be found. */
  readonly covers: readonly BlockStretch[];
  /** Its `sentence` is the whole clause, joined from its blocks. */
  readonly definition: Omit<Definition, 'language'>;
}

/** Fixed, and in the order in which a glossary should prefer them. */
const SCORES = { stated: 1, bracketed: 0.95, referred: 0.9 };

/** What ends a definition and ties it to the next. */
const TRAILER = /(?:[;,] (?:and|or))?(?:[\s;,。；、，]|(?<!\.\p{L})\.)*$/u;
const MAX_TRAILER_LENGTH = 24;
/** A definition within this many others is only part of them, which keeps the output linear in the text. */
const MAX_NESTING = 8;

interface Reading {
  readonly provision: Provision;
  /** What is quoted as its sentence. */
  readonly whole: Stretch;
  readonly names: readonly Stretch[];
  readonly areDistinct?: boolean;
  readonly words: Stretch;
  readonly score: number;
}

/** A definition has one alias, so a third name gets a definition of its own. */
function clausesOf({ source, blocks }: Document, reading: Reading): Clause[] {
  const { provision, whole, names, areDistinct, words, score } = reading;
  const sentence = provision.text.slice(whole.start, whole.end);
  const span = ({ start, end }: Stretch) => spanAt(sentence, start - whole.start, end - whole.start);
  const [definition, covers] = [trimmed(span(words)), inBlocks(provision, whole)];
  if (!/[\p{L}\d]/u.test(definition.text)) return [];
  return names.flatMap((name, number) => {
    if (number === 1 && !areDistinct) return [];
    const [place] = inBlocks(provision, name);
    const alias = number === 0 && !areDistinct && names.length > 1 ? span(names[1]) : undefined;
    const found = { term: span(name), definition, sentence, score, source: locate(source, blocks[place.blockNumber]) };
    return { place, covers, definition: { ...found, origin: 'clause', ...(alias && { alias }) } };
  });
}

function withoutTrailer(text: string, start: number, end: number): Stretch {
  const from = Math.max(start, end - MAX_TRAILER_LENGTH);
  return { start, end: from + text.slice(from, end).replace(TRAILER, '').replace(CLOSING_FORMULA, '').length };
}

function* statedIn(entries: readonly Entry[]): Generator<Reading> {
  /** The definitions that have not ended yet, each with the last of its blocks. */
  let open: { term: string; last: BlockStretch }[] = [];
  for (const [at, entry] of entries.entries()) {
    for (const [number, head] of entry.heads.entries()) {
      const { names, areDistinct } = head;
      const [term, [place]] = [entry.text.slice(names[0].start, names[0].end), inBlocks(entry, names[0])];
      open = open.filter(({ last }) => (last.blockNumber - place.blockNumber || last.end - place.start) > 0);
      // A second head of a term within its definition only adds to it.
      if (open.length === MAX_NESTING || open.some((it) => it.term === term)) continue;
      const within = endWithin(entry, number);
      const provision = within === undefined ? withSequel(entries, at, head) : entry;
      const whole = { start: head.owns ? 0 : head.start, end: within ?? provision.text.length };
      open.push({ term, last: inBlocks(provision, whole).at(-1) ?? place });
      const start = head.words + (/^\s/.test(provision.text.charAt(head.words)) ? 1 : 0);
      const words = withoutTrailer(provision.text, start, whole.end);
      yield { provision, whole, names, areDistinct, words, score: head.refers ? SCORES.referred : SCORES.stated };
    }
  }
}

async function bracketedIn(entries: readonly Entry[], options: JobOptions): Promise<Reading[]> {
  const namings = entries.flatMap((entry) => namingsOf(entry).map((naming): [Entry, Naming] => [entry, naming]));
  const phrases = namings.map(([{ text }, { phrase, isOpen }]) => (isOpen ? text.slice(phrase.start, phrase.end) : ''));
  const analyser = phrases.some(Boolean) && (await shippedAnalyser('en'));
  const parses = analyser ? await analyseBatch(analyser, tokenizeSentences(phrases, 'en'), options) : [];
  return namings.map(([provision, { names, areDistinct, phrase, isOpen, end }], number) => {
    const term = provision.text.slice(names[0].start, names[0].end);
    const words = { ...phrase, start: phrase.start + (isOpen ? phraseStart(parses[number], term) : 0) };
    const whole = { start: Math.min(words.start, names[0].start), end };
    return { provision, whole, names, areDistinct, words, score: SCORES.bracketed };
  });
}

/** The definitions that a document's clauses state, in reading order. */
export async function clauseDefinitions(document: Document, { signal, threads }: JobOptions): Promise<Clause[]> {
  const entries = entriesOf(provisionsOf(document.blocks));
  return [...statedIn(entries), ...(await bracketedIn(entries, { signal, threads }))]
    .flatMap((reading) => clausesOf(document, reading))
    .sort(({ place: a }, { place: b }) => a.blockNumber - b.blockNumber || a.start - b.start);
}

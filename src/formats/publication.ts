/** What the formats for readers and other tools share: clean text, identifiers and links between entries. */

import { notesOf, termsByLanguage } from '../glossary/editing/own-columns.js';
import { statusReason, verdictOf } from '../glossary/editing/status.js';
import type { GlossaryEntry } from '../glossary/entry.js';
import { groupBy } from '../runtime/collections.js';
import { canonicalTag, primaryLanguage } from '../text/language-tags.js';
import { type Labels, labelsFor } from './labels.js';
import { addressBelow, parseBaseUrl, webAddress } from './places.js';
import { uniqueNames } from './unique-names.js';

/** Control characters, line separators, lone surrogates and all else that XML forbids or that turns text around. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

/** Keeps the length, so that spans still fit. */
const blank = (text: string): string => text.replace(UNPRINTABLE, ' ');
const clean = (text: string): string => blank(text).replace(/\s+/g, ' ').trim();
const cleanAll = (texts: readonly string[]): string[] => [...new Set(texts.map(clean).filter(Boolean))];

/** An entry whose every string is one printable line. One that is not to be used needs no definition. */
export interface PublishedEntry extends GlossaryEntry {
  /** Unique in the glossary, of letters, digits and hyphens, and the same from run to run. */
  readonly id: string;
  /** Its term, with its language code if that is not the glossary's and another language has the term too. */
  readonly heading: string;
  /** Its `source` before any base URL. */
  readonly place: string;
  readonly isDeprecated: boolean;
  /** The reason for not using it, and then a person's notes. */
  readonly notes: readonly string[];
  /** Its names in each other language, the main one first. */
  readonly equivalents: readonly { readonly language: string; readonly terms: readonly string[] }[];
}

/** Letters and digits joined by hyphens. */
export function slug(text: string): string {
  const words = text.normalize('NFKC').toLowerCase().replaceAll('+', ' plus ').replaceAll('#', ' sharp ');
  return words.match(/[\p{Ll}\p{Lo}\p{Lm}\p{Nd}]+/gu)?.join('-') ?? 'term';
}

/** What can be published: a glossary's entry, or a term with no more than its spellings and evidence. */
type Publishable = Pick<GlossaryEntry, 'term' | 'language'> & Partial<GlossaryEntry>;

const EMPTY = { definition: '', variants: [], broader: '', related: [], senses: [], source: '', evidence: [] };

function published(entry: GlossaryEntry, cite: (source: string) => string): Omit<PublishedEntry, 'id' | 'heading'> {
  const isDeprecated = verdictOf(entry) === 'deprecated';
  const [term, definition, names] = [clean(entry.term), clean(entry.definition), termsByLanguage(entry)];
  // A language has one main term, so what a column gives in the entry's own is a variant.
  const own = canonicalTag(entry.language) ?? entry.language;
  const synonyms = cleanAll(names.get(own) ?? []).filter((name) => name !== term);
  const equivalents = [...names].map(([language, terms]) => ({ language, terms: cleanAll(terms) }));
  return {
    ...entry,
    term,
    definition,
    needsDefinition: entry.needsDefinition !== undefined && definition === '' && !isDeprecated,
    context: entry.context && clean(entry.context),
    isDeprecated,
    notes: cleanAll([isDeprecated ? statusReason(entry) : '', ...notesOf(entry)]),
    variants: cleanAll([...entry.variants, ...synonyms]),
    equivalents: equivalents.filter(({ language, terms }) => language !== own && terms.length > 0),
    broader: clean(entry.broader),
    related: cleanAll(entry.related),
    senses: entry.senses.map(({ definition, source }) => ({ definition: clean(definition), source: cite(source) })),
    place: clean(entry.source),
    source: cite(entry.source),
    evidence: entry.evidence.map((item) => ({ ...item, text: blank(item.text), source: cite(item.source) })),
  };
}

/** The language of most entries. A tie goes by the code, so that no change of rank changes it. */
function mainLanguage(entries: readonly Publishable[]): string {
  const byLanguage = groupBy(entries, ({ language }) => language);
  return [...byLanguage].sort((a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1))[0]?.[0] ?? 'en';
}

/** Entries made ready for a writer. */
export class Publication {
  /** For programs, which make identifiers of it. By default it is the same in every language. */
  readonly title: string;
  /** The title for readers. */
  readonly heading: string;
  readonly entries: readonly PublishedEntry[];
  /** The language of most entries. */
  readonly language: string;
  readonly labels: Labels;
  readonly #base?: string;
  /** By `language:name`, and by `:name` for any language. */
  readonly #byName = new Map<string, PublishedEntry>();
  #languageNames?: Intl.DisplayNames;

  constructor(entries: readonly Publishable[], { title = '', baseUrl }: { title?: string; baseUrl?: string } = {}) {
    const base = baseUrl === undefined ? undefined : parseBaseUrl(baseUrl);
    const cite = (source: string): string =>
      webAddress((base && addressBelow(base, clean(source))) ?? '') ?? clean(source);
    this.#base = base;
    this.language = mainLanguage(entries);
    this.labels = labelsFor(this.language);
    this.title = clean(title) || 'Glossary';
    this.heading = clean(title) || this.labels.title;

    const languagesOf = new Map<string, Set<string>>();
    const stems = entries.map(({ term, language }) => {
      const stem = slug(term);
      languagesOf.set(stem, (languagesOf.get(stem) ?? new Set<string>()).add(language));
      return stem;
    });
    const idOf = uniqueNames((stem, repeat) => `${stem}--${repeat + 1}`);
    this.entries = entries.map((given, at) => {
      const entry = published({ ...EMPTY, score: 1, frequency: 0, rank: at + 1, ...given }, cite);
      const isNamesake = entry.language !== this.language && languagesOf.get(stems[at])?.size !== 1;
      const stem = isNamesake ? `${stems[at]}--${slug(entry.language)}` : stems[at];

      const heading = isNamesake ? `${entry.term} (${entry.language})` : entry.term;
      return { ...entry, id: idOf(stem), heading };
    });
    const name = (text: string, entry: PublishedEntry): void => {
      for (const key of [`${primaryLanguage(entry.language)}:${text}`, `:${text}`])
        if (!this.#byName.has(key)) this.#byName.set(key, entry);
    };
    for (const entry of this.entries) name(entry.term, entry);
    for (const entry of this.entries) for (const variant of entry.variants) name(variant, entry);
  }

  /**
   * The entry that another means by this term or variant, which may stand with a capital at the start of a sentence.
   * One of its own language comes first.
   */
  find(name: string, from: PublishedEntry): PublishedEntry | undefined {
    const named = (text: string): PublishedEntry | undefined => {
      const any = this.#byName.get(`:${text}`);
      return any && (this.#byName.get(`${primaryLanguage(from.language)}:${text}`) ?? any);
    };
    return named(name) ?? named(name.charAt(0).toLowerCase() + name.slice(1));
  }

  /** Where a page finds a source: on the web, or below a base that is relative to the page. */
  addressOf(source: string): string | undefined {
    return webAddress(source) ?? (this.#base && addressBelow(this.#base, source));
  }

  /** What the glossary's readers call a language. A code that Intl would refuse stays as it is. */
  nameOf(language: string): string {
    this.#languageNames ??= new Intl.DisplayNames(this.labels.language, { type: 'language' });
    return (canonicalTag(language) && this.#languageNames.of(language)) ?? language;
  }
}

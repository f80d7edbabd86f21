/** Which language a person means by a code or a name, as Intl knows them. */

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Besides the languages that have a code of two letters. */
const LONGER_TAGS = 'fil yue zh-Hans zh-Hant pt-BR pt-PT fr-CA en-GB en-US es-ES es-MX es-419 de-AT de-CH nl-BE';
/** A language is known by its own name, and by its name in these. */
const NAMING_LANGUAGES = ['en', 'ja', 'zh', 'zh-Hant'];
/** Codes that at the head of a column are likelier a word or an abbreviation. */
const WORDS = new Set('am an as be id is mt my na nb no or os so to'.split(' '));

const TERM = '(?:term|translation|用語|訳語|术语|術語)';
const BRACKETED = new RegExp(`^${TERM} ?[([](.+)[)\\]]$`);
const JOINED = new RegExp(`^${TERM}[ _.:@-]+(.+)$|^(.+?)[ _.-]+${TERM}$`);

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** `pt` for `pt-BR`. */
export const primaryLanguage = (tag: string): string => tag.split('-')[0].toLowerCase();

/** Whether they are of one language, or either does not say. */
export const mayShareLanguage = (a: { readonly language: string }, b: { readonly language: string }): boolean =>
  !a.language || !b.language || primaryLanguage(a.language) === primaryLanguage(b.language);

/** `pt-BR` for `pt_br`; nothing if it is not well-formed. */
export function canonicalTag(text: string): string | undefined {
  if (!/^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i.test(text)) return undefined;
  try {
    return new Intl.Locale(text.replaceAll('_', '-')).baseName;
  } catch {
    return undefined;
  }
}

let known: ReadonlySet<string> | undefined;
let names: ReadonlyMap<string, string> | undefined;

function knownTags(): ReadonlySet<string> {
  if (known) return known;
  const english = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter((code) => english.of(code));
  known = new Set([...codes.filter((code) => canonicalTag(code) === code), ...LONGER_TAGS.split(' ')]);
  return known;
}

/** Both `Canadian French` and `French (Canada)`. Made on first use, since it loads the data of every locale. */
function tagsByName(): ReadonlyMap<string, string> {
  if (names) return names;
  const tags = [...knownTags()];
  const namesIn = (locale: string, named: readonly string[]): [string, string][] =>
    (['dialect', 'standard'] as const).flatMap((languageDisplay) => {
      const display = new Intl.DisplayNames([locale, 'en'], { type: 'language', languageDisplay });
      return named.map((tag): [string, string] => [fold(display.of(tag) ?? tag), tag]);
    });
  const own = tags.flatMap((tag) => namesIn(tag, [tag]));
  names = new Map([...own, ...NAMING_LANGUAGES.flatMap((locale) => namesIn(locale, tags))]);
  return names;
}

/** A language in a region where it is spoken: `to-do` is well-formed, but no one's Tongan. */
function spokenTag(text: string): string | undefined {
  const tag = canonicalTag(text);
  if (!tag || !knownTags().has(primaryLanguage(tag))) return undefined;
  const { language, script, region } = new Intl.Locale(tag);
  const likely = new Intl.Locale(language).maximize();
  const isLikely = tag === [language, script && likely.script, region && likely.region].filter(Boolean).join('-');
  return isLikely || new Intl.NumberFormat(tag).resolvedOptions().locale === tag ? tag : undefined;
}

/** The language that a code or a name stands for, where it is sure to be one or the other. */
export const languageNamed = (text: string): string | undefined =>
  spokenTag(text.trim()) ?? tagsByName().get(fold(text));

/** The language whose terms a column holds, if it is headed like `de`, `German`, `Deutsch`, `term (de)` or `term_de`. */
export function languageOfColumn(header: string): string | undefined {
  const text = fold(header);
  const [, bracketed] = BRACKETED.exec(text) ?? [];
  if (bracketed) return languageNamed(bracketed);
  const [, after, before] = JOINED.exec(text) ?? [];
  const name = after ?? before ?? text;
  // Most codes of three letters are words too: `cat`, `fin`, `src`.
  if (/^[a-z]{3}(?:[-_]|$)/.test(name)) return tagsByName().get(name);
  return WORDS.has(name) ? undefined : languageNamed(name);
}

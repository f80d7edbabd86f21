/** Finds a phrase as whole tokens, whatever its case, width, script and spacing. */
import { normalizeToken } from './normalize.js';
import { sentencesOf } from './tokens.js';

interface Offsets {
  readonly start: number;
  readonly end: number;
}

function fold(text: string, offsets: readonly number[], token: number, language: string): string {
  return normalizeToken(text.slice(offsets[token], offsets[token + 1]), language).toLowerCase();
}

/** A phrase's folded tokens, joined. */
export function keyOf(text: string, language: string): string {
  const offsets = [...sentencesOf(text)].flat();
  let key = '';
  for (let token = 0; token < offsets.length; token += 2) key += fold(text, offsets, token, language);
  return key;
}

/** Where a key, or its plural, first stands among the tokens that `sentencesOf` gave. */
export function findKey(key: string, text: string, offsets: readonly number[], language: string): Offsets | undefined {
  for (let first = 0; first < offsets.length && key !== ''; first += 2) {
    let spelled = '';
    for (let last = first; last < offsets.length && key.startsWith(spelled); last += 2) {
      spelled += fold(text, offsets, last, language);
      if (spelled === key || spelled === `${key}s`) return { start: offsets[first], end: offsets[last + 1] };
    }
  }
  return undefined;
}

export function findPhrase(phrase: string, text: string, language: string): Offsets | undefined {
  return findKey(keyOf(phrase, language), text, [...sentencesOf(text)].flat(), language);
}

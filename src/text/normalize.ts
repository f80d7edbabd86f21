import { createRequire } from 'node:module';

const PLAIN = /^[!-_a-~]*$/;
const INVISIBLE = /[\p{Cf}\p{Variation_Selector}\s]/gu;
const PUNCTUATION: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...'‘’‚‛`´ʼ′'].map((mark) => [mark, "'"])),
  ...Object.fromEntries([...'“”„‟«»「」『』｢｣'].map((mark) => [mark, '"'])),
  ...Object.fromEntries([...'‐‑−'].map((mark) => [mark, '-'])),
  ...Object.fromEntries([...'‒–―─'].map((mark) => [mark, '—'])),
};
const VARIANT_PUNCTUATION = new RegExp(`[${Object.keys(PUNCTUATION).join('')}]`, 'g');

type Convert = (text: string) => string;
interface OpenCC {
  Converter(locales: { from: string; to: string }): Convert;
}

let simplify: Convert | undefined;
/** Chinese tokens are single characters, so this stays as small as the script. */
const simplified = new Map<string, string>();

function toSimplified(character: string): string {
  let result = simplified.get(character);
  if (result === undefined) {
    simplify ??= (createRequire(import.meta.url)('opencc-js/t2cn') as OpenCC).Converter({ from: 'tw', to: 'cn' });
    result = simplify(character);
    simplified.set(character, result);
  }
  return result;
}

/** Normalising leaves printable ASCII as it is, but for the grave accent and a double hyphen. */
export const isPlainUnit = (unit: number): boolean => unit < 0x7f && unit !== 0x60;

/**
 * A token as models see it: one width, one kind of quote and dash, and Chinese in simplified script. Case is kept.
 * Training and extraction both come through here, so no such accident can be learned as a cue.
 */
export function normalizeToken(spelling: string, language: string): string {
  if (PLAIN.test(spelling)) return spelling === '--' ? '—' : spelling;
  const word = spelling
    .replace(VARIANT_PUNCTUATION, (mark) => PUNCTUATION[mark])
    .normalize('NFKC')
    .replace(INVISIBLE, '');
  return language === 'zh' ? word.replace(/\p{Script=Han}/gu, toSimplified) : word || spelling;
}

import { LexmineError } from '../runtime/errors.js';
import { native } from '../runtime/native.js';
import { type Document, isProse } from './document.js';

const SAMPLE_LENGTH = 2000;
const SAMPLE_BLOCKS = 40;
/** Japanese seldom goes on for this long without kana. */
const MAX_KANJI_RUN = 20;

const NOT_LATIN = /[^\0-\u024f\u1e00-\u2bff]/;
const KANA = /[ぁ-ゖァ-ヺｦ-ﾝ]/g;
const HAN = /[\u3400-\u9fff]/g;
const LATIN_WORD = /\p{Script=Latin}+/gu;
const OTHER_LETTER = /[^\P{L}\p{Script=Latin}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Lm}]/gu;
/** Common in English and in no other language, so that plain English never waits for the identifier. */
const ENGLISH_WORD =
  /\b(?:the|and|that|which|with|this|these|from|is an?|are|you|your|they|their|have|been|were|would|about|said|when|used|its?|not|does|our|some|has|had|was \w+ed)\b/gi;

const NAME = /(?<= )\p{Lu}\p{L}+/gu;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** `ja` or `zh` if the text is mainly written in kana and Han. */
export function cjkLanguage(text: string): string | undefined {
  if (!NOT_LATIN.test(text)) return undefined;
  const sample = text.slice(0, SAMPLE_LENGTH);
  const [kana, han] = [count(sample, KANA), count(sample, HAN)];
  if (kana + han <= count(sample, LATIN_WORD) + count(sample, OTHER_LETTER)) return undefined;
  return kana > han / 10 ? 'ja' : 'zh';
}

/** The language of a text as a tag such as `en`. Where the text leaves it open, `presumed` decides, or else English. */
export function detectLanguage(text: string, presumed = 'en'): string {
  const cjk = cjkLanguage(text);
  if (cjk) return presumed === 'ja' && text.length < MAX_KANJI_RUN ? 'ja' : cjk;
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (count(sample, ENGLISH_WORD) > sample.length / 200) return 'en';
  // Foreign names sway the identifier, so only the words in lower case may call a text foreign.
  const identified = native.identifyLanguage(sample);
  if (identified && (identified === 'eng' || native.identifyLanguage(sample.replace(NAME, '')) === identified))
    return canonicalLanguage(identified);
  if (presumed !== 'en' && presumed !== 'ja' && presumed !== 'zh') return presumed;
  return count(sample, OTHER_LETTER) > sample.length / 2 ? 'und' : 'en';
}

/** The language of a document, from blocks of prose spread over its length. */
export function documentLanguage({ blocks }: Document, presumed?: string): string {
  const prose = blocks.filter(isProse);
  const paragraphs = prose.filter(({ text }) => text.length >= 60);
  const chosen = paragraphs.length >= 3 ? paragraphs : prose;
  const step = Math.ceil(chosen.length / SAMPLE_BLOCKS);
  const sampled = chosen.filter((_, index) => index % step === 0);
  return detectLanguage(sampled.map(({ text }) => text.slice(0, SAMPLE_LENGTH / sampled.length)).join(' '), presumed);
}

/** `EN`, `en-GB` and `eng` as `en`. */
export function canonicalLanguage(tag: string): string {
  if (/^[a-z]{2}$/.test(tag)) return tag;
  try {
    return new Intl.Locale(tag.replace('_', '-')).language ?? 'und';
  } catch (cause) {
    throw new LexmineError('INVALID_ARGUMENT', `"${tag}" is not a language code; use one such as en, ja or zh`, {
      cause,
    });
  }
}

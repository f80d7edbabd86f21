import { LexmineError } from '../runtime/errors.js';
import { native } from '../runtime/native.js';
import { type Document, isProse } from './document.js';

const SAMPLE_LENGTH = 2000;
const SAMPLE_BLOCKS = 40;
/** The identifier is often sure and wrong about fewer words than this. */
const MIN_IDENTIFIED_WORDS = 12;
const MIN_LATIN_LENGTH = 300;

const NOT_LATIN = /[^\0-\u024f\u1e00-\u2bff]/;
const KANA = /[ぁ-ゖァ-ヺｦ-ﾝ]/g;
const HIRAGANA_RUN = /[ぁ-ゖ]+/g;
/** Words of Chinese grammar that Japanese has no use for. */
const CHINESE_WORD = /[这這们們为爲个种说說称稱于於与與]|是(?![非正])|的(?=[\u3400-\u9fff。，])/g;
/** Glosses, titles and quotations, which may be in another language than the sentence. */
const ASIDE = /[(（「『“《【][^()（）「」『』“”《》【】]{0,200}[)）」』”》】]/g;
const HAN = /[\u3400-\u9fff]/g;
const LATIN_WORD = /\p{Script=Latin}+/gu;
const FOREIGN_LETTER = /[^\P{L}a-zA-Z]/u;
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
  return kana > han / 10 && !hasChineseGrammar(sample) ? 'ja' : 'zh';
}

/** Japanese grammar is written in hiragana, which a Chinese sentence has only in the names that it quotes. */
function hasChineseGrammar(sample: string): boolean {
  if (sample.search(CHINESE_WORD) < 0) return false;
  const bare = sample.replace(ASIDE, '');
  return count(bare, CHINESE_WORD) > count(bare, HIRAGANA_RUN);
}

/**
 * The language of a text as a tag such as `en`. `presumed` is the language of a model that the user chose: it holds for
 * all text in its script, unless that is plainly Chinese or Japanese.
 */
export function detectLanguage(text: string, presumed?: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const cjk = cjkLanguage(sample);
  if (cjk) return cjk === 'zh' && presumed === 'ja' && !hasChineseGrammar(sample) ? 'ja' : cjk;
  const isLatin = (): boolean => count(sample, OTHER_LETTER) <= sample.length / 2;
  if (presumed && presumed !== 'ja' && presumed !== 'zh' && (presumed !== 'en' || isLatin())) return presumed;
  if (count(sample, ENGLISH_WORD) > sample.length / 200) return 'en';
  if (!FOREIGN_LETTER.test(sample) && count(sample, LATIN_WORD) < MIN_IDENTIFIED_WORDS) return 'en';
  // Foreign names sway the identifier, so only the words in lower case may call a text foreign.
  const identified = native.identifyLanguage(sample);
  // Many English words come from Latin, so a text shorter than a paragraph is not taken for Latin.
  if (identified === 'lat' && sample.length < MIN_LATIN_LENGTH) return 'en';
  if (identified && (identified === 'eng' || native.identifyLanguage(sample.replace(NAME, '')) === identified))
    return canonicalLanguage(identified);
  return isLatin() ? 'en' : 'und';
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
    return new Intl.Locale(tag.replaceAll('_', '-')).language ?? 'und';
  } catch (cause) {
    throw new LexmineError('INVALID_ARGUMENT', `"${tag}" is not a language code; use one such as en, ja or zh`, {
      cause,
    });
  }
}

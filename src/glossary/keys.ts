import { foldTerm } from '../terms/fold.js';

/**
 * What the spellings of a term share. It ignores the language of the sentence, so that `SQL` is one term in a manual
 * that is half translated; only a name all in Han characters is folded to one script.
 */
export function keyOf(term: string): string {
  return foldTerm(term, /\p{Script=Han}/u.test(term) && !/[ぁ-ヺ]/.test(term) ? 'zh' : 'en');
}

/** The sentence with which an article defines its own title, whatever the model makes of it. */
import type { Definition } from '../definitions/definition.js';
import { firstSentence } from '../definitions/layout.js';
import { type ModelOptions, scoreSentences } from '../definitions/model.js';
import { type Document, locate, spanAt } from '../text/document.js';
import { cjkLanguage } from '../text/language.js';
import { keyOf } from './keys.js';

/** The subject, another name, remarks in brackets or after a comma, and a copula before a noun phrase. */
const LEAD =
  /^(?<article>(?:The|An?) )?(?<subject>[^,(（。.]{1,60}?)(?: or [^,(.]{1,40}?)?(?:\s?[(（].{1,250}?[)）])?(?:, .{1,120}?)?,?(?: (?:is|are|was|were) (?=an? |the |one )|\s?(?:とは|は|是)[、，]?\s?)/;

/** The key of a document's title, without the remark that tells namesakes apart. */
export const subjectOf = ({ title = '' }: Document): string => keyOf(title.replace(/\s?[(（][^()（）]*[)）]$/, ''));

/** The first paragraph opening of the form "Title is a…", with the score that the model gives it. */
export async function leadOf(document: Document, options: ModelOptions): Promise<Definition | undefined> {
  const key = subjectOf(document);
  // An article that is also filed under another title has been marked as a repeat.
  for (const block of document.blocks.filter(({ kind }) => kind === 'paragraph' || kind === 'boilerplate')) {
    const sentence = firstSentence(block.text);
    const match = LEAD.exec(sentence);
    const { article = '', subject = '' } = match?.groups ?? {};
    if (!match || keyOf(subject) !== key) continue;
    const term = spanAt(sentence, article.length, article.length + subject.length);
    const definition = spanAt(sentence, match[0].length, sentence.replace(/(?:である|です)?[.。]$/, '').length);
    if (definition.text === '') continue;
    const language = cjkLanguage(sentence) ?? 'en';
    const [{ score }] = await scoreSentences([{ ...term, text: sentence }], { ...options, onProgress: undefined });
    return { term, definition, sentence, score, source: locate(document.source, block), language };
  }
  return undefined;
}

/** What a corpus's abbreviations stand for. */
import { findAbbreviations } from '../definitions/abbreviations.js';
import type { Definition } from '../definitions/definition.js';
import type { JobOptions } from '../runtime/job.js';
import { type Block, type Document, isProse, locate, type Span } from '../text/document.js';
import { cjkLanguage } from '../text/language.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';

/** A fixed estimate that a matched pair is right and worth an entry. */
const SCORE = 0.8;
/** How much text on each side of a pair is kept as its evidence. */
const MAX_CONTEXT = 160;

/** A place where an abbreviation is spelled out, as a definition of the short form by the long. */
export interface LongForm extends Definition {
  /** The key of the long form. */
  readonly key: string;
}

/** An abbreviation without its plural ending. */
export const singular = (short: string): string => short.replace(/(?<=[A-Z])s$/, '');

function longFormsIn(block: Block, source: string): LongForm[] {
  const { text } = block;
  const pairs = findAbbreviations(text).filter(({ short, long }) =>
    // A CJK pair has no letters to check, and in a table is mostly a remark. `TEMP` is only a keyword's other spelling.
    cjkLanguage(long.text) ? block.kind !== 'cell' : !long.text.toUpperCase().startsWith(short.text.slice(0, 4)),
  );
  return pairs.map(({ short, long }) => {
    const [first, last] = [Math.min(short.start, long.start), Math.max(short.end, long.end)];
    const before = text.slice(Math.max(0, first - MAX_CONTEXT), first);
    const lead = before.replace(/^.*(?:[.!?] |。)/, '');
    const start = first - (lead.length === MAX_CONTEXT ? lead.replace(/^\S* /, '') : lead).length;
    const rest = /^.*?(?:[.!?](?= |$)|。|$)/.exec(text.slice(last, last + MAX_CONTEXT))?.[0] ?? '';
    const shift = (span: Span): Span => ({ text: span.text, start: span.start - start, end: span.end - start });
    const sentence = text.slice(start, last) + (rest.length === MAX_CONTEXT ? rest.replace(/ \S*$/, '…') : rest);
    return {
      term: shift(short),
      definition: shift(long),
      sentence,
      score: SCORE,
      source: locate(source, block),
      language: cjkLanguage(sentence) ?? 'en',
      key: keyOf(long.text),
    };
  });
}

/** Every place where the documents spell an abbreviation out. */
export async function findLongForms(documents: readonly Document[], options: JobOptions): Promise<LongForm[]> {
  const found: LongForm[] = [];
  const blocks = documents.flatMap(({ source, blocks }) => blocks.filter(isProse).map((block) => ({ block, source })));
  await paced(blocks, 'pairing abbreviations', options, ({ block, source }) => {
    for (const longForm of longFormsIn(block, source)) found.push(longForm);
  });
  return found;
}

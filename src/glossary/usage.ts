/** How a corpus writes its terms, and which of them its authors set off. */
import type { JobOptions } from '../runtime/job.js';
import { type Block, type Document, isProse } from '../text/document.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';
import { entryOf, Tally } from './tally.js';

/** What the text shows of one key. */
export interface Usage {
  /** Its spellings in running text, where no sentence's start or heading forces a capital. */
  readonly spellings: Tally;
  /** How many headings are it, and how many hold it. */
  titles: number;
  headings: number;
  /** How often it is the whole of a link or of stressed text. */
  stressed: number;
}

const noUsage = (): Usage => ({ spellings: new Tally(), titles: 0, headings: 0, stressed: 0 });

const WORD = /[\p{Script=Latin}\p{M}\d_]+/gu;
const JOINERS = ' -./';
const SECTION_NUMBER = /^(?:[\dA-Z]{1,3}\.)+\d*\s+|\s*¶$/g;
const MAX_TERM_LENGTH = 60;

class Survey {
  readonly usage = new Map<string, Usage>();
  /** The keys of the terms' first words, first two words and so on. */
  readonly #prefixes = new Set<string>();
  /** Folding crosses into the core, so each phrase is folded once. */
  readonly #keys = new Map<string, string>();

  add(name: string): void {
    entryOf(this.usage, this.#keyOf(name), noUsage);
    for (const { 0: word, index } of name.matchAll(WORD))
      this.#prefixes.add(this.#keyOf(name.slice(0, index + word.length)));
  }

  read({ kind, text, marks = [] }: Block): void {
    const isLabel = kind === 'heading' || kind === 'term';
    const title = kind === 'heading' && this.#find(text.replace(SECTION_NUMBER, ''));
    if (title) title.titles++;
    for (const mark of marks) {
      const usage = this.#find(text.slice(mark.start, mark.end));
      if (usage && !isLabel && mark.kind !== 'code') usage.stressed++;
    }
    /** Where the phrases start that end with the last word and may grow into a term. */
    let open: number[] = [];
    let lastEnd = 0;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const starts = index === lastEnd + 1 && JOINERS.includes(text[lastEnd]) ? [...open, index] : [index];
      lastEnd = index + word.length;
      open = starts.filter((start) => {
        const phrase = text.slice(start, lastEnd);
        const key = this.#keyOf(phrase);
        const usage = this.usage.get(key);
        if (usage && isLabel) usage.headings += Number(kind === 'heading');
        else if (usage && /[\p{L},;][ (]["“]?$|[^\0-\u2fff] ?$/u.test(text.slice(Math.max(0, start - 3), start)))
          usage.spellings.add(phrase);
        return this.#prefixes.has(key) && phrase.length < MAX_TERM_LENGTH;
      });
    }
  }

  #find(phrase: string): Usage | undefined {
    return phrase.length <= MAX_TERM_LENGTH ? this.usage.get(this.#keyOf(phrase)) : undefined;
  }

  #keyOf(phrase: string): string {
    return entryOf(this.#keys, phrase, () => keyOf(phrase));
  }
}

/** Surveys names in one pass over the text, and gives the usage of any of them. */
export async function surveyUsage(
  documents: readonly Document[],
  names: readonly string[],
  options: JobOptions,
): Promise<(name: string) => Usage> {
  const survey = new Survey();
  await paced(names, 'weighing terms', options, (name) => survey.add(name));
  const blocks = documents.flatMap((document) => document.blocks.filter(isProse));
  await paced(blocks, 'weighing terms', options, (block) => survey.read(block));
  return (name) => survey.usage.get(keyOf(name)) ?? noUsage();
}

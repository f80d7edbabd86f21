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

/** What ends the text before a word that does not start a sentence. */
const MID_SENTENCE = /(?<=[\p{L},;][ (]["“]?|[^\0-\u2fff] ?)/uy;

/** What a phrase is to the names that are looked for. */
interface Role {
  readonly usage?: Usage;
  /** Whether a name starts with it, and whether one has it as a later word. */
  readonly opens: boolean;
  readonly continues: boolean;
}

/** Takes every name by `add` before it reads any block. */
class Survey {
  readonly usage = new Map<string, Usage>();
  readonly #openings = new Set<string>();
  readonly #laterWords = new Set<string>();
  /** Folding crosses into the core, so each phrase is folded once. */
  readonly #roles = new Map<string, Role>();

  add(name: string): void {
    entryOf(this.usage, keyOf(name), noUsage);
    for (const { 0: word, index } of [...name.matchAll(WORD)].slice(1)) {
      this.#openings.add(keyOf(name.slice(0, index - 1)));
      this.#laterWords.add(keyOf(word));
    }
  }

  read({ kind, text, marks = [] }: Block): void {
    const title = kind === 'heading' && this.#find(text.replace(SECTION_NUMBER, ''));
    if (title) title.titles++;
    for (const mark of kind === 'heading' || kind === 'term' ? [] : marks) {
      const usage = mark.kind !== 'code' && this.#find(text.slice(mark.start, mark.end));
      if (usage) usage.stressed++;
    }
    /** Where the phrases start that end with the last word and may grow into a name. */
    let open: number[] = [];
    let end = 0;
    const visit = (start: number, phrase: string, { usage, opens }: Role): void => {
      if (opens && phrase.length < MAX_TERM_LENGTH) open.push(start);
      if (!usage) return;
      MID_SENTENCE.lastIndex = start;
      if (kind === 'heading') usage.headings++;
      else if (kind !== 'term' && MID_SENTENCE.test(text)) usage.spellings.add(phrase);
    };
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const role = this.#roleOf(word);
      const growing = role.continues && index === end + 1 && JOINERS.includes(text[end]) ? open : [];
      [open, end] = [[], index + word.length];
      for (const start of growing) visit(start, text.slice(start, end), this.#roleOf(text.slice(start, end)));
      visit(index, word, role);
    }
  }

  #find(phrase: string): Usage | undefined {
    return phrase.length <= MAX_TERM_LENGTH ? this.#roleOf(phrase).usage : undefined;
  }

  #roleOf(phrase: string): Role {
    return entryOf(this.#roles, phrase, () => {
      const key = keyOf(phrase);
      return { usage: this.usage.get(key), opens: this.#openings.has(key), continues: this.#laterWords.has(key) };
    });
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

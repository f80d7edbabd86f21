import { setImmediate } from 'node:timers/promises';
import { LexmineError } from '../../runtime/errors.js';
import type { JobOptions } from '../../runtime/job.js';
import { type Native, native } from '../../runtime/native.js';
import type { AnalysedWord } from '../../syntax/analysis.js';
import { classAt, SPACE } from '../../text/characters.js';
import { normalizeToken } from '../../text/normalize.js';
import { tokenEnd } from '../../text/scanner.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { type EncodedSentences, upload } from '../id-lists.js';

/** A word with its place in a dependency tree. What `Analyser.analyse` gives will do. */
export type TreeWord = Pick<AnalysedWord, 'text' | 'tag' | 'head'>;

/** Text, which is tokenized and normalised (case is kept); or words, which are taken as they are. */
export type MiningSentence = string | readonly string[] | readonly TreeWord[];

/** Sentences to mine, count or match. */
export type MiningSentences = Iterable<MiningSentence> | EncodedSentences;

/** Words numbered in one turn of the event loop: about 10 ms. */
const BATCH = 1 << 15;
const ROOT = 0xffff;
const MAX_TAGS = 256;

function invalid(message: string): LexmineError {
  return new LexmineError('INVALID_ARGUMENT', message);
}

export function isEncoded(sentences: MiningSentences): sentences is EncodedSentences {
  if (typeof sentences !== 'object' || sentences === null) {
    throw invalid('give a list of sentences, or typed arrays of ids and ends');
  }
  return !(Symbol.iterator in sentences);
}

/** Numbers words and tags in order of arrival. */
export class Encoder {
  readonly words: string[] = [];
  readonly tags: string[] = [];
  readonly #ids = new Map<string, number>();
  readonly #spellings = new Vocabulary();
  /** The word of each spelling. */
  readonly #spellingIds: number[] = [];
  readonly #language: string;
  /** Stays one word in text, even if it holds punctuation. */
  readonly #anchor: string | undefined;
  /** The encoder that this was forked from. Its ids are used, and all the words that it lacks share one further id. */
  readonly #base: Encoder | undefined;

  constructor(language: string, anchor?: string, base?: Encoder) {
    this.#language = language;
    this.#anchor = anchor;
    this.#base = base;
    this.tags.push(...(base?.tags ?? []));
  }

  /** An encoder for one call to match, which leaves this one as it is. */
  fork(): Encoder {
    return new Encoder(this.#language, this.#anchor, this);
  }

  idOf(word: string): number {
    if (this.#base) return this.#base.#ids.get(word) ?? this.#base.words.length;
    let id = this.#ids.get(word);
    if (id === undefined) {
      id = this.words.push(word) - 1;
      this.#ids.set(word, id);
    }
    return id;
  }

  /** Copies sentences into the core. */
  async encode(sentences: MiningSentences, options: JobOptions): Promise<Native.IdLists> {
    if (isEncoded(sentences)) return upload(sentences, options);
    const lists = new native.IdLists();
    let [ids, ends, tags, heads]: number[][] = [[], [], [], []];
    let [sent, done] = [0, 0];
    const flush = (): void => {
      lists.append(new Uint32Array(ids), new Uint32Array(ends), new Uint8Array(tags), new Uint16Array(heads));
      sent += ids.length;
      done += ends.length;
      [ids, ends, tags, heads] = [[], [], [], []];
    };
    for (const sentence of sentences) {
      if (typeof sentence === 'string') this.#addText(sentence, ids);
      else if (Array.isArray(sentence)) this.#addWords(sentence, ids, tags, heads);
      else throw invalid(`sentence ${done + ends.length} is neither a string nor a list of words`);
      if (ids.length + ends.push(sent + ids.length) < BATCH) continue;
      flush();
      options.onProgress?.({ stage: 'numbering words', done, unit: 'sentences' });
      await setImmediate();
      options.signal?.throwIfAborted();
    }
    flush();
    return lists;
  }

  #addText(text: string, ids: number[]): void {
    const anchor = this.#anchor;
    for (let at = 0; at < text.length; ) {
      if (classAt(text, at) === SPACE) {
        at++;
        continue;
      }
      const end = tokenEnd(text, at);
      if (anchor && end <= at + anchor.length && text.startsWith(anchor, at)) {
        ids.push(this.idOf(anchor));
        at += anchor.length;
        continue;
      }
      const spelling = this.#spellings.idOf(text, at, end);
      if (spelling === this.#spellingIds.length) {
        this.#spellingIds.push(this.idOf(normalizeToken(text.slice(at, end), this.#language)));
      }
      ids.push(this.#spellingIds[spelling]);
      at = end;
    }
  }

  #addWords(words: readonly (string | TreeWord)[], ids: number[], tags: number[], heads: number[]): void {
    for (const item of words) {
      if (typeof item === 'string') {
        ids.push(this.idOf(item));
        continue;
      }
      const { text, tag, head } = item ?? {};
      const hasHead = Number.isInteger(head) && head >= 0 && head <= words.length;
      if (typeof text !== 'string' || typeof tag !== 'string' || !hasHead) {
        throw invalid(`${JSON.stringify(item)} needs a text, a tag, and a head from 0 to the length of its sentence`);
      }
      if (!this.tags.includes(tag) && this.tags.push(tag) > MAX_TAGS) {
        throw new LexmineError('LIMIT', `there are more than ${MAX_TAGS} tags; use coarser ones`);
      }
      ids.push(this.idOf(text));
      tags.push(this.tags.indexOf(tag));
      heads.push(head === 0 ? ROOT : head - 1);
    }
  }
}

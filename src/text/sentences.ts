import { asciiAt, CJK, classAt, DIGIT, LOWER, SPACE } from './characters.js';

/** Brackets shield their contents only when they close within this many characters. */
const MAX_BRACKET_LENGTH = 400;

const OPENERS = '(（「『[【“';
const CLOSERS = ')）」』]】”';
const CLOSING_QUOTES = `"'’»`;
const PERIOD = 0x2e;

/** After an abbreviation, only a word that is rarely part of a name starts a sentence. */
const SENTENCE_OPENER = /(?:The|This|These|That|Those|There|It|Its|In|An?|He|She|They|We|You|If|When|For|However),? /y;

/** What carries a sentence on past a quoted one, as in 「…。」と言った. */
const AFTER_QUOTATION = /[ぁ-ゖ、，,（(的是等]/;

const OPENER = 1;
const CLOSER = 2;
const STOP = 3;
const CJK_STOP = 4;
const roles = new Uint8Array(0x10000);
for (const [role, marks] of [OPENERS, CLOSERS + CLOSING_QUOTES, '.!?', '。｡！？．'].entries()) {
  for (const mark of marks) roles[mark.charCodeAt(0)] = role + 1;
}

/** Decides, token by token, where the sentences of one text end. Linear in the text's length. */
export class SentenceSplitter {
  readonly #text: string;
  /** The offset of the bracket that closes the outermost open one. */
  #shieldedUntil = -1;
  /** For each kind of bracket, the next closer at or after the last opener, so no stretch is searched twice. */
  readonly #nextCloser: number[] = [];
  /** The kind of stop, if the tokens since the last word were a stop and closers. */
  #stop = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Whether a sentence ends with this token. Call it for every token, in order. */
  endsAt(start: number, end: number): boolean {
    const text = this.#text;
    const role = roles[text.charCodeAt(end - 1)];
    if (role === 0 || role === OPENER) {
      if (role === OPENER) this.#open(end - 1);
      this.#stop = 0;
      return false;
    }
    if (role !== CLOSER) this.#stop = role;
    if (this.#stop === 0 || end <= this.#shieldedUntil || end === text.length) return false;
    const following = roles[text.charCodeAt(end)];
    if (following > OPENER) return false;
    if (this.#stop === CJK_STOP) {
      const endsQuotation = '」”'.includes(text[end - 1]) && !AFTER_QUOTATION.test(text[end]);
      return role !== CLOSER || endsQuotation || classAt(text, end) === SPACE;
    }
    return this.#followsLatinStop(start, end, role);
  }

  #open(at: number): void {
    const kind = OPENERS.indexOf(this.#text[at]);
    if ((this.#nextCloser[kind] ?? -1) < at) {
      const found = this.#text.indexOf(CLOSERS[kind], at);
      this.#nextCloser[kind] = found < 0 ? Number.POSITIVE_INFINITY : found;
    }
    const closer = this.#nextCloser[kind];
    if (closer - at <= MAX_BRACKET_LENGTH) this.#shieldedUntil = Math.max(this.#shieldedUntil, closer);
  }

  #followsLatinStop(start: number, end: number, role: number): boolean {
    const text = this.#text;
    if (classAt(text, end) !== SPACE) return role === STOP && start > 0 && classAt(text, start - 1) === CJK;
    let next = end + 1;
    while (next < text.length && classAt(text, next) === SPACE) next++;
    if (classAt(text, start) >= DIGIT) {
      SENTENCE_OPENER.lastIndex = next;
      return SENTENCE_OPENER.test(text);
    }
    if (classAt(text, next) !== LOWER) return !',;:'.includes(text[next]);
    // Manuals start sentences with names such as `grep`; an unlisted abbreviation is usually short.
    const isPeriod = role === STOP && end - start === 1 && asciiAt(text, start) === PERIOD;
    return isPeriod && start >= 4 && !text.slice(start - 4, start).includes(' ');
  }
}

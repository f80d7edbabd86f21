/**
 * Endless text from the public English sentences. A new sentence is the start of one and the end of another, joined at
 * a function word that they share. Some of its names are blends of two, so the vocabulary never stops growing.
 */
import { join } from 'node:path';
import { gzippedLines } from '../speed/data.ts';
import { randomNumbers } from '../speed/random.ts';

const JOINT = / (?:of|in|by|from|for|that|which|and|with|to|on|at) /g;
const NAME = /(?<= )[A-Z][a-z]{5,}/g;
/** The share of sentences, and of titles, that get a new name. */
const NOVELTY = 0.3;

type Random = () => number;

const pick = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)];

class Recombiner {
  readonly #random: Random;
  /** Each sentence with its joints and where they start. */
  readonly #sentences: { text: string; joints: [string, number][] }[];
  /** What follows each joint, anywhere. */
  readonly #tails = new Map<string, string[]>();
  readonly #names: string[];

  constructor(sentences: readonly string[], random: Random) {
    this.#random = random;
    this.#names = [...new Set(sentences.flatMap((text) => text.match(NAME) ?? []))];
    this.#sentences = sentences.map((text) => ({
      text,
      joints: Array.from(text.matchAll(JOINT), ({ 0: joint, index }): [string, number] => [joint, index]),
    }));
    for (const { text, joints } of this.#sentences) {
      for (const [joint, index] of joints) {
        if (!this.#tails.has(joint)) this.#tails.set(joint, []);
        this.#tails.get(joint)?.push(text.slice(index));
      }
    }
  }

  /** A new sentence that keeps at least the first `kept` characters of an old one. */
  splice(index: number, kept = 0): string {
    const { text, joints } = this.#sentences[index];
    const usable = joints.filter(([, at]) => at >= kept);
    if (usable.length === 0) return text;
    const [joint, at] = pick(usable, this.#random);
    return text.slice(0, at) + this.renamed(pick(this.#tails.get(joint) as string[], this.#random));
  }

  /** Sometimes changes the first name in a text into a blend. */
  renamed(text: string): string {
    if (this.#random() >= NOVELTY) return text;
    const name = text.match(NAME)?.[0];
    return name ? text.replace(name, name.slice(0, 4) + pick(this.#names, this.#random).slice(-4)) : text;
  }
}

/** Articles of one sentence, which holds the title. */
export function* leads(data: string): Generator<{ title: string; text: string }> {
  const articles = gzippedLines(join(data, 'en/wikipedia-leads.jsonl.gz')).flatMap((line) => {
    const { title, text, first }: { title: string; text: string; first: number } = JSON.parse(line);
    const name = title.replace(/ \(.*/, '');
    const start = text.slice(0, first).toLowerCase().indexOf(name.toLowerCase());
    return start < 0 ? [] : [{ text: text.slice(0, first), start, end: start + name.length }];
  });
  const random = randomNumbers(1);
  const recombiner = new Recombiner(
    articles.map(({ text }) => text),
    random,
  );
  while (true) {
    const index = Math.floor(random() * articles.length);
    const { text, start, end } = articles[index];
    const title = recombiner.renamed(` ${text.slice(start, end)}`).slice(1);
    yield { title, text: text.slice(0, start) + title + recombiner.splice(index, end).slice(end) };
  }
}

/** Sentences like those of the web. */
export function* sentences(data: string): Generator<string> {
  const [originals, random] = [gzippedLines(join(data, 'en/web-sentences.txt.gz')), randomNumbers(2)];
  const recombiner = new Recombiner(originals, random);
  while (true) yield recombiner.splice(Math.floor(random() * originals.length));
}

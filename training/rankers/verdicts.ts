/**
 * Reads `glossary.labels`, in which terms and statements of the glossary suites are model-labelled. A line is a hash and
 * a letter. A term is to be kept (K), a mere name (N), or struck (S). A statement is a good definition (G), one of
 * something local (L), cut (C), or none (B).
 */
import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import type { Gathered } from '../../dist/glossary/gathering.js';
import type { Definition } from '../../dist/index.js';
import { lines } from '../data.ts';

const rows = lines(fileURLToPath(new URL('glossary.labels', import.meta.url))).map((line) => line.split(' '));
const LABELS = new Map(rows.map(([key, label]) => [key, label]));

/** Case and spaces do not count. */
function labelOf(...texts: string[]): string | undefined {
  const key = texts.map((text) => text.toLowerCase().replace(/\s/g, '')).join(' ');
  return LABELS.get(createHash('sha256').update(key).digest('hex').slice(0, 10));
}

/** The labelled terms of a suite, each with whether it is worth an entry. */
export async function labelledTerms(suite: string, { corpus, definitions }: Gathered): Promise<[string, boolean][]> {
  const terms = await corpus.terms({ top: Number.POSITIVE_INFINITY, minScore: 0, evidence: 0 });
  const names = [
    ...terms.flatMap(({ term, variants }) => [term, ...variants]),
    ...definitions.map(({ term }) => term.text),
  ];
  const distinct = new Map(names.reverse().map((name) => [name.toLowerCase(), name]));
  return [...distinct.values()].flatMap((name) => {
    const label = labelOf(suite, name);
    return label ? [[name, label !== 'S']] : [];
  });
}

/** Whether a statement is a sound definition, if it is labelled. */
export function verdictOf({ sentence, term, definition }: Definition): boolean | null {
  const label = labelOf(sentence, term.text, definition.text);
  return label ? label === 'G' : null;
}

/** The ways in which `expand` writes its answers. */
import type { Expansion, Member } from '../expansion/index.js';
import { csvLines } from '../formats/csv.js';
import { printable, table } from './table.js';

/** The table shows this many characters of evidence. */
const EXCERPT_LENGTH = 72;

interface Settings {
  /** The answers are to `--queries`, and so must say which query each belongs to. */
  readonly isBatch: boolean;
  /** What spaCy is to call every member, in place of the class's name. */
  readonly label?: string;
}

type Writer = (expansions: readonly Expansion[], settings: Settings) => Iterable<string>;

const jsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

export const EXPANSION_FORMATS = {
  table: (expansions, { isBatch }) =>
    expansions.map(({ seeds, name, members }, at) => {
      const title = [isBatch && seeds.join(', '), name && `class: ${name}`].filter(Boolean).join(' → ');
      const rows = members.map((member) => [member.term, member.score.toFixed(2), excerpt(member)]);
      const body = rows.length > 0 ? table([['term', 'score', 'evidence'], ...rows]) : '';
      return `${at > 0 ? '\n' : ''}${title && `${printable(title)}\n`}${body}`;
    }),
  list: (expansions) =>
    expansions.map(
      ({ members }, at) => (at > 0 ? '\n' : '') + members.map(({ term }) => `${printable(term)}\n`).join(''),
    ),
  *jsonl(expansions, { isBatch }) {
    for (const record of isBatch ? expansions : expansions[0].members) yield jsonLine(record);
  },
  csv: (expansions, { isBatch }) => {
    const rows = expansions.flatMap(({ seeds, members }) =>
      members.map(({ term, score, variants, evidence: [first] }) => {
        return [seeds.join('; '), term, score, variants.join('; '), first?.source, first?.text];
      }),
    );
    const header = ['seeds', 'term', 'score', 'variants', 'source', 'evidence'];
    return csvLines([header, ...rows].map((row) => row.slice(isBatch ? 0 : 1)));
  },
  /** Phrase patterns for spaCy's `EntityRuler`. A gazetteer wants the seeds too. */
  spacy: (expansions, settings) =>
    expansions.flatMap(({ seeds, name, members }) => {
      const label = settings.label ?? (name ?? seeds[0]).toUpperCase().replace(/\s+/g, '_');
      return [...seeds.map((term) => ({ term, variants: [] })), ...members].flatMap(({ term, variants }) =>
        [term, ...variants].map((pattern) => jsonLine({ label, pattern, id: term })),
      );
    }),
} satisfies Record<string, Writer>;

/** The part of a member's first evidence that is around it. */
function excerpt({ term, variants, evidence: [first] }: Member): string {
  if (!first || first.text.length <= EXCERPT_LENGTH) return first?.text ?? '';
  const { text } = first;
  const at = [term, ...variants].map((name) => text.indexOf(name)).find((found) => found >= 0) ?? 0;
  const start = Math.max(0, Math.min(at - EXCERPT_LENGTH / 3, text.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  let part = text.slice(start, end);
  if (start > 0) part = `…${part.replace(/^(?:\S{0,15} |\p{Cs})/u, '')}`;
  return end < text.length ? `${part.replace(/(?: \S{0,15}|\p{Cs})$/u, '')}…` : part;
}

/** What the text formats say of an entry besides its term and definition. */
import type { Publication, PublishedEntry } from './publication.js';

/** How a format writes each kind of text. */
interface Style {
  readonly literal: (text: string) => string;
  readonly cite: (source: string) => string;
  readonly link: (name: string, target: PublishedEntry) => string;
}

/** The warnings that come before a definition, or in its place. */
export function warningsOf({ isDeprecated, needsDefinition }: PublishedEntry, { labels }: Publication): string[] {
  return isDeprecated ? [labels.deprecated] : needsDefinition ? [labels.needsDefinition] : [];
}

/** Lines that each start with their label, by kind. */
export function factsOf(entry: PublishedEntry, glossary: Publication, { literal, cite, link }: Style) {
  const { labels } = glossary;
  const line = (label: string, ...items: string[]): string[] =>
    items.some(Boolean) ? [label + labels.colon + items.join(labels.comma)] : [];
  const refer = (name: string): string => {
    const target = glossary.find(name, entry);
    return target ? link(name, target) : literal(name);
  };
  return {
    context: line(labels.context, literal(entry.context ?? '')),
    notes: entry.notes.flatMap((note) => line(labels.note, literal(note))),
    variants: line(labels.variants, ...entry.variants.map(literal)),
    translations: entry.equivalents.flatMap(({ language, terms }) =>
      line(literal(glossary.nameOf(language)), ...terms.map(literal)),
    ),
    senses: entry.senses.flatMap(({ definition, source }) =>
      line(labels.sense, literal(definition) + (source && ` (${cite(source)})`)),
    ),
    links: [...line(labels.broader, refer(entry.broader)), ...line(labels.related, ...entry.related.map(refer))],
    source: line(labels.source, cite(entry.source)),
  } satisfies Record<string, string[]>;
}

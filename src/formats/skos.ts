import { warningsOf } from './facts.js';
import type { Format } from './format.js';
import { webAddress } from './places.js';
import { type Publication, type PublishedEntry, slug } from './publication.js';

const NAMESPACE = 'urn:lexmine:';

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A page as an IRI, without the characters that Turtle forbids in one; any other source as text. */
function cite(source: string): string {
  const address = webAddress(source);
  return address ? `<${address.replace(/[<>"{}|^`\\]/g, encodeURIComponent)}>` : quote(source);
}

/** One subject's statements; a predicate without objects is left out. */
function describe(subject: string, statements: Readonly<Record<string, readonly string[]>>): string {
  const lines = Object.entries(statements)
    .filter(([, objects]) => objects.length > 0)
    .map(([predicate, objects]) => `  ${predicate} ${[...new Set(objects)].join(', ')}`);
  return `\n${subject}\n${lines.join(' ;\n')} .\n`;
}

/** Whether `upper` is above `lower`, however far. A user's edits may have made a cycle. */
function isAbove(upper: PublishedEntry, lower: PublishedEntry, glossary: Publication): boolean {
  const seen = new Set<PublishedEntry>();
  for (let at = glossary.find(lower.broader, lower); at && !seen.has(at); at = glossary.find(at.broader, at))
    seen.add(at);
  return seen.has(upper);
}

function* write(glossary: Publication): Generator<string> {
  const base = `${NAMESPACE}${encodeURIComponent(slug(glossary.title))}`;
  const scheme = `<${base}>`;
  const iri = ({ id }: PublishedEntry): string => `<${base}:${encodeURIComponent(id)}>`;
  const outside = new Map<string, string[]>();

  yield '@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix dct: <http://purl.org/dc/terms/> .\n';
  yield '@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n@prefix owl: <http://www.w3.org/2002/07/owl#> .\n';
  const tops = glossary.entries.filter((entry) => !glossary.find(entry.broader, entry));
  yield describe(scheme, {
    a: ['skos:ConceptScheme'],
    'dct:title': [quote(glossary.title)],
    'rdfs:label': [quote(glossary.title)],
    'skos:hasTopConcept': tops.map(iri),
  });
  for (const entry of glossary.entries) {
    const tagged = (text: string, language = entry.language): string => `${quote(text)}@${language}`;
    const names = [
      { language: entry.language, terms: [...new Set([entry.term, ...entry.variants])] },
      ...entry.equivalents,
    ];
    const senses = [entry, ...entry.senses];
    const parent = glossary.find(entry.broader, entry);
    const broader = parent ? iri(parent) : entry.broader && `<${base}:kind:${encodeURIComponent(entry.broader)}>`;
    if (broader && !parent) outside.set(broader, [...(outside.get(broader) ?? []), tagged(entry.broader)]);
    // SKOS forbids a concept to be both related to another and above it.
    const related = entry.related
      .flatMap((name) => glossary.find(name, entry) ?? [])
      .filter((other) => !isAbove(other, entry, glossary) && !isAbove(entry, other, glossary));
    yield describe(iri(entry), {
      a: ['skos:Concept'],
      'skos:inScheme': [scheme],
      'skos:prefLabel': names.map(({ language, terms }) => tagged(terms[0], language)),
      'skos:altLabel': names.flatMap(({ language, terms }) => terms.slice(1).map((term) => tagged(term, language))),
      'skos:definition': senses.flatMap(({ definition }) => (definition ? [tagged(definition)] : [])),
      'skos:example': entry.context ? [tagged(entry.context)] : [],
      'skos:editorialNote': warningsOf(entry, glossary).map((mark) => tagged(mark, glossary.labels.language)),
      // A person's notes may be in any language.
      'skos:note': entry.notes.map(quote),
      'owl:deprecated': entry.isDeprecated ? ['true'] : [],
      'skos:broader': broader ? [broader] : [],
      'skos:related': related.map(iri),
      'dct:source': senses.flatMap(({ source }) => (source ? [cite(source)] : [])),
    });
  }
  for (const [concept, labels] of outside) yield describe(concept, { a: ['skos:Concept'], 'skos:prefLabel': labels });
}

/** A SKOS concept scheme in Turtle. A broader term that is no entry becomes a labelled concept outside the scheme. */
export const SKOS: Format<Publication> = {
  extensions: ['.ttl'],
  write,
  recognises: (head) => head.slice(0, 6).some((line) => line.startsWith(`<${NAMESPACE}`)),
};

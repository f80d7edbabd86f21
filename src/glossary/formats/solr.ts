import type { Publication } from './publication.js';

/** A comma parts synonyms, `=>` makes a mapping and `#` a comment. */
const literal = (text: string): string => text.replace(/[\\,=]|^#/g, '\\$&');

/** Solr's and Elasticsearch's synonyms: a term and its variants a line. Related terms are not synonyms. */
export function* writeSolr({ entries }: Publication): Generator<string> {
  for (const { term, variants } of entries) {
    if (variants.length > 0) yield `${[term, ...variants].map(literal).join(', ')}\n`;
  }
}

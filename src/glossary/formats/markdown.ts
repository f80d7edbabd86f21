import { type Publication, webAddress } from './publication.js';

/** Escapes inline markup anywhere, and block markup at the start. */
function literal(text: string): string {
  return text
    .replace(/[\\`*_[\]<>&|~#${}]/g, '\\$&')
    .replace(/^[-+=:]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

function cite(source: string): string {
  const address = webAddress(source);
  return address ? `[${literal(source)}](<${address.replace(/[\\<>]/g, encodeURIComponent)}>)` : literal(source);
}

/** CommonMark, a heading an entry. Links lead to the anchors that GitHub and most other renderers give headings. */
export function* writeMarkdown(glossary: Publication): Generator<string> {
  const uses = new Map<string, number>();
  const anchorOf = (heading: string): string => {
    const stem = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const earlier = uses.get(stem) ?? 0;
    uses.set(stem, earlier + 1);
    return earlier === 0 ? stem : `${stem}-${earlier}`;
  };
  anchorOf(glossary.title);
  const anchors = new Map(glossary.entries.map((entry) => [entry, anchorOf(entry.term)]));
  const link = (name: string): string => {
    const target = glossary.find(name);
    return target ? `[${literal(name)}](#${anchors.get(target)})` : literal(name);
  };

  yield `# ${literal(glossary.title)}\n`;
  for (const { term, definition, variants, broader, related, senses, source } of glossary.entries) {
    const facts = [
      variants.length > 0 && `Also written: ${variants.map(literal).join(', ')}`,
      ...senses.map((sense) => `Also: ${literal(sense.definition)}${sense.source && ` (${cite(sense.source)})`}`),
      broader && `Broader: ${link(broader)}`,
      related.length > 0 && `Related: ${related.map(link).join(', ')}`,
      source && `Source: ${cite(source)}`,
    ].filter(Boolean);
    const parts = [`## ${literal(term)}`, literal(definition), facts.map((fact) => `- ${fact}`).join('\n')];
    yield `\n${parts.filter(Boolean).join('\n\n')}\n`;
  }
}

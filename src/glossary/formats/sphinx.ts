import type { Publication } from './publication.js';

/**
 * Escapes inline markup, and the colons and at signs that make fields, classifiers and links (`javascript:` too).
 * A backslash before the first character rules out lists, directives and comments.
 */
function literal(text: string): string {
  const inline = text.replace(/[\\`*_|:@<>]/g, '\\$&');
  return /^(?:[^\p{L}\d\\]|\w+[.)](?: |$))/u.test(inline) ? `\\${inline}` : inline;
}

/** reStructuredText with one `glossary` directive, whose terms and variants `:term:` can refer to. */
export function* writeSphinx(glossary: Publication): Generator<string> {
  // Sphinx warns of a repeated term, and resolves references without regard to case.
  const taken = new Set<string>();
  const claim = (name: string): boolean => taken.size < taken.add(name.toLowerCase()).size;
  const heads = glossary.entries.map(({ term }) => {
    let head = term;
    for (let number = 2; !claim(head); number++) head = `${term} (${number})`;
    return head;
  });
  const refer = (name: string): string =>
    glossary.find(name) && !/[\\`<>]|^[!~]/.test(name) ? `:term:\`${name}\`` : literal(name);

  const title = literal(glossary.title);
  yield `${title}\n${'='.repeat(Math.max(4, Buffer.byteLength(title)))}\n\n.. glossary::\n   :sorted:\n`;
  for (const [index, { definition, variants, broader, related, senses, source }] of glossary.entries.entries()) {
    const names = [heads[index], ...variants.filter(claim)];
    const paragraphs = [
      literal(definition),
      ...senses.map(
        (sense) => `Also: ${literal(sense.source ? `${sense.definition} (${sense.source})` : sense.definition)}`,
      ),
      broader && `Broader: ${refer(broader)}`,
      related.length > 0 && `Related: ${related.map(refer).join(', ')}`,
      source && `Source: ${literal(source)}`,
    ].filter(Boolean);
    // Terms with no text below them would share the next entry's.
    if (paragraphs.length === 0) paragraphs.push('Not defined.');
    yield `\n${names.map((name) => `   ${literal(name)}\n`).join('')}      ${paragraphs.join('\n\n      ')}\n`;
  }
}

import type { Publication } from './publication.js';

/** Anki obeys these tags even where HTML is off; a word joiner, which is invisible, breaks them up. */
const MEDIA_TAG = /\[(?=sound:|anki:|latex\]|\$\$?\])/gi;

/** Anki reads fields as CSV does, and takes a line that starts with `#` for a comment. */
function field(text: string): string {
  const inert = text.replace(MEDIA_TAG, '[\u2060');
  return /^#|"/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Flash cards for Anki's text importer. A term without a definition makes no card. */
export function* writeAnki({ entries }: Publication): Generator<string> {
  yield '#separator:Tab\n#html:false\n#columns:Term\tDefinition\tVariants\tSource\n';
  for (const { term, definition, variants, senses, source } of entries) {
    const back = [definition, ...senses.map((sense) => sense.definition)];
    const numbered = back.length > 1 ? back.map((text, index) => `(${index + 1}) ${text}`) : back;
    if (definition) yield `${[term, numbered.join(' '), variants.join(', '), source].map(field).join('\t')}\n`;
  }
}

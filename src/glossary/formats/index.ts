import { LexmineError } from '../../runtime/errors.js';
import type { GlossaryEntry } from '../entry.js';
import { writeAnki } from './anki.js';
import { writeCsv } from './csv.js';
import type { Worksheet } from './editable.js';
import { writeHtml } from './html.js';
import { writeJsonLines } from './jsonl.js';
import { writeMarkdown } from './markdown.js';
import { Publication } from './publication.js';
import { writeSkos } from './skos.js';
import { writeSolr } from './solr.js';
import { writeSphinx } from './sphinx.js';
import { writeTbx } from './tbx.js';

/** The formats in which a glossary can be written. `jsonl` and `csv` can be edited and read back. */
export const GLOSSARY_FORMATS = ['jsonl', 'csv', 'markdown', 'sphinx', 'tbx', 'skos', 'anki', 'solr', 'html'] as const;

/** One of `GLOSSARY_FORMATS`. */
export type GlossaryFormat = (typeof GLOSSARY_FORMATS)[number];

const PUBLISHERS = {
  markdown: writeMarkdown,
  sphinx: writeSphinx,
  tbx: writeTbx,
  skos: writeSkos,
  anki: writeAnki,
  solr: writeSolr,
  html: writeHtml,
};

/** The text of a glossary, in pieces. `entries` are the sheet's that are not rejected. */
export function write(
  format: GlossaryFormat,
  sheet: Worksheet,
  entries: readonly GlossaryEntry[],
  title: string,
): Generator<string> {
  if (!GLOSSARY_FORMATS.includes(format)) {
    throw new LexmineError('INVALID_ARGUMENT', `"${format}" is no glossary format; use ${GLOSSARY_FORMATS.join(', ')}`);
  }
  if (format === 'jsonl') return writeJsonLines(sheet);
  return format === 'csv' ? writeCsv(sheet) : PUBLISHERS[format](new Publication(title, entries));
}

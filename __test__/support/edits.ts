import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { Glossary } from '../../dist/index.js';
import { folder, parseLines, toLines } from './command.ts';
import { BOATS, defined, glossaryOf, textOf } from './glossary.ts';

export const FORMATS = {
  csv: {
    read: (text) => parse(text, { bom: true, columns: true }),
    write: (rows, options) =>
      stringify(rows, { header: true, columns: [...new Set(rows.flatMap(Object.keys))], ...options }),
  },
  jsonl: { read: parseLines, write: toLines },
};

export const byTerm = ({ entries }) => Object.fromEntries(entries.map((entry) => [entry.term, entry]));

/** The glossary of a file that a person made. */
export const opened = (t, rows, options = {}) =>
  Glossary.open(join(folder(t, { 'terms.jsonl': toLines(rows) }), 'terms.jsonl'), options);

/** A glossary file, which `edit` changes as a user would and `rerun` makes again. */
export async function workspace(t, format, definitions = BOATS) {
  const path = join(folder(t), `terms.${format}`);
  const { read, write } = FORMATS[format];
  writeFileSync(path, textOf(await glossaryOf(definitions), format));
  const rows = () => read(readFileSync(path, 'utf8'));
  return {
    path,
    rows,
    edit: (change, save = write) => writeFileSync(path, save(change(rows()))),
    row: (term) => rows().find((row) => row.term === term),
    async rerun(now = definitions, options = {}) {
      const glossary = await (await glossaryOf(now, { ...options, edits: path })).save(path);
      this.summary = glossary.summary;
      return byTerm(glossary);
    },
  };
}

export const changing = (term, fields) => (rows) =>
  rows.map((row) => (row.term === term ? { ...row, ...fields } : row));
export const without = (term) => (rows) => rows.filter((row) => row.term !== term);
export const BETTER_SAIL = defined('A [sail] is {a <wing> of fabric that turns wind into thrust}.', { score: 1 });
export const BOOM = defined('A [boom] is {a <spar> along the foot of a sail}.');

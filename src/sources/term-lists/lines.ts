/** A list without columns: one term a line, or all of them on one line. */

import { cellRows } from '../containers/delimited.js';
import { allRows } from '../containers/json.js';
import { hideNameCommas, hideSpacedCommas, showCommas } from './commas.js';
import type { Entry } from './entry.js';

const SEPARATORS = [';', '；', ',', '，', '、'];
const REMARK = /^"?# |^```/;
/** A line that announces the list, or a first cell that names its column. "Gold" and "seed" are too often entries. */
const HEADER = /^"?(?:terms?|seeds|members?|用語|术语|術語)"? *(?:$|[\t,;])|[:：] *$/i;
/** A title stands apart: a blank row, or one of empty cells, is below it. */
const TITLE = /^(?:.*\n){1,3}?[\s,;]*\n/;
const QUOTED = /"[^"]*"/g;

export const isRemark = (line: string): boolean => REMARK.test(line);

/** Whether some cells count up by one, as the numbers of rows do. */
export const countsUp = (cells: readonly string[]): boolean =>
  cells.length > 1 && cells.every((cell, at) => /^\s*\d+\s*$/.test(cell) && Number(cell) === Number(cells[0]) + at);

const bare = (line: string): string => line.replace(QUOTED, '""').trim();

/** Whether this mark parts names on every line. Among several lines that takes two, since one may be part of a name. */
const isOnEvery = (lines: readonly string[], mark: string): boolean =>
  lines.every((line) => bare(line).split(mark).length > (lines.length === 1 ? 1 : 2));

function separatorOf(lines: readonly string[]): string {
  const isOnSome = (mark: string): boolean =>
    lines.some((line) =>
      bare(line)
        .replace(/\d,\d|, /g, '')
        .includes(mark),
    );
  return (!isOnSome('\t') && SEPARATORS.find((mark) => isOnEvery(lines, mark) || isOnSome(mark))) || '\t';
}

/** The lines that hold terms: no blank one, remark, header or title. */
function listedLines(text: string): string[] {
  const [all, titled] = [text, text.replace(TITLE, '')].map((part) =>
    part.split('\n').filter((line) => /[^\s,;]/.test(line) && !isRemark(line)),
  );
  return [all, titled].find((some) => some.length > 1 && HEADER.test(some[0]))?.slice(1) ?? all;
}

export async function lineEntries(text: string): Promise<Entry[]> {
  const listed = listedLines(text).map(hideNameCommas);
  const lines = isOnEvery(listed, ',') ? listed : listed.map(hideSpacedCommas);
  const separator = separatorOf(lines);
  // A quote opens a cell only at its very start.
  const tight = lines.map((line) => line.replace(/(^|[\t,;]) +"/g, '$1"').replace(/" +(?=$|[\t,;])/g, '"'));
  const rows = (await allRows(cellRows([tight.join('\n')], separator))).map(({ value }) => value.map(showCommas));
  if (rows.length === 1 && separator !== '\t') return rows[0].map((name) => ({ names: [name] }));
  const isNumbered = rows.every(([, name]) => name?.trim()) && countsUp(rows.map(([first]) => first));
  return rows.map((names) => ({ names: isNumbered ? names.slice(1) : names }));
}

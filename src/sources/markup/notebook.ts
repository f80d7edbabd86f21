/** A Jupyter notebook's Markdown and code. What the code printed is not read. */
import { LexmineError } from '../../runtime/errors.js';
import { parseJson } from '../containers/json.js';
import type { Content } from '../raw.js';
import { readFragments } from './fragments.js';
import { renderMarkdown } from './markdown.js';
import { escapeHtml, wrap } from './tree.js';

interface Cell {
  readonly cell_type?: string;
  readonly source?: string | string[];
}

export function readNotebook(json: string): Content {
  const cells = (parseJson(json) as { cells?: (Cell | null)[] } | null)?.cells;
  if (!Array.isArray(cells)) {
    throw new LexmineError('INVALID_INPUT', 'is not a notebook of version 4; save it again with Jupyter');
  }
  const htmlOf = (cell: Cell | null): string => {
    const source = [cell?.source ?? ''].flat().join('');
    if (cell?.cell_type !== 'markdown') return wrap(escapeHtml(source), 'pre', 'code');
    return renderMarkdown(source).reduce((html, fragment) => html + fragment.html, '');
  };
  return readFragments(
    cells.map((cell, index) => ({ html: wrap(htmlOf(cell), 'section'), place: { anchor: `cell-${index + 1}` } })),
  );
}

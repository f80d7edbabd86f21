/** Finds the text in a row of JSON Lines or a table. */
import { LexmineError } from '../../runtime/errors.js';
import { withLineFeeds } from '../line-breaks.js';
import type { PieceOptions, RawText } from '../raw.js';

/** Names that make a field the evident one, best first. */
export const TEXT_FIELDS: readonly string[] = [
  ...['text', 'html', 'markdown', 'content', 'contents', 'body', 'sentence', 'paragraph', 'passage', 'article'],
  ...['abstract', 'description', 'definition', '本文', 'テキスト', '正文', '文本', '内容', '內容'],
];

/** Failing a known name, the evident field is this long and this many times as long as any other. */
const MIN_TEXT_LENGTH = 20;
const MIN_LEAD = 2;
/** Three words, or a Japanese or Chinese comma or stop. A path, an address or a key has neither. */
const PROSE = / \S+ |[、。，]/;

export const isRunningText = (text: string): boolean => PROSE.test(text);

/** Whether JSON has a string of several words in a row, or one with a Japanese or Chinese full stop. */
export const holdsSentences = (json: string): boolean => /(?:\p{L}{1,20},? ){5}\p{L}|。|\\u3002/u.test(json);

type Fields = Readonly<Record<string, unknown>>;

const foldName = (name: string): string => name.trim().toLowerCase();

/** The first of the wanted names that is there, as it is spelled there. */
export function findName(names: readonly string[], wanted: readonly string[]): string | undefined {
  const folded = names.map(foldName);
  const found = wanted.find((name) => folded.includes(foldName(name)));
  return found && (names.includes(found) ? found : names[folded.indexOf(foldName(found))]);
}

/** The fields that hold prose in a sample of rows: none, the evident one, or several that are alike. */
export function proseFields(rows: readonly Fields[], names: readonly string[]): string[] {
  const lengthOf = (value: unknown): number => (typeof value === 'string' && PROSE.test(value) ? value.length : 0);
  const means = names.map((name) => rows.reduce((sum, row) => sum + lengthOf(row[name]), 0) / rows.length);
  const most = means.reduce((a, b) => Math.max(a, b), 0);
  return most < MIN_TEXT_LENGTH ? [] : names.filter((_, index) => means[index] * MIN_LEAD > most);
}

export function noField(kind: 'field' | 'column', names: readonly string[], wanted?: string): LexmineError {
  const cause = wanted === undefined ? `no ${kind} is evidently the text` : `there is no text ${kind} "${wanted}"`;
  const choice = names.length > 0 ? `name one of ${names.slice(0, 12).join(', ').slice(0, 200)}` : 'name one';
  return new LexmineError('INVALID_INPUT', `${cause}; ${choice} with --field`);
}

/** `place` ends in the row's line, as `:12`, or in its index in a JSON array, as `#/11`. An id replaces that. */
function citation(place: string, id: string | number = ''): string {
  const name = String(id).trim();
  const file = place.replace(/(?::|#\/)\d+$/, '');
  // A sheet of a workbook has its `#` already.
  return name === '' ? place : `${file}${file.includes('#') ? '!' : '#'}${name}`;
}

/** A row as a document whose source is the row's `url`, or else its `id` in the file, or else `place`: file and line. */
export function rowContent(row: Fields, field: string, place: string, { verbatim }: PieceOptions = {}): RawText {
  const [content, title, url] = [row[field], row.title ?? row.Title, row.url ?? row.URL ?? row.Url];
  const key = row.id ?? row.ID ?? row.Id ?? row._id;
  const id = typeof key === 'string' || typeof key === 'number' ? key : undefined;
  const text = Array.isArray(content) ? content.join('\n\n') : String(content ?? '');
  return {
    format: verbatim ? 'text' : markupOf(foldName(field), text),
    content: verbatim ? text : withLineFeeds(text),
    // WikiExtractor writes a bare `?curid=12` for a dump that does not name its site.
    source: typeof url === 'string' && /^[^?]/.test(url) ? url : citation(place, id),
    title: typeof title === 'string' ? title : undefined,
    id,
  };
}

function markupOf(field: string, text: string): RawText['format'] {
  if (field.includes('html') || /^\s*<(?:!doctype html|html|p|div|h\d)[\s>]/i.test(text)) return 'html';
  return field.includes('markdown') ? 'markdown' : 'text';
}

const isText = (value: unknown): boolean =>
  typeof value === 'string' || (Array.isArray(value) && value.every((item) => typeof item === 'string'));

/** A JSON value as a document. A dotted `field` reaches into nested objects. */
export function jsonContent(value: unknown, place: string, options: PieceOptions): RawText {
  const { field } = options;
  if (typeof value === 'string') return rowContent({ text: value }, 'text', place, options);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new LexmineError('INVALID_INPUT', 'the row is not an object; write it as {"text": "..."}');
  }
  const row = value as Fields;
  const likeliest = field ?? 'text';
  if (typeof row[likeliest] === 'string' || row[likeliest] === null) return rowContent(row, likeliest, place, options);
  const names = Object.keys(row).filter((name) => isText(row[name]));
  const named = findName(names, field === undefined ? TEXT_FIELDS : [field]);
  if (named !== undefined) return rowContent(row, named, place, options);
  if (field === undefined) {
    const others = names.filter((name) => !/^(?:title|url|id)$/i.test(name));
    const prose = Object.keys(row).length === 1 ? others : proseFields([row], others);
    if (prose.length === 1) return rowContent(row, prose[0], place, options);
  } else {
    const nested = field.split('.').reduce<unknown>((parent, name) => (parent as Fields | undefined)?.[name], row);
    if (isText(nested)) return rowContent({ ...row, [field]: nested }, field, place, options);
  }
  throw noField('field', names, field);
}

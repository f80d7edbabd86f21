/** Tells a file's format: by its content where that is plain, else by its name or media type. */

import { LexmineError } from '../runtime/errors.js';

export type Format =
  | 'text'
  | 'html'
  | 'markdown'
  | 'pdf'
  | 'word'
  | 'jsonl'
  | 'json'
  | 'csv'
  | 'warc'
  | 'mediawiki'
  | 'wikiextractor'
  | 'conllu'
  /** Styles, scripts and the like: characters, but no prose. */
  | 'asset'
  | 'binary';

/** How much of a file decides its format. */
export const HEAD_SIZE = 16 * 1024;

const BY_NAME: readonly (readonly [Format, RegExp])[] = [
  ['html', /\.(?:[sx]?html?|xht)$|^(?:text\/html|application\/xhtml\+xml)$/],
  ['markdown', /\.(?:md|markdown|mdown|mkd|mdx|[qr]md)$|^text\/(?:x-)?markdown$/],
  ['jsonl', /\.(?:jsonl|ndjson)$|^application\/(?:jsonl|x-ndjson)$/],
  ['json', /\.json$|^application\/json$/],
  ['csv', /\.(?:[ct]sv|tab)$|^text\/(?:csv|tab-separated-values)$/],
  ['conllu', /\.conllu$/],
  ['pdf', /\.pdf$|^application\/pdf$/],
  ['word', /\.docx$|wordprocessingml\.document$/],
  ['text', /\.(?:txt|text|rst)$|^text\/plain$/],
  ['asset', /\.(?:s?css|[cm]?js|map|svgz?|e?ps|x[bp]m|lock|inv)$|^image\/|^text\/css$|\/(?:x-)?javascript$/],
];

/** The format that a file name or a media type claims. */
export function claimedFormat(nameOrType: string): Format | undefined {
  const name = nameOrType.toLowerCase().replace(/(?:\.(?:gz|gzip|bz2|bzip2))+$/, '');
  return BY_NAME.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The format of a file that is not decoded as text, if it is one. */
export function binaryFormat(head: Buffer, claimed?: Format): Format | undefined {
  const start = head.toString('latin1');
  if (/^\s{0,64}%PDF-\d/.test(start)) return 'pdf';
  if (/^WARC\/\d/.test(start)) return 'warc';
  if (start.startsWith('PK\x03\x04')) return claimed === 'word' || start.includes('word/') ? 'word' : 'binary';
  if (start.startsWith('{\\rtf')) return 'binary';
  if (/^(?:\xff\xfe|\xfe\xff)/.test(start)) return undefined;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells a binary
  const controls = start.match(/[\0-\x07\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  // Text may have a stray one. A binary's header has a number, and so several zeros.
  if (controls <= 2 + start.length / 100 && start.slice(0, 32).split('\0').length <= 2) return undefined;
  return claimed === 'pdf' || claimed === 'word' ? claimed : 'binary';
}

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^PK.*(?:xl\/|opendocument\.spreadsheet)/s, 'is a spreadsheet; save it as CSV'],
  [/^(?:\xd0\xcf|\{\\rtf)/, 'is in an old Office format; save it as .docx or CSV'],
  [/^(?:PK|\xfd7zXZ|7z\xbc|\(\xb5\/\xfd|.{257}ustar)/s, 'is an archive that lexmine does not open; unpack it first'],
  [/^(?:(?:[ -~\s]\0){4}|(?:\0[ -~\s]){4})/, 'looks like UTF-16 without a BOM; save it as UTF-8'],
];

/** Why a binary cannot be read, and what to do. */
export function notText(head: Buffer): LexmineError {
  const known = REMEDIES.find(([signature]) => signature.test(head.toString('latin1')))?.[1];
  return new LexmineError('INVALID_INPUT', known ?? 'is not text; save it as text in UTF-8');
}

/** An XML declaration and comments. */
const PROLOGUE = /^(?:\s*<(?:\?[^>]*>|!--[\s\S]*?-->))*\s*/;
const SIGNATURES: readonly (readonly [Format, RegExp])[] = [
  ['mediawiki', /^<mediawiki[\s>]/],
  ['wikiextractor', /^<doc [^>\n]*\btitle="/],
  ['html', /^<(?:!doctype\s+html|html|head|body)[\s>]/i],
  ['asset', /^(?:<(?:!doctype\s+)?svg[\s>]|%!PS)/i],
  ['conllu', /^(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n/],
  ['jsonl', /^\{ *"[^\n]*(?:\} *\n|$)/],
  ['json', /^(?:\[\s*)?\{\s*"[^"\n]*"\s*:/],
];

const MARKDOWN_HEADING = /^#{1,6} \S/m;
const MARKDOWN_INLINE = /\]\([^\s()]{1,500}\)|^```|\*\*[^\s*][^*\n]{0,80}\*\*/m;
const MARKDOWN_START = /^(?:#{1,6} \S.*\n[^#]|---\n\w+:)/;

/** The format of a text from its start. */
export function textFormat(head: string, claimed?: Format): Format {
  const start = head.replace(PROLOGUE, '');
  // One bad row, even the first, does not make JSON Lines something else.
  const lines = start.split('\n', 20).filter(Boolean);
  const rows = lines.filter((line) => /^\{ *"/.test(line)).length;
  if (rows > 1 && (rows > lines.length / 2 || claimed === 'jsonl')) return 'jsonl';
  const signed = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (signed) return signed;
  // A name such as `.pdf` on plain characters is wrong.
  if (claimed && !['text', 'pdf', 'word'].includes(claimed)) return claimed;
  const hasHeading = MARKDOWN_HEADING.test(head);
  if (/^<[!a-z]/i.test(start) && /<\/[\w:]+>/.test(start) && !hasHeading) return 'html';
  if (MARKDOWN_START.test(start)) return 'markdown';
  return MARKDOWN_INLINE.test(head) && (hasHeading || claimed !== 'text') ? 'markdown' : 'text';
}

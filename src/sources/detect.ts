/** Tells a file's format: by its content where that is plain, else by its name or media type. */

import type { PandocFormat } from './pandoc.js';

/** The formats that are zip archives. */
export type ZippedFormat = 'word' | 'slides' | 'workbook' | 'open-document' | 'epub';

export type Format =
  | 'text'
  | 'html'
  | 'xml'
  | 'markdown'
  | 'rst'
  | 'asciidoc'
  | 'notebook'
  | 'pdf'
  | ZippedFormat
  | PandocFormat
  | 'jsonl'
  | 'json'
  | 'csv'
  | 'warc'
  | 'mediawiki'
  | 'wikiextractor'
  | 'conllu'
  /** Styles, scripts, images and the like: no prose. */
  | 'asset'
  | 'zip'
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
  ['word', /\.do[ct][xm]$|wordprocessingml\.document$/],
  ['slides', /\.p(?:pt|ps|ot)[xm]$|presentationml\.presentation$/],
  ['workbook', /\.xl[st][xm]$|spreadsheetml\.sheet$/],
  ['open-document', /\.o[dt][tps]$|^application\/vnd\.oasis\.opendocument\./],
  ['epub', /\.epub$|^application\/epub\+zip$/],
  ['rst', /\.(?:rst|rest)(?:\.txt)?$|^text\/x-rst$/],
  ['asciidoc', /\.(?:adoc|asciidoc)$|^text\/asciidoc$/],
  ['notebook', /\.ipynb$|^application\/x-ipynb\+json$/],
  ['latex', /\.(?:tex|latex|ltx)$|\/x-(?:la)?tex$/],
  ['org', /\.org$/],
  ['textile', /\.textile$/],
  ['typst', /\.typ$/],
  ['text', /\.(?:txt|text)$|^text\/plain$/],
  [
    'asset',
    /\.(?:s?css|[cm]?js|map|svgz?|e?ps|x[bp]m|lock|inv|jar|whl|npz|pth?)$|^image\/|^text\/css$|\/(?:x-)?javascript$/,
  ],
  ['xml', /\.(?:xml|dita|dbk|docbook|[cn]?nxml|tei|rss|atom)$|^(?:text|application)\/(?:\w+\+)?xml$/],
];

const ZIPPED: readonly unknown[] = ['word', 'slides', 'workbook', 'open-document', 'epub'];
export const isZipped = (format?: Format): format is ZippedFormat => ZIPPED.includes(format);

/** A file's name without the endings of compression. */
export const uncompressedName = (name: string): string => name.replace(/(?:\.(?:gz|gzip|bz2|bzip2))+$/i, '');

/** The format that a file name or a media type claims. */
export function claimedFormat(nameOrType: string): Format | undefined {
  const name = uncompressedName(nameOrType).toLowerCase();
  return BY_NAME.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The format of a file that is not decoded as text, if it is one. */
export function binaryFormat(head: Buffer, claimed?: Format): Format | undefined {
  const start = head.toString('latin1');
  if (/^\s{0,64}%PDF-\d/.test(start)) return 'pdf';
  if (/^WARC\/\d/.test(start)) return 'warc';
  if (start.startsWith('PK\x03\x04')) return 'zip';
  if (/^(?:\xff\xfe|\xfe\xff)/.test(start)) return undefined;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells a binary
  const controls = start.match(/[\0-\x07\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  // Text may have a stray one. A binary's header has a number, and so several zeros.
  if (controls <= 2 + start.length / 100 && start.slice(0, 32).split('\0').length <= 2) return undefined;
  return claimed === 'pdf' || isZipped(claimed) ? claimed : 'binary';
}

/** An XML declaration and comments. */
const PROLOGUE = /^(?:\s*<(?:\?[^>]*>|!--[\s\S]*?-->))*\s*/;
const SIGNATURES: readonly (readonly [Format, RegExp])[] = [
  ['mediawiki', /^<mediawiki[\s>]/],
  ['wikiextractor', /^<doc [^>\n]*\btitle="/],
  ['html', /^<(?:!doctype\s+html|html|head|body)[\s>]/i],
  ['asset', /^(?:<(?:!doctype\s+)?svg[\s>]|%!PS)/i],
  ['xml', /^<!doctype\s/i],
  ['rtf', /^\{\\rtf/],
  ['latex', /^(?:[%\\].*\n|\n)*\\documentclass[[{]/],
  ['man', /^(?:[.'].*\n|\n)*\.TH /],
  ['notebook', /^\{\s*"(?:cells"\s*:\s*\[\s*(?:\]|\{[\s\S]*"cell_type")|nbformat"|metadata"[\s\S]*"cell_type")/],
  ['conllu', /^(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n/],
  ['jsonl', /^\{ *"[^\n]*(?:\} *\n|$)/],
  ['json', /^(?:\[\s*)?\{\s*"[^"\n]*"\s*:/],
];

/** A JSON array with one object a line, which looks much like JSON Lines. */
const ARRAY_OF_LINES = /^\[\s*\{[^\n]*\} *, *\n/;
/** HTML that is a fragment starts with one of its own elements. */
const HTML_START =
  /^<(?:p|div|span|h[1-6]|[uod]l|a|b|i|br|em|strong|pre|table|meta|link|title|style|script|font|center|img|nav|main|header|section|article|blockquote)[\s>/]/i;
const DOCBOOK = /<(?:sim)?para[\s>]/;
const RST = /^\.\. (?:[\w:-]+::(?: |$)|_[^:\n]+:$)/m;
const ASCIIDOC = /^= \S.*\n(?:.*\n)*?(?:={2,4} \S|:[\w-]+:)/;
const MARKDOWN_HEADING = /^#{1,6} \S/m;
const MARKDOWN_INLINE = /\]\([^\s()]{1,500}\)|^```|\*\*[^\s*][^*\n]{0,80}\*\*/m;
const MARKDOWN_START = /^(?:#{1,6} \S.*\n[^#]|---\n\w+:)/;

/** The format of a text from its start. */
export function textFormat(head: string, claimed?: Format): Format {
  const start = head.replace(PROLOGUE, '');
  // One bad row, even the first, does not make JSON Lines something else.
  const lines = start.split('\n', 20).filter(Boolean);
  const rows = lines.filter((line) => /^\{ *"/.test(line)).length;
  if (rows > 1 && (rows > lines.length / 2 || claimed === 'jsonl') && !ARRAY_OF_LINES.test(start)) return 'jsonl';
  const signed = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (signed) return signed;
  // A name such as `.pdf` on plain characters is wrong.
  if (claimed && claimed !== 'text' && claimed !== 'pdf' && !isZipped(claimed)) return claimed;
  if (/^\s*<\?xml\s/.test(head)) return 'xml';
  const hasHeading = MARKDOWN_HEADING.test(head);
  if (/^<[!a-z]/i.test(start) && /<\/[\w:-]+>/.test(start)) {
    if (DOCBOOK.test(start)) return 'xml';
    if (!hasHeading) return HTML_START.test(start) ? 'html' : 'xml';
  }
  if (RST.test(head) && !/^```/m.test(head)) return 'rst';
  if (ASCIIDOC.test(start)) return 'asciidoc';
  if (MARKDOWN_START.test(start)) return 'markdown';
  return MARKDOWN_INLINE.test(head) && (hasHeading || claimed !== 'text') ? 'markdown' : 'text';
}

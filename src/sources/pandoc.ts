/** Formats that Pandoc turns into HTML, where it is installed. */
import { execFile } from 'node:child_process';
import { LexmineError } from '../runtime/errors.js';
import { MAX_DOCUMENT_SIZE, MAX_PARSE_MEGABYTES, overLimit, parseSeconds, tooLarge } from './limits.js';

/** Pandoc's readers, and what people call their formats. */
const PANDOC_FORMATS = {
  latex: 'LaTeX',
  rtf: 'RTF',
  org: 'Org',
  textile: 'Textile',
  man: 'a man page',
  typst: 'Typst',
} as const;

export type PandocFormat = keyof typeof PANDOC_FORMATS;

/** Its exit code when the heap is full. */
const OUT_OF_MEMORY = 251;

const VERBATIM_DECLARATION = /\\(?:(?:Define|Custom)VerbatimEnvironment|lstnewenvironment)\{(\w+)\}/g;
/** Settings between the start of a description list and its first item. */
const LIST_SETTINGS = /(?<=\\begin\{description\})(?:(?!\\end)[\s\S]){1,300}?(?=\\item\b)/g;

/** Pandoc would read a document's own kinds of listing as prose, and drop the terms of a list that has settings. */
function plainLatex(latex: string): string {
  const verbatim = new Set([...latex.matchAll(VERBATIM_DECLARATION)].map(([, name]) => name));
  return latex
    .replace(/\\(begin|end)\{(\w+)\}/g, (command, edge, name) => (verbatim.has(name) ? `\\${edge}{verbatim}` : command))
    .replace(LIST_SETTINGS, '\n');
}

/** In its sandbox, Pandoc opens no file and no address that the document names. */
export function pandocHtml(text: string, format: PandocFormat, signal?: AbortSignal): Promise<string> {
  const seconds = parseSeconds(text.length);
  // A whole page has the title and the abstract. With no title, it is named after standard input.
  const output = ['--to=html', '--standalone', '--mathml', '--wrap=none', '--quiet'];
  const args = ['+RTS', `-M${MAX_PARSE_MEGABYTES}m`, '-RTS', '--sandbox', `--from=${format}`, ...output];
  return new Promise((resolve, reject) => {
    const limits = { signal, timeout: 1000 * seconds, maxBuffer: MAX_DOCUMENT_SIZE };
    const child = execFile('pandoc', args, limits, (cause, html, complaint) => {
      if (!cause) return resolve(html.replace('<title>-</title>', ''));
      if (cause.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return reject(tooLarge('its text'));
      if (cause.killed) return reject(overLimit(`${seconds} s`));
      if (cause.code === OUT_OF_MEMORY) return reject(overLimit(`${MAX_PARSE_MEGABYTES} MB`));
      const message =
        cause.code === 'ENOENT' || complaint.includes('--sandbox')
          ? `is ${PANDOC_FORMATS[format]}, which needs Pandoc 2.15 or later on the PATH; install it, or save the file as .docx or HTML`
          : `Pandoc cannot read it as ${PANDOC_FORMATS[format]} (${complaint.split('\n', 2).join(' ').trim() || cause.code}); correct it`;
      reject(new LexmineError('INVALID_INPUT', message, { cause }));
    });
    // If it stops reading, its exit code says why.
    child.stdin?.on('error', () => {}).end(format === 'latex' ? plainLatex(text) : text);
  });
}

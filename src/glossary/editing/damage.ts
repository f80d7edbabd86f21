/** Tells what a spreadsheet or an encoding did to a cell from what a person did. */

/** `mixed` is an edit in a cell that was damaged too, which cannot be undone. */
export type Difference = 'none' | 'damage' | 'edit' | 'mixed';

/** What is known of how a file was saved. */
export interface SavedAs {
  /** Whether it is a table, in which a spreadsheet may have rewritten numbers and dates. */
  readonly isTable: boolean;
  /** Whether its encoding evidently lacks this character. */
  readonly lacks: (character: string) => boolean;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE_WORD = /(?<![a-z])(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:r?uary|ch|il|[ey]|ust|t|t?[eo]m?ber)?/gi;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?%?$/i;
const CELL_ERROR = /^#(?:NAME\?|VALUE!|REF!|DIV\/0!|NUM!|N\/A|ERROR!)$|^Err:\d+$/;
/** Encoders replace only the characters below this with lookalikes. A replaced ideograph is a person's edit. */
const FIRST_IDEOGRAPH = '\u2e80';

/** Without what every editor or decoder may change: the ends, line breaks, control characters and composition. */
function plain(text: string): string {
  const lines = text.replace(/\r\n?/g, '\n').replace(/\p{Cs}/gu, '\ufffd');
  return lines
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .normalize()
    .trim();
}

const isAscii = (character: string): boolean => character < '\x80';
const isLost = (character?: string): boolean => character === '?' || character === '\ufffd';

/** Whether the texts differ only where a character became `?` or, if the encoding lacks it, a lookalike. */
export function isRecoded(written: string, cell: string, lacks: SavedAs['lacks']): boolean {
  const found = [...cell];
  // Some programs write two marks for a character beyond 16 bits.
  const marksPairs = found.length === written.length;
  let at = 0;
  for (const character of written) {
    const other = found[at];
    at += marksPairs ? character.length : 1;
    if (other === character) continue;
    if (isAscii(character) || !(isLost(other) || (character < FIRST_IDEOGRAPH && lacks(character)))) return false;
  }
  return at === found.length;
}

/** Whether UTF-8 was opened as Windows-1252, which agrees with Latin-1 on all but a few second and third bytes. */
function isMojibake(written: string, cell: string): boolean {
  const bytes = Buffer.from(written);
  const fits = (byte: number, at: number): boolean => byte === cell.charCodeAt(at) || (byte >= 0x80 && byte < 0xa0);
  return bytes.length > written.length && bytes.length === cell.length && bytes.every(fits);
}

/** Whether a character of `written` is now `?`, between the same neighbours. */
function hasLostCharacters(written: string, cell: string): boolean {
  const characters = [...written];
  const marked = cell.replaceAll('\ufffd', '?');
  return characters.some((character, at) => {
    if (isAscii(character) || cell.includes(character)) return false;
    const around = characters.slice(Math.max(0, at - 1), at + 2).map((it) => (isAscii(it) ? it : '?'));
    return around.length > 1 && marked.includes(around.join('')) && !written.includes(around.join(''));
  });
}

/** Whether both are one number, as `1e3` and `1.00E+03` are, or `007` and `7`. */
function isSameNumber(written: string, cell: string): boolean {
  const shown = /^[+-]?\d+,\d+(?:e|$)/i.test(cell) && !written.includes(',') ? cell.replace(',', '.') : cell;
  if (!NUMBER.test(written) || !NUMBER.test(shown) || written.endsWith('%') !== shown.endsWith('%')) return false;
  const digits = /e/i.test(shown) ? Math.min(15, shown.replace(/e.*|\D/gi, '').length) : 15;
  return Number.parseFloat(written).toPrecision(digits) === Number.parseFloat(shown).toPrecision(digits);
}

/** The numbers of a date or time, with months as numbers and years in two digits; none if the text is anything else. */
function dateParts(text: string): number[] {
  const numeric = text.replace(DATE_WORD, (_, month: string) => ` ${MONTHS.indexOf(month.toLowerCase()) + 1} `);
  const isDate = /^[\d\s/:.,年月日-]+(?:[AP]M)?$/.test(numeric) && !NUMBER.test(text);
  const parts = (isDate && numeric.match(/\d+/g)) || [];
  return parts.length > 1 ? parts.map((part) => Number(part) % 100) : [];
}

/** Whether a date was written in another style, or something like one became one, as `SEPT2` becomes `2-Sep`. */
function isSameDate(written: string, cell: string): boolean {
  const style = (text: string): string => text.replace(/\d+/g, '0').replace(/[a-z]+/gi, 'a');
  const [before, after] = [written, cell].map(dateParts);
  const count = (parts: number[], part: number): number => parts.filter((it) => it === part).length;
  const isKept = before.length > 0 && before.every((part) => count(after, part) >= count(before, part));
  return isKept && (style(written) !== style(cell) || before.join() === after.join());
}

function isRetyped(written: string, cell: string): boolean {
  if (/^(?:TRUE|FALSE)$/.test(cell)) return cell === written.toUpperCase();
  return CELL_ERROR.test(cell) || isSameNumber(written, cell) || isSameDate(written, cell);
}

/** How a cell differs from what was written in it. */
export function differenceOf(writtenText: string, cellText: string, { isTable, lacks }: SavedAs): Difference {
  if (writtenText === cellText) return 'none';
  const [written, cell] = [plain(writtenText), plain(cellText)];
  if (written === cell) return 'none';
  if (isRecoded(written, cell, lacks) || isMojibake(writtenText, cellText)) return 'damage';
  if (isTable && isRetyped(written, cell)) return 'damage';
  return hasLostCharacters(written, cell) ? 'mixed' : 'edit';
}

/** Whether a cell shows one of our figures, as a spreadsheet may: rounded, in percent, or with other separators. */
export function showsFigure(figure: number, cell: string): boolean {
  const digits = (text: string): string => text.replace(/^[\D0]+|\D/g, '');
  if (digits(cell).length >= 3 && digits(cell) === digits(String(figure)) && !/\p{L}/u.test(cell)) return true;
  const [, whole, decimals = '', percent] = /^(\d+)(?:[.,](\d{1,20}))? ?(%?)$/.exec(cell.trim()) ?? [];
  if (whole === undefined) return false;
  const error = Math.abs(Number(`${whole}.${decimals}`) - figure * (percent ? 100 : 1));
  return error <= (decimals || percent ? 0.501 * 10 ** -decimals.length : 0);
}

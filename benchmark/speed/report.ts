/** The results as Markdown tables and as a chart. */
import { brief, type Figure } from './case.ts';

export const rounded = (value: number): number => Number(value.toPrecision(3));

const quantity = (value: number, unit: string): string => `${rounded(value)}${unit === '×' ? '' : ' '}${unit}`;

function markdown(header: readonly string[], body: readonly (readonly string[])[]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  const rows = [header, widths.map((width) => '-'.repeat(width)), ...body];
  return rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`).join('');
}

/** Every figure that is not in the grid, one a row. */
export function table(figures: readonly Figure[]): string {
  const body = figures
    .filter(({ cell }) => !cell)
    .map(({ work, value, unit, sides }) => [
      work,
      sides?.against ?? '',
      sides?.ours ?? '',
      sides?.theirs ?? '',
      quantity(value, unit),
    ]);
  return body.length > 0 ? markdown(['Work', 'Against', 'lexmine', 'The other', 'Result'], body) : '';
}

const LEGEND = `A cell gives seconds, peak megabytes and words a second. For jobs that read documents, it adds how many times as long
a word takes as in the first cell of its size, and * marks the worst of each column. An indented row is the API's call,
on documents that are already read.
`;

/** A row for each job and size, and a column for each kind of input. */
export function grid(figures: readonly Figure[]): string {
  const cells = figures.flatMap(({ work, value, cell }) =>
    cell ? [{ ...cell, work, seconds: value, pace: cell.words ? value / cell.words : 0 }] : [],
  );
  if (cells.length === 0) return '';
  const columns = [...new Set(cells.map(({ column }) => column))];
  const body = [...new Set(cells.map(({ size }) => size))].flatMap((size) => {
    const ofSize = cells.filter((cell) => cell.size === size);
    const compared = ofSize.filter(
      ({ work, pace }) => pace && ofSize.filter((it) => it.work === work).length === columns.length,
    );
    const show = (work: string, column: string): string => {
      const cell = ofSize.find((it) => it.work === work && it.column === column);
      if (!cell) return '';
      const { seconds, megabytes, pace } = cell;
      const worst = compared.every((other) => other.column !== column || other.pace <= pace);
      const ratio = compared.includes(cell) ? `${(pace / ofSize[0].pace).toFixed(1)}×${worst ? '*' : ' '}` : '';
      const parts = [seconds.toFixed(2), megabytes?.toFixed(0) ?? '', pace ? brief(1 / pace) : ''];
      return parts.map((part) => part.padStart(6)).join('') + ratio.padStart(8);
    };
    const words = columns.map((column) => ofSize.find((cell) => cell.column === column)?.words ?? 0);
    const works = [...new Set(ofSize.map(({ work }) => work))];
    return [
      [size.toUpperCase(), ...words.map((count) => `${brief(count)} words`)],
      ...works.map((work) => [work, ...columns.map((column) => show(work, column))]),
    ];
  });
  return `${markdown(['', ...columns], body)}\n${LEGEND}`;
}

const [WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, MARGIN] = [860, 380, 400, 36, 36];

const escaped = (text: string): string =>
  text.replaceAll('`', '').replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A bar for each speed-up over another program, on a logarithmic scale. */
export function chart(figures: readonly Figure[]): string {
  const bars = figures.filter(({ unit, key }) => unit === '×' && !key.endsWith('TwoCores'));
  const decades = Math.ceil(Math.log10(Math.max(10, ...bars.map(({ value }) => value))));
  const x = (ratio: number): number => Math.round(LABEL_WIDTH + (BAR_WIDTH * Math.log10(Math.max(1, ratio))) / decades);
  const bottom = MARGIN + bars.length * ROW_HEIGHT;
  const axis = Array.from({ length: decades + 1 }, (_, decade) => 10 ** decade).flatMap((ratio) => [
    `<path d="M${x(ratio)} ${MARGIN}V${bottom}" stroke="#d0d7de"/>`,
    `<text x="${x(ratio)}" y="${bottom + 18}" text-anchor="middle">${ratio}×</text>`,
  ]);
  const rows = bars.flatMap(({ work, sides, value }, row) => {
    const y = MARGIN + row * ROW_HEIGHT;
    const label = `x="${LABEL_WIDTH - 10}" text-anchor="end"`;
    return [
      `<text ${label} y="${y + 15}">${escaped(work)}</text>`,
      `<text ${label} y="${y + 29}" font-size="11" fill="#59636e">against ${escaped(sides?.against ?? '')}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y + 8}" width="${x(value) - LABEL_WIDTH}" height="20" fill="#54aeff"/>`,
      `<text x="${x(value) + 6}" y="${y + 23}">${quantity(value, '×')}</text>`,
    ];
  });
  const title = 'Times faster';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + MARGIN}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${LABEL_WIDTH}" y="22" font-weight="bold">${title}</text>`,
    ...axis,
    ...rows,
    '</svg>\n',
  ].join('\n');
}

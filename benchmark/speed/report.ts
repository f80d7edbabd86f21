/** The results as a Markdown table and as a chart. */
import type { Figure } from './case.ts';

export const rounded = (value: number): number => Number(value.toPrecision(3));

const quantity = (value: number, unit: string): string => `${rounded(value)}${unit === '×' ? '' : ' '}${unit}`;

function verdict({ value, unit, target }: Figure): string {
  if (target === undefined) return '';
  const [sign, met] = unit === '×' ? ['≥', value >= target] : ['≤', value <= target];
  return `${sign} ${quantity(target, unit)}${met ? '' : ', missed'}`;
}

export function table(figures: readonly Figure[]): string {
  const header = ['Work', 'Against', 'lexmine', 'The other', 'Result', 'Target'];
  const body = figures.map((figure) => {
    const { work, value, unit, sides } = figure;
    return [work, sides?.against ?? '', sides?.ours ?? '', sides?.theirs ?? '', quantity(value, unit), verdict(figure)];
  });
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  const rows = [header, widths.map((width) => '-'.repeat(width)), ...body];
  return rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`).join('\n');
}

const [WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, MARGIN] = [860, 380, 400, 36, 36];

const escaped = (text: string): string =>
  text.replaceAll('`', '').replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A bar for each speed-up over another program, on a logarithmic scale, with a tick at its target. */
export function chart(figures: readonly Figure[]): string {
  const bars = figures.filter(({ sides, key }) => sides && !key.endsWith('TwoCores'));
  const decades = Math.ceil(Math.log10(Math.max(10, ...bars.flatMap(({ value, target = 1 }) => [value, target]))));
  const x = (ratio: number): number => Math.round(LABEL_WIDTH + (BAR_WIDTH * Math.log10(Math.max(1, ratio))) / decades);
  const bottom = MARGIN + bars.length * ROW_HEIGHT;
  const grid = Array.from({ length: decades + 1 }, (_, decade) => 10 ** decade).flatMap((ratio) => [
    `<path d="M${x(ratio)} ${MARGIN}V${bottom}" stroke="#d0d7de"/>`,
    `<text x="${x(ratio)}" y="${bottom + 18}" text-anchor="middle">${ratio}×</text>`,
  ]);
  const rows = bars.flatMap(({ work, sides, value, target }, row) => {
    const y = MARGIN + row * ROW_HEIGHT;
    const label = `x="${LABEL_WIDTH - 10}" text-anchor="end"`;
    return [
      `<text ${label} y="${y + 15}">${escaped(work)}</text>`,
      `<text ${label} y="${y + 29}" font-size="11" fill="#59636e">against ${escaped(sides?.against ?? '')}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y + 8}" width="${x(value) - LABEL_WIDTH}" height="20" fill="#54aeff"/>`,
      ...(target ? [`<path d="M${x(target)} ${y + 4}v28" stroke="#1f2328" stroke-width="2"/>`] : []),
      `<text x="${x(Math.max(value, target ?? 1)) + 6}" y="${y + 23}">${quantity(value, '×')}</text>`,
    ];
  });
  const title = 'Times faster; a tick marks the target';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + MARGIN}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${LABEL_WIDTH}" y="22" font-weight="bold">${title}</text>`,
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}

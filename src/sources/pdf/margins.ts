/** Running headers, footers and page numbers. */
import { groupBy } from '../../runtime/collections.js';
import type { Line } from './lines.js';

/** How many lines from the top and from the bottom may be such. */
const MARGIN_LINES = 2;
/** The least step, in ems, between them and the body. */
const MARGIN_GAP = 1.6;
const PAGE_NUMBER = /^(?:page |p\. ?|第)?[-–— ]*(?:\d+|[ivxlc]{1,6})[-–— ]*(?:(?:\/|of) ?\d+|[页頁]|ページ)?$/i;

function marginLines(lines: readonly Line[]): Line[] {
  const page = lines.filter(({ isAside }) => !isAside);
  const heights = [...new Set(page.map(({ y }) => Math.round(y)))].sort((a, b) => a - b);
  const size = page.map((line) => line.size).sort((a, b) => a - b)[page.length >> 1];
  const band = (inward: number[]): number[] => {
    const isApart = (index: number): boolean => !(Math.abs(inward[index + 1] - inward[index]) < MARGIN_GAP * size);
    return inward.slice(0, inward.slice(0, MARGIN_LINES).findLastIndex((_, index) => isApart(index)) + 1);
  };
  const outer = new Set([...band(heights), ...band(heights.toReversed())]);
  return lines.filter(({ y, isAside }) => isAside || outer.has(Math.round(y)));
}

/**
 * At a height near the edge where most lines recur on other pages, give or take their numbers, all lines are taken
 * to be running ones: a header that names the current section may stand on one page only.
 */
export function runningLines(pages: readonly (readonly Line[])[]): Set<Line> {
  const byHeight = groupBy(pages.flatMap(marginLines), ({ y }) => Math.round(y));
  const running = new Set<Line>();
  const shapeOf = ({ text }: Line): string => text.replace(/\d+|\b[ivxlc]+\b/g, '#');
  for (const lines of byHeight.values()) {
    const recurring = [...groupBy(lines, shapeOf).values()].filter((alike) => alike.length > 1).flat();
    const isRunning = recurring.length >= Math.max(2, lines.length / 2, pages.length / 5);
    for (const line of lines) if (isRunning || PAGE_NUMBER.test(line.text.trim())) running.add(line);
  }
  return running;
}

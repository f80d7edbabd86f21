/** From a page's glyphs to its lines, in the order of their places on the page. */
import { groupBy } from '../../runtime/collections.js';
import { isUnspaced } from '../markup/wrapping.js';
import { regionsOf } from './columns.js';
import type { Glyph } from './glyphs.js';
import { withoutOrnaments } from './ornaments.js';
import { segmentsInOrder } from './rows.js';
import { mainOf, type Run, runsOf } from './runs.js';
import { type Span, spansOf } from './spans.js';
import { withVerticalLines } from './vertical.js';

/** Lengths are in points, on the page as it is after turning it until the line runs to the right. */
export interface Line {
  readonly page: number;
  readonly runs: Run[];
  readonly text: string;
  readonly left: number;
  readonly right: number;
  /** The right edge of its column. */
  readonly edge: number;
  /** The baseline and the size of most of its text. */
  readonly y: number;
  readonly size: number;
  /** Whether it starts a cell of a table. */
  readonly isCell: boolean;
  /** Whether it runs another way than most of the page, as a stamp or a watermark does. */
  readonly isAside: boolean;
}

/** A column's edge is that of the longest of this many lines above and below. */
const EDGE_LINES = 8;

/** The glyphs of each angle, the most numerous first. */
function byAngle(glyphs: readonly Glyph[]): Glyph[][] {
  return [...groupBy(glyphs, ({ angle }) => angle).values()].sort((a, b) => b.length - a.length);
}

/** Latin letters among CJK are often set a little larger, and the line's size must not depend on how many there are. */
function sizeOf({ glyphs, size }: Span): number {
  const cjk = glyphs.find(({ text }) => text >= '\u2e80' && isUnspaced(text));
  return cjk && cjk.size > 0.85 * size ? Math.min(cjk.size, size) : size;
}

export function linesOf(glyphs: readonly Glyph[], page: number): Line[] {
  return byAngle(withVerticalLines(glyphs)).flatMap((set, rank) =>
    regionsOf(withoutOrnaments(spansOf(set))).flatMap((region) => {
      const segments = segmentsInOrder(region);
      const rights = segments.map(({ spans }) => spans[spans.length - 1].right);
      return segments.flatMap(({ spans, isCell }, index) => {
        const runs = runsOf(spans);
        const text = runs.reduce((all, run) => all + run.text, '');
        const main = mainOf(spans);
        const edge = Math.max(...rights.slice(Math.max(0, index - EDGE_LINES), index + EDGE_LINES + 1));
        const line = {
          page,
          runs,
          text,
          left: spans[0].left,
          right: rights[index],
          edge,
          y: main.y,
          size: sizeOf(main),
        };
        return text === '' ? [] : [{ ...line, isCell, isAside: rank > 0 }];
      });
    }),
  );
}

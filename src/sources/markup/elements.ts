/** What the elements of HTML mean to a reader of prose. */
import type { Element, Text } from 'domhandler';
import type { BlockKind, MarkKind } from '../../text/document.js';

/**
 * `box` ends a block and no more, `list` and `table` start groups, and `hidden` is not read. A `field` is a cell whose
 * column is its name.
 */
export type Role = Exclude<BlockKind, 'paragraph'> | 'box' | 'list' | 'table' | 'row' | 'field' | 'break' | 'hidden';

/** A map from each of the names to its meaning. */
export function byName<T extends string>(names: Partial<Record<T, string>>): ReadonlyMap<string, T> {
  const entries = Object.entries(names) as [T, string][];
  return new Map(entries.flatMap(([meaning, list]) => list.split(/\s+/).map((name) => [name, meaning] as const)));
}

const ROLES = byName<Role>({
  box: `p div section article main header footer nav aside blockquote figure figcaption caption address form fieldset
    legend details summary dialog hr center body hgroup noscript`,
  heading: 'h1 h2 h3 h4 h5 h6',
  list: 'ul ol dl menu dir select',
  item: 'li option',
  term: 'dt',
  description: 'dd',
  table: 'table',
  row: 'tr',
  cell: 'td th',
  field: 'xml-field',
  code: 'pre xmp listing',
  break: 'br',
  hidden: `script style template svg iframe canvas textarea title rt rp rtc annotation annotation-xml mphantom button
    s strike del`,
});

const MARKS = byName<MarkKind>({
  strong: 'b strong',
  emphasis: 'i em var cite',
  definition: 'dfn',
  code: 'code tt kbd samp',
});

export function roleOf({ name, parent }: Element): Role | undefined {
  // An accordion's heading is a button.
  if (name === 'button' && /^(?:h\d|dt)$/.test((parent as Element | null)?.name ?? '')) return undefined;
  return ROLES.get(name);
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻';
const MATHML = /^(?:math|semantics|m(?:row|style|sub|sup|subsup|frac|sqrt|root|over|under|underover|padded|i|n|o))$/;
const TEX_DELIMITERS = /^\s*\\[([]|\\[)\]]\s*$/g;

/** The text that is shown for a node's own characters. `before` is the end of the text that it directly follows. */
export function shownText({ data, parent }: Text, before: string): string {
  const { name, attribs } = parent as Partial<Element>;
  // Written on the line, a power would become part of its number.
  if (name === 'sup' && /\d$/.test(before) && /^[-−]?\d+$/.test(data)) {
    return data.replace(/./g, (digit) => SUPERSCRIPTS['0123456789-−'.indexOf(digit)]);
  }
  if (name?.[0] === 'm' || name === 'semantics')
    return MATHML.test(name) ? data.replace(/[\s\u2061-\u2064]/g, '') : data;
  return attribs?.class?.includes('math') ? data.replace(TEX_DELIMITERS, '') : data;
}

export function markOf({ name, attribs }: Element): MarkKind | undefined {
  if (attribs.class && /\b(?:firstterm|glossterm|dfn)\b/.test(attribs.class)) return 'definition';
  if (name === 'a') return attribs.href === undefined ? undefined : 'link';
  if (name !== 'span' || !attribs.style) return MARKS.get(name);
  if (/font-weight: ?(?:bold|[6-9]00)/.test(attribs.style)) return 'strong';
  return /font-style: ?italic/.test(attribs.style) ? 'emphasis' : undefined;
}

/** Whether a font is one that code is set in. */
export const isMonospaced = (font = ''): boolean => /courier|consolas|menlo|monaco|mono\b/i.test(font);

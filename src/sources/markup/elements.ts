/** What the elements of HTML and DocBook mean to a reader of prose. */
import type { Element } from 'domhandler';
import type { BlockKind, MarkKind } from '../../text/document.js';

/** `box` ends a block and no more, `list` and `table` start groups, and `hidden` is not read. */
export type Role = Exclude<BlockKind, 'paragraph'> | 'box' | 'list' | 'table' | 'row' | 'break' | 'hidden';

function byName<T extends string>(names: Partial<Record<T, string>>): ReadonlyMap<string, T> {
  const entries = Object.entries(names) as [T, string][];
  return new Map(entries.flatMap(([meaning, list]) => list.split(/\s+/).map((name) => [name, meaning] as const)));
}

const ROLES = byName<Role>({
  box: `p div section article main header footer nav aside blockquote figure figcaption caption address form fieldset
    legend details summary dialog hr center body hgroup noscript para simpara`,
  heading: 'h1 h2 h3 h4 h5 h6',
  list: 'ul ol dl menu dir select itemizedlist orderedlist variablelist glosslist',
  item: 'li option listitem',
  term: 'dt term',
  description: 'dd glossdef',
  table: 'table tgroup',
  row: 'tr row',
  cell: 'td th',
  code: 'pre xmp listing programlisting screen synopsis',
  break: 'br',
  hidden: 'script style template svg iframe canvas textarea title rt rp annotation annotation-xml indexterm button',
});

const MARKS = byName<MarkKind>({
  strong: 'b strong',
  emphasis: 'i em var cite emphasis',
  definition: 'dfn firstterm glossterm',
  code: 'code tt kbd samp literal command filename',
});

/** Permalinks, edit links and footnote marks, which would end up within a heading or a sentence. */
const ORNAMENT = /(?:^|\s)(?:headerlink|hash-link|header-anchor|mw-editsection|footnote-ref(?:erence)?)(?:\s|$)/;

export function roleOf({ name, attribs, parent }: Element): Role | undefined {
  const parentName = (parent as Element | null)?.name;
  if (attribs.class && ORNAMENT.test(attribs.class)) return 'hidden';
  if (name === 'sup' && /reference|footnote|noprint/.test(attribs.class ?? '')) return 'hidden';
  if (name === 'a' && /^(?:foot|end)note-ref/.test(attribs.id ?? '')) return 'hidden';
  // DocBook gives these names a meaning by where they stand.
  if (name === 'title' && /^(?:sect|chapter|article|book|appendix|gloss)/.test(parentName ?? '')) return 'heading';
  if (name === 'glossterm' && parentName === 'glossentry') return 'term';
  if (name === 'listitem' && parentName === 'varlistentry') return 'description';
  if (name === 'entry' && parentName === 'row') return 'cell';
  // An accordion's heading is a button.
  if (name === 'button' && /^(?:h\d|dt)$/.test(parentName ?? '')) return undefined;
  return ROLES.get(name);
}

export function markOf({ name, attribs }: Element): MarkKind | undefined {
  if (attribs.class && /\b(?:firstterm|glossterm|dfn)\b/.test(attribs.class)) return 'definition';
  if (name === 'a') return attribs.href === undefined ? undefined : 'link';
  if (name !== 'span' || !attribs.style) return MARKS.get(name);
  if (/font-weight: ?(?:bold|[6-9]00)/.test(attribs.style)) return 'strong';
  return /font-style: ?italic/.test(attribs.style) ? 'emphasis' : undefined;
}

/** The id that a link could go to. Those of images, inputs and widgets are for scripts. */
export function anchorOf({ name, attribs }: Element, role?: Role): string | undefined {
  if (name === 'a') return attribs.id ?? attribs.name;
  return role || name === 'span' || name === 'dfn' ? attribs.id : undefined;
}

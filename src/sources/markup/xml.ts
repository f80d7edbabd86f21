/** XML. Known names get HTML's meaning, and where any other stands shows whether it is a block or part of one. */

import { type ChildNode, type Element, isCDATA, isTag, isText, type ParentNode, Text } from 'domhandler';
import { filter } from 'domutils';
import { decodeHTMLStrict } from 'entities/decode';
import type { Content } from '../raw.js';
import { byName, markOf, roleOf } from './elements.js';
import { type HtmlOptions, readTree } from './html.js';
import { parseTree } from './tree.js';
import { endsSentence } from './wrapping.js';

/** The HTML element for names of DocBook, DITA, JATS, TEI and CNXML. `template` is not read. */
const AS_HTML = byName({
  p: 'para simpara shortdesc',
  ul: 'itemizedlist orderedlist simplelist list steps',
  li: 'listitem list-item member step',
  dl: 'variablelist glosslist def-list',
  dd: 'glossdef def meaning',
  table: 'tgroup informaltable',
  pre: 'programlisting screen synopsis codeblock preformat',
  br: 'lb break',
  b: 'bold',
  i: 'emphasis emph italic hi',
  dfn: 'firstterm glossterm term',
  code: 'literal command filename codeph monospace',
  a: 'ulink link xref ext-link',
  template: 'indexterm remark draft-comment tex-math',
});
/** Names that have a meaning within one parent only. */
const WITHIN = byName({
  dl: 'glossary glossdiv',
  dt: 'varlistentry>term glossentry>glossterm def-item>term definition>term',
  dd: 'varlistentry>listitem',
  li: 'list>item',
  tr: 'tbody>row thead>row table>row',
  td: 'row>entry row>cell',
  h: `book>title article>title chapter>title appendix>title part>title preface>title section>title sec>title
    sect1>title sect2>title sect3>title sect4>title sect5>title refsect1>title refsect2>title glossary>title
    glossdiv>title topic>title concept>title task>title reference>title document>title div>head`,
});
/** HTML hides or groups these, but in XML they are as likely to be data. */
const DATA = /^(?:title|option|select|button|template|s|menu|dir|header|footer|summary|address|form|body)$/;
/** Notes stand within the sentence that they are about. */
const NOTE = /^(?:footnote|fn|note)$/;
const ESCAPED_HTML = /^\s*<(?:p|div|h\d|ul|ol)[\s>]/;

const SUBSET = /(?<=<!DOCTYPE[^[>]{0,400})\[[\s\S]*?\]\s*(?=>)/;
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(["'])([^<>"']{0,100})\2/g;
const MAX_FIELD_LENGTH = 100;

export function readXml(xml: string, options: HtmlOptions): Content {
  const subset = SUBSET.exec(xml.slice(0, 1 << 16))?.[0] ?? '';
  const entities = new Map([...subset.matchAll(ENTITY)].map(([, name, , text]) => [`&${name};`, text]));
  const decode = (text: string): string =>
    decodeHTMLStrict(entities.size > 0 ? text.replace(/&[\w.-]+;/g, (name) => entities.get(name) ?? name) : text);
  const blanked = xml.replace(subset, subset.replace(/./g, ' '));
  const tree = parseTree(blanked, { xmlMode: true, decodeEntities: false, lowerCaseTags: true });
  // A stack, as recursion could not hold the deepest file.
  const open: Level[] = [{ parent: tree, name: '', depth: 0, isInline: false }];
  for (let level = open.pop(); level; level = open.pop()) {
    const { parent, depth } = level;
    adopt(
      parent,
      parent.children.flatMap((child) => withText(child, decode, parent.children.length === 1)),
    );
    const isMixed = level.isInline || parent.children.some(hasWords);
    for (const child of isMixed ? withNotesLast(parent) : parent.children) {
      if (!isTag(child)) continue;
      const name = child.name.replace(/^.*:/, '');
      rename(child, name, level, isMixed);
      const isInline = roleOf(child) === undefined;
      open.push({
        parent: child,
        name,
        depth: depth + Number(WITHIN.has(`${name}>title`) || name === 'div'),
        isInline,
      });
    }
  }
  return readTree(tree, xml, options);
}

/** An element with its name in the file, and the sections around it. */
interface Level {
  readonly parent: ParentNode;
  readonly name: string;
  readonly depth: number;
  readonly isInline: boolean;
}

const hasWords = (node: ChildNode): boolean => isText(node) && node.data.trim() !== '';

/** Text as it is meant: entities decoded, CDATA opened, and HTML that a feed escapes as elements. */
function withText(node: ChildNode, decode: (text: string) => string, isAlone: boolean): ChildNode[] {
  if (!isText(node) && !isCDATA(node)) return [node];
  const data = isText(node) ? decode(node.data) : ((node.firstChild as Text | null)?.data ?? '');
  const isHtml = (isAlone || isCDATA(node)) && ESCAPED_HTML.test(data);
  const nodes = isHtml ? parseTree(data, { decodeEntities: false }).children : [new Text(data)];
  // The offsets of escaped HTML count from its own start, so every node in it takes the text's.
  for (const each of filter(() => true, nodes)) each.startIndex = node.startIndex;
  return nodes;
}

function adopt(parent: ParentNode, children: ChildNode[]): ChildNode[] {
  for (const [index, child] of children.entries()) {
    [child.parent, child.prev, child.next] = [parent, children[index - 1] ?? null, children[index + 1] ?? null];
  }
  parent.children = children;
  return children;
}

function withNotesLast(parent: ParentNode): ChildNode[] {
  const isNote = (node: ChildNode): boolean => isTag(node) && NOTE.test(node.name);
  const notes = parent.children.filter(isNote);
  return notes.length === 0
    ? parent.children
    : adopt(parent, [...parent.children.filter((it) => !isNote(it)), ...notes]);
}

function rename(element: Element, name: string, within: Level, isMixed: boolean): void {
  const { attribs, children } = element;
  const placed = WITHIN.get(`${within.name}>${name}`) ?? WITHIN.get(name);
  const isBold = /bold|strong/.test(attribs.role ?? attribs.rend ?? attribs.effect ?? '');
  element.name = placed === 'h' ? `h${Math.min(within.depth, 6) || 1}` : (placed ?? AS_HTML.get(name) ?? name);
  element.attribs = { ...((attribs.id || attribs['xml:id']) && { id: attribs.id || attribs['xml:id'] }) };
  if (element.name === 'i' && isBold) element.name = 'b';
  if (element.name === 'a') element.attribs.href = '';
  if (attribs['ref-type'] === 'bibr' || attribs['ref-type'] === 'fn') element.name = 'template';
  if (roleOf(element) && !DATA.test(element.name)) return;
  if (NOTE.test(name)) element.name = 'div';
  else if (isMixed) element.name = DATA.test(name) ? 'span' : element.name;
  else if (markOf(element) && /^(?:p|li|t[dh]|d[td]|h\d)$/.test((within.parent as Element).name)) return;
  else if (isField(children))
    Object.assign(element, { name: 'xml-field', attribs: { name: `${within.name}>${name}` } });
  else element.name = 'div';
}

/** Whether an element holds one short value, as a table's cell would. */
function isField([first, ...others]: readonly ChildNode[]): boolean {
  const text = first && isCDATA(first) ? first.firstChild : first;
  if (!text || !isText(text) || others.length > 0) return false;
  return (
    text.data.length <= MAX_FIELD_LENGTH &&
    !endsSentence(text.data.trim()) &&
    !ESCAPED_HTML.test(decodeHTMLStrict(text.data))
  );
}

/** PowerPoint's .pptx: each slide's text, diagrams and speaker's notes, by way of HTML. */
import { type AnyNode, type Element, isTag } from 'domhandler';
import { findOne, textContent } from 'domutils';
import { isMonospaced } from '../markup/elements.js';
import { type Fragment, readFragments } from '../markup/fragments.js';
import { escapeHtml, LINK, wrap } from '../markup/tree.js';
import type { Content } from '../raw.js';
import { Archive } from './archive.js';

const PRESENTATION = 'ppt/presentation.xml';
/** What a shape is for. Only a slide's `body` has bullets unless it says otherwise. */
type Shape = 'title' | 'body' | 'notes' | 'other';
/** Placeholders that repeat on every slide. */
const MARGINS = ['dt', 'ftr', 'hdr', 'sldNum'];
const MAX_LEVEL = 8;

export function readSlides(content: Uint8Array): Promise<Content> {
  return Archive.read(content, 'PowerPoint file', async (archive) => {
    const slides = await archive.relations(PRESENTATION);
    const fragments: Fragment[] = [];
    for (const [index, { attribs }] of [...(await archive.xml(PRESENTATION))('p\\:sldId')].entries()) {
      const path = slides.get(attribs['r:id'])?.path ?? `slide ${index + 1}`;
      const $ = await archive.xml(path);
      if (isOff($('p\\:sld').attr('show'))) continue;
      let html = htmlOf($.root()[0].children, 'other');
      for (const part of (await archive.relations(path)).values()) {
        if (part.type !== 'notesSlide' && part.type !== 'diagramData') continue;
        html += htmlOf((await archive.xml(part.path)).root()[0].children, 'notes');
      }
      fragments.push({ html: wrap(html, 'section'), place: { page: index + 1 } });
    }
    return readFragments(fragments);
  });
}

const isOn = (value?: string): boolean => value === '1' || value === 'true';
const isOff = (value?: string): boolean => value === '0' || value === 'false';
const first = (name: RegExp, { children }: Element): Element | null => findOne((it) => name.test(it.name), children);

const htmlOf = (nodes: readonly AnyNode[], shape: Shape): string =>
  nodes.map((node) => (isTag(node) ? elementHtml(node, shape) : '')).join('');

function elementHtml(element: Element, shape: Shape): string {
  const { name, children } = element;
  switch (name) {
    case 'p:sp': {
      const placeholder = first(/^p:ph$/, element);
      const type = placeholder ? (placeholder.attribs.type ?? 'body') : '';
      if (MARGINS.includes(type) || isOn(first(/^p:cNvPr$/, element)?.attribs.hidden)) return '';
      const own = type === 'title' || type === 'ctrTitle' ? 'title' : type === 'body' ? type : 'other';
      return htmlOf(children, shape === 'notes' ? shape : own);
    }
    case 'p:txBody':
    case 'a:txBody':
    case 'dgm:t':
      return paragraphsHtml(
        children.filter(isTag).filter((child) => child.name === 'a:p'),
        shape,
      );
    case 'a:r':
    case 'a:fld':
      return runHtml(element);
    case 'a:br':
      return '<br>';
    case 'm:t':
      return escapeHtml(textContent(element).normalize('NFKC'));
    case 'a:tbl': {
      const hasHeader = isOn(first(/^a:tblPr$/, element)?.attribs.firstRow);
      const rows = children.filter(isTag).filter((child) => child.name === 'a:tr');
      return wrap(rows.map((row, index) => rowHtml(row, hasHeader && index === 0 ? 'th' : 'td')).join(''), 'table');
    }
    // It repeats the `mc:Choice` before it, for older programs.
    case 'mc:Fallback':
      return '';
    default:
      return htmlOf(children, shape);
  }
}

function rowHtml({ children }: Element, tag: string): string {
  const cells = children.filter(isTag).map((cell) => wrap(htmlOf(cell.children, 'other'), tag));
  return wrap(cells.join(''), 'tr');
}

/** Paragraphs with bullets become lists, nested by their levels. */
function paragraphsHtml(paragraphs: readonly Element[], shape: Shape): string {
  if (shape === 'title') return wrap(paragraphs.map(({ children }) => htmlOf(children, shape)).join('\n'), 'h1');
  let [html, open] = ['', 0];
  for (const paragraph of paragraphs) {
    const bullet = first(/^a:bu(?:None|Char|AutoNum|Blip)$/, paragraph)?.name;
    const level = Math.min(Math.abs(Number(first(/^a:pPr$/, paragraph)?.attribs.lvl)) || 0, MAX_LEVEL);
    const depth = (bullet ? bullet !== 'a:buNone' : shape === 'body') ? level + 1 : 0;
    html += depth > open ? '<ul>'.repeat(depth - open) : '</ul>'.repeat(open - depth);
    html += wrap(htmlOf(paragraph.children, shape), depth > 0 ? 'li' : 'p');
    open = depth;
  }
  return html + '</ul>'.repeat(open);
}

function runHtml(run: Element): string {
  const { b, i, strike, baseline } = first(/^a:rPr$/, run)?.attribs ?? {};
  return wrap(
    escapeHtml(textContent(first(/^a:t$/, run) ?? [])),
    strike !== undefined && strike !== 'noStrike' && 's',
    Number.parseInt(baseline, 10) > 0 && 'sup',
    first(/^a:hlinkClick$/, run) !== null && LINK,
    isOn(b) && 'b',
    isOn(i) && 'i',
    isMonospaced(first(/^a:latin$/, run)?.attribs.typeface) && 'code',
  );
}

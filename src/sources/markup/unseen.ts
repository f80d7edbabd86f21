/** What a page holds but a reader does not see in its sentences. */
import { compile } from 'css-select';
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { nextElementSibling, prevElementSibling } from 'domutils';

const FOR_SCREEN_READERS = '.sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .screen-reader-only';

const HIDDEN = `[hidden], [style*="display:none" i], [style*="display: none" i], [style*="visibility:hidden" i],
  [style*="visibility: hidden" i], [style*="mso-hide:all" i], .hidden:not([class*=":"]), .is-hidden,
  .d-none:not([class*="-block"], [class*="-flex"], [class*="-inline"]), ${FOR_SCREEN_READERS}`;
/** Hidden only until a click or the page's load, or a formula whose visible copy is an image. */
const SHOWN_LATER = `html, body, main, [hidden="until-found"], [role="tabpanel"], [role="region"], [aria-labelledby],
  [class*="accordion"], [class*="tab-pane"], .mwe-math-mathml-a11y`;

const UNSEEN = compile<AnyNode, Element>(
  [
    `:is(${HIDDEN}):not(${SHOWN_LATER})`,
    // Struck out.
    '[style*="line-through" i]',
    // Tooltips.
    '[role="tooltip"], [popover], .tooltiptext, .tooltip-text, .tooltip-content, .tooltip-inner, .tooltip__text',
    // Icons, and the second copy of a formula.
    '.katex-mathml + .katex-html, .MathJax_Preview, .material-icons, .admonitionblock td.icon',
    // Permalinks and edit links.
    '.headerlink, .hash-link, .header-anchor, .mw-editsection',
    // The marks of notes, and the links back to them.
    `[role="doc-noteref"], [role="doc-backlink"], [epub\\:type~="noteref"], .footnote-ref, .footnote-reference,
      .footnote-backref, .footnote-back, .mw-cite-backlink, a[id^="footnote-ref"], a[id^="endnote-ref"],
      a[href^="#footnote-ref"], a[href^="#endnote-ref"], a[href^="#_ftn"], a[href^="#_edn"],
      sup:is([class*="reference"], [class*="footnote"], .noprint)`,
  ].join(', '),
);

/** An icon or a drawn formula, unless it is what a screen reader's text beside it stands in for. */
const DECORATION = compile<AnyNode, Element>(':is(span, i, a, nobr, mjx-math)[aria-hidden="true"]:not(.katex-html)');
const STAND_IN = compile<AnyNode, Element>(FOR_SCREEN_READERS);
const hasStandIn = (element: Element): boolean =>
  [prevElementSibling(element), nextElementSibling(element)].some((other) => other !== null && STAND_IN(other));

/** Every selector above needs one of these, and most elements have none. */
const ATTRIBUTES = ['class', 'style', 'hidden', 'role', 'popover', 'aria-hidden', 'epub:type', 'id', 'href'];

const MAX_MARK_LENGTH = 24;
const NUMBERS = /^\d{1,3}(?: ?[,–-] ?\d{1,3})*[,)）]?$/;
const SIGNS = /^(?:[*†‡§¶※]+\d*|\[[^\]]+\]|[(（]?注 ?\d*[)）]?)$/;
/** A number that is raised after a word or a clause marks a note. After `m`, `10` or `sin` it is a power. */
const BEFORE_NOTE = /(?:\p{L}{3}(?<!\b(?:sin|cos|tan|log|mol|inch|sec))|[\u3040-\u9fff.,;:!?"'”’。、，；」』）])$/u;

/** The text of an element that holds only a few characters, a few levels down. */
export function shortText(node: AnyNode, levels = 4): string | undefined {
  if (isText(node)) return node.data.length <= MAX_MARK_LENGTH ? node.data : undefined;
  if (!isTag(node) || levels === 0 || node.children.length > MAX_MARK_LENGTH) return undefined;
  const parts = node.children.map((child) => shortText(child, levels - 1));
  return parts.includes(undefined) ? undefined : parts.join('');
}

const isLinkToAnchor = (node: AnyNode | null): boolean =>
  node !== null && isTag(node) && node.name === 'a' && node.attribs.href?.includes('#');

function isNoteMark(sup: Element, before: string): boolean {
  const text = shortText(sup)?.trim() ?? '';
  if (SIGNS.test(text)) return true;
  if (isLinkToAnchor(sup.parent) && !sup.prev && !sup.next) return true;
  return sup.children.some(isLinkToAnchor) || (NUMBERS.test(text) && BEFORE_NOTE.test(before));
}

/** `before` is the end of the text that the element directly follows. */
export function isUnseen(element: Element, before: string): boolean {
  if (element.name === 'sup' && isNoteMark(element, before)) return true;
  if (isLinkToAnchor(element) && before !== '' && /^\[\d+\]$/.test(shortText(element) ?? '')) return true;
  if (!ATTRIBUTES.some((name) => name in element.attribs)) return false;
  return UNSEEN(element) || (DECORATION(element) && !hasStandIn(element));
}

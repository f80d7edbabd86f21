/** Which of a page's ids is the anchor of the text after it. */
import { type Element, isTag } from 'domhandler';
import type { Role } from './elements.js';
import { shortText } from './unseen.js';

/** Where the reader stands: in a heading, before a block's first word, or in running text. */
export type Position = 'heading' | 'start' | 'within';

/** What stands apart from the text around it. */
const INSETS = new Set(['figure', 'aside', 'blockquote', 'details']);

/** The id that a link could go to. Those of images, inputs and widgets are for scripts. */
function idOf({ name, attribs }: Element, role?: Role): string | undefined {
  if (name === 'a') return attribs.id ?? attribs.name;
  return role || name === 'span' || name === 'dfn' ? attribs.id : undefined;
}

/** The id that a note's mark leads to, if the element is one: a link within the page, of no letters, raised or not. */
function targetOfMark(element: Element): string | undefined {
  const link = element.name === 'sup' ? element.children.find(isTag) : element;
  const href = link?.name === 'a' ? link.attribs.href : undefined;
  return href?.startsWith('#') && /^\P{L}+$/u.test(shortText(element) ?? '') ? href.slice(1) : undefined;
}

/** Whether the ids on and within an element serve only its own text. One in a paragraph or a cell may be a title's. */
function isClosed({ name, attribs }: Element, role: Role): boolean {
  if (role === 'list' || role === 'code' || INSETS.has(name)) return true;
  return 'id' in attribs && name !== 'p' && (role === 'box' || role === 'item' || role === 'table');
}

/** Follows a walk through the page. */
export class Anchors {
  /** The anchor of a block that starts here. */
  current?: string;
  /** An id after a block's last word so far. Pages that leave `<p>` open put the next heading's there. */
  #trailing?: string;
  /** Whether the open block starts as a note does, with a mark that leads back to the text. */
  #isNote = false;

  /** Call it for every element, even one that is not read. */
  notice(element: Element, position: Position): void {
    const target = position === 'start' ? targetOfMark(element) : undefined;
    if (target !== undefined && target !== (idOf(element) ?? this.current)) this.#isNote = true;
  }

  /** An id in running text marks a spot, such as the one that a note returns to, and no stretch of the page. */
  enter(element: Element, role: Role | undefined, position: Position): void {
    const id = idOf(element, role);
    if (position !== 'within') this.current = id || (role === 'heading' && this.#trailing) || this.current;
    else if (id && !('href' in element.attribs)) this.#trailing = id;
  }

  /** Call it for every run of words. */
  passText(): void {
    this.#trailing = undefined;
  }

  /** `outer` was current before the element. `isApart` says that it is a menu or the like. */
  leave(element: Element, role: Role, outer: string | undefined, isApart: boolean): void {
    if (isApart || this.#isNote || isClosed(element, role)) [this.current, this.#trailing] = [outer, undefined];
    this.#isNote = false;
  }
}

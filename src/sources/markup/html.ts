/** HTML. Every other format with markup is turned into it. */
import { type ChildNode, type Element, isTag, isText, type Document as Tree } from 'domhandler';
import { textContent } from 'domutils';
import { type Block, type BlockKind, isProse, type MarkKind, type Place } from '../../text/document.js';
import type { Content, DraftBlock } from '../raw.js';
import { Anchors, type Position } from './anchors.js';
import { isCookieNotice, markBoilerplate, type Suspect, type Suspicion, suspicionOf } from './boilerplate.js';
import { wrapsSentence } from './breaks.js';
import { markOf, type Role, roleOf, shownText } from './elements.js';
import { InlineText } from './inline.js';
import { readsAsProse, textBlocks } from './text.js';
import { parseTree } from './tree.js';
import { isUnseen } from './unseen.js';

/** A longer cell belongs to a table that lays out the page. */
const MAX_CELL_LENGTH = 400;
/** Shorter lines between `<br>`s are a list. */
const MAX_LINE_LENGTH = 60;
/** A longer block ends where a sentence does, so that its marks stay few. */
const MAX_BLOCK_LENGTH = 1 << 16;
const MIN_PAGE_LENGTH = 1000;
const MAX_COLSPAN = 1000;

export interface HtmlOptions {
  /** The place in the source for an offset into the HTML. Offsets never decrease from call to call. */
  readonly placeAt?: (offset: number) => Place;
  /** Whether ids lead a reader to the text. */
  readonly hasAnchors?: boolean;
}

export function readHtml(html: string, options: HtmlOptions = {}): Content {
  return readTree(parseTree(html, {}), html, options);
}

/** Reads a tree of HTML's elements, whose offsets are into `source`. */
export function readTree(tree: Tree, source: string, options: HtmlOptions, isRevealed = false): Content {
  const reader = new HtmlReader(source, options);
  const blocks = reader.read(tree.firstChild);
  // A page that shows nothing waits for a script to reveal its content.
  const hiddenContent = blocks.some(isProse)
    ? undefined
    : reader.unseen.find((box) => textContent(box).length > MIN_PAGE_LENGTH);
  if (hiddenContent && !isRevealed) {
    hiddenContent.attribs = {};
    return readTree(tree, source, { hasAnchors: options.hasAnchors }, true);
  }
  const title = reader.title && textContent(reader.title).replace(/\s+/g, ' ').trim();
  return { title: title || blocks.find(({ kind }) => kind === 'heading')?.text, blocks };
}

/** Whether an element has no `<code>`, and no more levels than a link within a heading. */
function isPlain({ name, children }: Element, levels = 3): boolean {
  return name !== 'code' && levels > 0 && children.every((child) => !isTag(child) || isPlain(child, levels - 1));
}

/** What the elements around a node make of its text. */
interface Context {
  /** The kind and group of the first block within. The blocks after it are paragraphs. */
  lead?: { kind: BlockKind; group?: number; isTaken?: boolean };
  list?: number;
  table?: { columns: number[]; column: number };
  isCode?: boolean;
}

/** An open element, and the counts at its start. */
interface Frame extends Omit<Suspect, 'suspicion' | 'end'> {
  readonly element: Element;
  readonly outer: Context;
  readonly role?: Role;
  readonly mark?: MarkKind;
  readonly suspicion?: Suspicion;
  readonly inPageLinks: number;
  readonly mains: number;
  readonly notices: number;
  readonly anchor?: string;
}

class HtmlReader {
  title?: Element;
  /** The blocks' elements that were left out as hidden. */
  readonly unseen: Element[] = [];
  readonly #html: string;
  readonly #options: HtmlOptions;
  readonly #inline = new InlineText();
  readonly #blocks: Block[] = [];
  readonly #suspects: Suspect[] = [];
  #context: Context = {};
  #groups = 0;
  /** The groups of the open sections' headings, by level. */
  readonly #headings: number[] = [];
  /** The groups of XML's fields, by name. */
  readonly #fields = new Map<string, number>();
  /** The group of the lines that `<br>` is separating. */
  #lines?: number;
  #breaks = 0;
  #lastBreak?: Element;
  readonly #anchors?: Anchors;
  #place: Place = {};
  /** Characters so far: all, within links, and within links to this same page. */
  #length = 0;
  #linked = 0;
  #inPageLinks = 0;
  /** Elements so far that say that they hold the content, and cookie notices. */
  #mains = 0;
  #notices = 0;

  constructor(html: string, options: HtmlOptions) {
    this.#html = html;
    this.#options = options;
    this.#anchors = options.hasAnchors ? new Anchors() : undefined;
  }

  /** Walks without recursion, as the stack could not hold the deepest page. */
  read(first: ChildNode | null): Block[] {
    const frames: Frame[] = [];
    for (let node = first; node || frames.length > 0; ) {
      if (!node) {
        const frame = frames.pop() as Frame;
        this.#leave(frame);
        node = frame.element.next;
        continue;
      }
      if (isText(node)) this.#addText(shownText(node, this.#inline.ending), node.startIndex ?? 0);
      const frame = isTag(node) ? this.#enter(node) : undefined;
      if (frame) frames.push(frame);
      node = frame ? frame.element.firstChild : node.next;
    }
    this.#endBlock();
    return markBoilerplate(this.#blocks, this.#suspects, this.#length - this.#linked);
  }

  #addText(data: string, offset: number): void {
    const inline = this.#inline;
    if (this.#breaks > 0 && data.trim() !== '') this.#settleBreaks(data.trimStart());
    const cut = inline.length > MAX_BLOCK_LENGTH ? data.search(/(?<=[.!?])\s|(?<=。)/) : -1;
    if (cut > 0) {
      this.#length += inline.add(data.slice(0, cut));
      this.#endBlock();
      this.#addText(data.slice(cut), offset + cut);
      return;
    }
    const isFirst = inline.length === 0;
    const length = inline.add(data);
    this.#length += length;
    if (inline.isWithin('link')) this.#linked += length;
    if (length > 0) this.#anchors?.passText();
    if (!isFirst || length === 0) return;
    // Entities make the text shorter than its source, so the indentation is measured there.
    let start = offset;
    while (this.#html.charCodeAt(start) <= 0x20) start++;
    const place = this.#options.placeAt?.(start) ?? {};
    const anchor = this.#anchors?.current;
    this.#place = anchor === undefined ? place : { ...place, anchor };
  }

  get #position(): Position {
    if (this.#context.lead?.kind === 'heading') return 'heading';
    return this.#inline.length === 0 || this.#breaks > 0 ? 'start' : 'within';
  }

  #settleBreaks(next: string): void {
    const [breaks, inline] = [this.#breaks, this.#inline];
    this.#breaks = 0;
    if (
      breaks === 1 &&
      (wrapsSentence(this.#lastBreak as Element, inline, next) ||
        this.#context.isCode ||
        this.#context.lead?.kind === 'heading')
    ) {
      inline.add('\n');
      return;
    }
    const lines = breaks === 1 ? (this.#lines ?? this.#groups++) : undefined;
    this.#lines ??= lines;
    this.#endBlock();
    this.#lines = lines;
  }

  #enter(element: Element): Frame | undefined {
    const role = roleOf(element);
    if (element.name === 'title') this.title ??= element;
    if (role === 'hidden') return undefined;
    this.#anchors?.notice(element, this.#position);
    if (isUnseen(element, this.#inline.ending)) {
      if (role) this.unseen.push(element);
      return undefined;
    }
    if (role === 'break') {
      if (this.#inline.length > 0) [this.#breaks, this.#lastBreak] = [this.#breaks + 1, element];
      return undefined;
    }
    if (element.name === 'pre' && this.#readAsText(element)) return undefined;
    const [outer, outerAnchor] = [this.#context, this.#anchors?.current];
    if (role) {
      this.#endBlock();
      if (role !== 'box') this.#context = { ...outer, ...this.#contextWithin(element, role) };
    }
    this.#anchors?.enter(element, role, this.#position);
    const mark = role ? undefined : markOf(element);
    if (mark) this.#inline.open(mark);
    const suspicion = role && suspicionOf(element);
    const [start, length, linked, inPageLinks] = [this.#blocks.length, this.#length, this.#linked, this.#inPageLinks];
    if (element.name === 'main' || element.attribs.role === 'main') this.#mains++;
    const [mains, notices] = [this.#mains, this.#notices];
    return {
      element,
      outer,
      role,
      mark,
      suspicion,
      start,
      length,
      linked,
      inPageLinks,
      mains,
      notices,
      anchor: outerAnchor,
    };
  }

  /** Mail archives and old standards put their prose in `<pre>`. */
  #readAsText(pre: Element): boolean {
    const text = this.#context.isCode || !isPlain(pre) ? '' : textContent(pre);
    if (!readsAsProse(text)) return false;
    this.#endBlock();
    const firstGroup = this.#groups;
    const place = this.#options.placeAt?.(pre.startIndex ?? 0);
    for (const block of textBlocks(text, place?.line)) {
      const group = block.group === undefined ? undefined : firstGroup + block.group;
      this.#groups = Math.max(this.#groups, (group ?? 0) + 1);
      this.#blocks.push({ ...place, ...block, ...(group !== undefined && { group }) });
    }
    this.#length += text.length;
    return true;
  }

  #contextWithin({ name, attribs }: Element, role: Role): Context {
    const { list, table } = this.#context;
    switch (role) {
      case 'list':
        return { list: this.#groups++, lead: undefined };
      case 'table':
        return { table: { columns: [], column: 0 }, lead: undefined };
      case 'row':
        if (table) table.column = 0;
        return {};
      case 'cell': {
        if (!table) return { lead: { kind: role } };
        const { columns, column } = table;
        table.column += Math.min(Math.max(Number.parseInt(attribs.colspan, 10) || 1, 1), MAX_COLSPAN);
        if (name === 'th' && attribs.scope !== 'row' && columns[column] === undefined) return { lead: { kind: role } };
        columns[column] ??= this.#groups++;
        return { lead: { kind: role, group: columns[column] } };
      }
      case 'field': {
        const group = this.#fields.get(attribs.name) ?? this.#groups++;
        this.#fields.set(attribs.name, group);
        return { lead: { kind: 'cell', group } };
      }
      case 'heading': {
        const level = Number(name[1]) || 1;
        this.#headings.length = level + 1;
        this.#headings[level] ??= this.#groups++;
        return { lead: { kind: role, group: this.#headings[level] } };
      }
      case 'item':
      case 'term':
        return { lead: { kind: role, group: list } };
      case 'description':
        return { lead: { kind: role } };
      default:
        return { isCode: true };
    }
  }

  #leave({ element, outer, role, mark, suspicion, ...before }: Frame): void {
    if (mark) this.#inline.close(mark);
    const [length, linked] = [this.#length - before.length, this.#linked - before.linked];
    if (mark === 'link' && element.attribs.href.startsWith('#')) this.#inPageLinks += length;
    if (!role) return;
    this.#endBlock();
    this.#context = outer;
    const isContents = role === 'list' && this.#inPageLinks - before.inPageLinks > 0.8 * length;
    const range = { start: before.start, end: this.#blocks.length, length, linked };
    const found = isContents ? 'navigation' : suspicion;
    if (found && this.#mains === before.mains) this.#suspects.push({ suspicion: found, ...range });
    if (this.#notices > before.notices) this.#suspects.push({ suspicion: 'notice', ...range });
    this.#anchors?.leave(element, role, before.anchor, found !== undefined);
  }

  #endBlock(): void {
    const lines = this.#lines;
    [this.#breaks, this.#lines] = [0, undefined];
    if (this.#inline.length === 0) return;
    const { text, marks } = this.#inline.take();
    const { lead, isCode } = this.#context;
    const isLed = lead && !lead.isTaken && !isCode && (lead.kind !== 'cell' || text.length <= MAX_CELL_LENGTH);
    if (lead && !isCode) lead.isTaken = true;
    const block: DraftBlock = { kind: isCode ? 'code' : isLed ? lead.kind : 'paragraph', text };
    const group = lines !== undefined && text.length < MAX_LINE_LENGTH ? lines : isLed ? lead.group : undefined;
    if (group !== undefined) block.group = group;
    if (marks.length > 0) block.marks = marks;
    this.#blocks.push(Object.assign(block, this.#place));
    if (isCookieNotice(text)) this.#notices++;
  }
}

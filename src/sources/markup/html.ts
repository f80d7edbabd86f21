/** HTML. Markdown and Word come through here too. */
import { type CheerioAPI, load } from 'cheerio/slim';
import { type ChildNode, DomHandler, type Element, isTag, isText } from 'domhandler';
import { Parser } from 'htmlparser2';
import { LexmineError } from '../../runtime/errors.js';
import type { Block, BlockKind, MarkKind } from '../../text/document.js';
import { MAX_DEPTH } from '../limits.js';
import type { Content, Draft } from '../raw.js';
import { isCookieNotice, markBoilerplate, type Suspect, type Suspicion, suspicionOf } from './boilerplate.js';
import { anchorOf, markOf, type Role, roleOf } from './elements.js';
import { InlineText } from './inline.js';
import { readsAsProse, textBlocks } from './text.js';
import { continuesSentence, endsSentence } from './wrapping.js';

/** A longer cell belongs to a table that lays out the page. */
const MAX_CELL_LENGTH = 400;
/** A `<br>` after a shorter line is meant; after a longer one it may only wrap a sentence. */
const MIN_WRAPPED_LENGTH = 30;
/** A longer block ends where a sentence does, so that its marks stay few. */
const MAX_BLOCK_LENGTH = 1 << 16;
const MAX_COLSPAN = 1000;

export interface HtmlOptions {
  /** The line of the source for an offset into the HTML. Offsets never decrease from call to call. */
  readonly lineAt?: (offset: number) => number;
  /** Whether ids lead a reader to the text. */
  readonly hasAnchors: boolean;
}

/** The parser's cost for each tag grows with the depth, so the limit is kept while it runs. */
class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH) {
      throw new LexmineError('LIMIT', `its elements nest deeper than the limit of ${MAX_DEPTH}; close its tags`);
    }
    super.onopentag(name, attributes);
  }
}

export function readHtml(html: string, options: HtmlOptions): Content {
  const handler = new ShallowHandler(undefined, { withStartIndices: true });
  new Parser(handler, { recognizeSelfClosing: true }).end(html);
  const $ = load(handler.root);
  const reader = new HtmlReader(html, $, options);
  const blocks = reader.read(handler.root.firstChild);
  const title =
    $(reader.title).text().replace(/\s+/g, ' ').trim() || blocks.find(({ kind }) => kind === 'heading')?.text;
  return { title, blocks };
}

/** Whether an element has no `<code>`, and no more levels than a link within a heading. */
function isPlain({ name, children }: Element, levels = 3): boolean {
  return name !== 'code' && levels > 0 && children.every((child) => !isTag(child) || isPlain(child, levels - 1));
}

/** What the elements around a node make of its text. */
interface Context {
  /** Handed to the first block within; those after it are paragraphs. */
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
  readonly #html: string;
  readonly #select: CheerioAPI;
  readonly #options: HtmlOptions;
  readonly #inline = new InlineText();
  readonly #blocks: Block[] = [];
  readonly #suspects: Suspect[] = [];
  #context: Context = {};
  #groups = 0;
  /** The groups of the open sections' headings, by level. */
  readonly #headings: number[] = [];
  /** The group of the lines that `<br>` is separating. */
  #lines?: number;
  #breaks = 0;
  #anchor?: string;
  #place: { line?: number; anchor?: string } = {};
  /** Characters so far: all, within links, and within links to this same page. */
  #length = 0;
  #linked = 0;
  #inPageLinks = 0;
  /** Elements so far that say that they hold the content, and cookie notices. */
  #mains = 0;
  #notices = 0;

  constructor(html: string, select: CheerioAPI, options: HtmlOptions) {
    this.#select = select;
    this.#html = html;
    this.#options = options;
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
      if (isText(node)) this.#addText(node.data, node.startIndex ?? 0);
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
    if (!isFirst || length === 0) return;
    // Entities make the text shorter than its source, so the indentation is measured there.
    let start = offset;
    while (this.#html.charCodeAt(start) <= 0x20) start++;
    this.#place = { line: this.#options.lineAt?.(start), anchor: this.#anchor };
  }

  #settleBreaks(next: string): void {
    const [breaks, inline] = [this.#breaks, this.#inline];
    this.#breaks = 0;
    const isWrapped = inline.length >= MIN_WRAPPED_LENGTH && !endsSentence(inline.last) && continuesSentence(next);
    if (breaks === 1 && (isWrapped || this.#context.isCode || this.#context.lead?.kind === 'heading')) {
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
    if (role === 'break' && this.#inline.length > 0) this.#breaks++;
    if (role === 'hidden' || role === 'break') return undefined;
    if (element.name === 'pre' && this.#readAsText(element)) return undefined;
    const [outer, outerAnchor] = [this.#context, this.#anchor];
    if (role) {
      this.#endBlock();
      if (role !== 'box') this.#context = { ...outer, ...this.#contextWithin(element, role) };
    }
    if (this.#options.hasAnchors) this.#anchor = anchorOf(element, role) || this.#anchor;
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
    const text = this.#context.isCode || !isPlain(pre) ? '' : this.#select(pre).text();
    if (!readsAsProse(text)) return false;
    this.#endBlock();
    const firstGroup = this.#groups;
    for (const block of textBlocks(text, this.#options.lineAt?.(pre.startIndex ?? 0))) {
      const group = block.group === undefined ? undefined : firstGroup + block.group;
      this.#groups = Math.max(this.#groups, (group ?? 0) + 1);
      this.#blocks.push(group === undefined ? block : { ...block, group });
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
    // What follows a section or a menu is not reached by the ids within it.
    const isClosed = found !== undefined || (role === 'box' && element.attribs.id !== undefined);
    if (isClosed) this.#anchor = before.anchor;
  }

  #endBlock(): void {
    const lines = this.#lines;
    [this.#breaks, this.#lines] = [0, undefined];
    if (this.#inline.length === 0) return;
    const { text, marks } = this.#inline.take();
    const { lead, isCode } = this.#context;
    const isLed = lead && !lead.isTaken && !isCode && (lead.kind !== 'cell' || text.length <= MAX_CELL_LENGTH);
    if (lead && !isCode) lead.isTaken = true;
    const block: Draft = { kind: isCode ? 'code' : isLed ? lead.kind : 'paragraph', text };
    const group = lines !== undefined && text.length < 2 * MIN_WRAPPED_LENGTH ? lines : isLed ? lead.group : undefined;
    if (group !== undefined) block.group = group;
    if (marks.length > 0) block.marks = marks;
    if (this.#place.line !== undefined) block.line = this.#place.line;
    if (this.#place.anchor !== undefined) block.anchor = this.#place.anchor;
    this.#blocks.push(block);
    if (isCookieNotice(text)) this.#notices++;
  }
}

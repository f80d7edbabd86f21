/** OpenDocument text, slides and sheets, by way of HTML. */
import type { CheerioAPI } from 'cheerio/slim';
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { byName, isMonospaced } from '../markup/elements.js';
import { readFragments } from '../markup/fragments.js';
import { escapeHtml, LINK, wrap } from '../markup/tree.js';
import type { Content } from '../raw.js';
import { Archive } from './archive.js';

/** `template` is not read. An element that is not listed only hands on its content. */
const TAGS = byName({
  p: 'text:p',
  ul: 'text:list',
  li: 'text:list-item',
  table: 'table:table',
  tr: 'table:table-row',
  nav: 'text:table-of-content text:alphabetical-index text:illustration-index text:table-index',
  [LINK]: 'text:a',
  template: `text:tracked-changes text:note-citation text:note-ref text:ruby-text text:hidden-text text:number
    text:page-number office:annotation office:forms office:binary-data svg:title svg:desc`,
});
/** The meaning of named styles, as LibreOffice and Pandoc call them, with spaces as underscores. */
const NAMED_STYLES = byName({
  h1: 'Title',
  dt: 'Definition_Term List_Heading',
  dd: 'Definition_Definition List_Contents',
  pre: 'Preformatted_Text',
  code: 'Source_Text Teletype',
  b: 'Strong_Emphasis',
  i: 'Emphasis',
});
const BLOCKS = ['h1', 'dt', 'dd', 'pre'];
const MAX_INHERITANCE = 16;
const MAX_REPEATS = 1000;

/** The text properties of a style, and under `tag` the meaning of its name. */
type Style = Readonly<Record<string, string | undefined>>;

export function readOpenDocument(content: Uint8Array): Promise<Content> {
  return Archive.read(content, 'OpenDocument file', async (archive) => {
    const $ = await archive.xml('content.xml');
    const [body] = $('office\\:body');
    if (!body) throw new Error('it may have a password');
    const writer = new HtmlWriter(archive.has('styles.xml') ? [await archive.xml('styles.xml'), $] : [$]);
    for (const object of $('draw\\:object')) {
      const path = `${object.attribs['xlink:href']?.replace(/^\.\/|\/$/g, '')}/content.xml`;
      if (archive.has(path)) writer.formulas.set(object, (await archive.xml(path))('math').toString());
    }
    const slides = [...$('draw\\:page')].map((slide, index) => ({
      html: writer.story(slide),
      place: { page: index + 1 },
    }));
    return readFragments(slides.length > 0 ? slides : [{ html: writer.story(body) }]);
  });
}

class HtmlWriter {
  /** The MathML of the objects that are formulas. */
  readonly formulas = new Map<Element, string>();
  readonly #styles = new Map<string, { parent?: string; own: Style }>();
  /** Notes and text boxes, which are written after the text that they stand in. */
  readonly #asides: Element[] = [];

  constructor(parts: readonly CheerioAPI[]) {
    for (const { attribs, children } of parts.flatMap(($) => [...$('style\\:style')])) {
      const own = children.filter(isTag).find(({ name }) => name === 'style:text-properties')?.attribs ?? {};
      this.#styles.set(attribs['style:name'], { parent: attribs['style:parent-style-name'], own });
    }
  }

  story({ children }: Element): string {
    const html = wrap(this.#html(children, {}), 'dl');
    return (
      html +
      this.#asides
        .splice(0)
        .map((aside) => this.story(aside))
        .join('')
    );
  }

  #style(name: string | undefined, depth = 0): Style {
    if (name === undefined || depth > MAX_INHERITANCE) return {};
    const { parent, own } = this.#styles.get(name) ?? {};
    const tag = NAMED_STYLES.get(name.replaceAll('_20_', '_').replace(/_Tight$/, ''));
    return { ...this.#style(parent, depth + 1), ...own, ...(tag && { tag }) };
  }

  #html(nodes: readonly AnyNode[], style: Style): string {
    const htmlOf = (node: AnyNode): string =>
      isText(node) ? styled(node.data, style) : isTag(node) ? this.#element(node, style) : '';
    return nodes.map(htmlOf).join('');
  }

  #element(element: Element, outer: Style): string {
    const { name, attribs, children, parent } = element;
    const within = (parent as Element).name;
    switch (name) {
      case 'text:s':
      case 'text:tab':
        return ' ';
      case 'text:line-break':
        return '<br>';
      case 'draw:object':
        return this.formulas.get(element) ?? '';
      case 'text:note-body':
        this.#asides.push(element);
        return '';
      case 'draw:text-box': {
        if ((parent as Element).attribs['presentation:class'] === 'title') return wrap(this.#html(children, {}), 'h1');
        this.#asides.push(element);
        return '';
      }
      case 'text:h':
        return wrap(this.#html(children, {}), `h${/^[1-5]$/.exec(attribs['text:outline-level'] ?? '1') ?? 6}`);
      case 'table:table-cell':
      case 'table:covered-table-cell': {
        const isHeader =
          within === 'table:table-row' && ((parent as Element).parent as Element).name === 'table:table-header-rows';
        const repeats = Math.min(Number(attribs['table:number-columns-repeated']) || 1, MAX_REPEATS);
        return wrap(this.#html(children, {}), `${isHeader ? 'th' : 'td'} colspan="${repeats}"`);
      }
    }
    if (attribs['text:display'] === 'none') return '';
    const own = name === 'text:p' || name === 'text:span' ? this.#style(attribs['text:style-name']) : {};
    const block = name === 'text:p' && BLOCKS.find((tag) => tag === own.tag);
    return wrap(this.#html(children, block ? {} : { ...outer, ...own }), block || TAGS.get(name));
  }
}

function styled(text: string, style: Style): string {
  const isStruck = (style['style:text-line-through-style'] ?? 'none') !== 'none';
  if (isStruck || style['text:display'] === 'none') return '';
  return wrap(
    escapeHtml(text),
    /^(?:super|[1-9])/.test(style['style:text-position'] ?? '') && 'sup',
    (style.tag === 'b' || /^(?:bold|[6-9]00)$/.test(style['fo:font-weight'] ?? '')) && 'b',
    (style.tag === 'i' || style['fo:font-style'] === 'italic') && 'i',
    (style.tag === 'code' || isMonospaced(style['style:font-name'])) && 'code',
  );
}

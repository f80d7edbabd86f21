/** reStructuredText with Sphinx's roles and directives, by way of HTML. */
import type { RstDirective, RstNode, RstNodeMap, RstNodeType } from 'rst-compiler';
import type { Content } from '../raw.js';
import { byName } from './elements.js';
import { type Fragment, readFragments } from './fragments.js';
import { parseRst } from './rst-syntax.js';
import { DIRECTIVES, roleHtml } from './sphinx.js';
import { escapeHtml, LINK, wrap } from './tree.js';

/** A node whose type tells its class. */
type Node = { [Type in RstNodeType]: RstNodeMap[Type] & { readonly nodeType: Type } }[RstNodeType];

const TAGS = byName({
  ul: 'BulletList EnumeratedList',
  li: 'BulletListItem',
  div: 'Blockquote BlockquoteAttribution FieldList OptionList OptionListItem LineBlock FootnoteDef CitationDef',
  strong: 'StrongEmphasis',
  em: 'Emphasis',
  dfn: 'InlineInternalTarget',
  code: 'InlineLiteral',
  [LINK]: 'HyperlinkRef',
});
/** Directives whose first line is a title or a sentence. That of any other is a signature, a path or a setting. */
const TITLED =
  /^(?:note|tip|hint|important|warning|caution|attention|danger|error|seealso|todo|admonition|topic|sidebar|glossary|versionadded|versionchanged|deprecated|epigraph)$/;

/** HTML in fragments, nested as its elements are. */
type Html = Fragment | readonly Html[];

const within = (tag: string | undefined, html: Html): Html =>
  tag ? [{ html: `<${tag}>` }, html, { html: `</${tag}>` }] : html;
const flatten = (html: Html): Fragment[] => ('html' in html ? [html] : html.flatMap(flatten));

export function readRst(rst: string, firstLine?: number): Content {
  const { root, faults } = parseRst(rst);
  const losses = faults.map(
    (line) => `the table or directive on line ${line + 1} is malformed and was not read; correct it`,
  );
  return { ...readFragments(flatten(new HtmlWriter(root, firstLine).blocks(root.children))), losses };
}

class HtmlWriter {
  readonly #firstLine?: number;
  readonly #substitutions = new Map<string, readonly RstNode[]>();

  constructor(root: RstNode, firstLine?: number) {
    this.#firstLine = firstLine;
    for (const { needle, directive, initContent, children } of root.findAllChildren('SubstitutionDef')) {
      this.#substitutions.set(needle, directive === 'replace' ? ((initContent[0] ?? children[0])?.children ?? []) : []);
    }
  }

  blocks(nodes: readonly RstNode[]): Html {
    // The parser gives each entry of a definition list alone.
    const isEntry = (index: number): boolean => nodes[index]?.nodeType === 'DefinitionListItem';
    return nodes.map((node, index) => [
      isEntry(index) && !isEntry(index - 1) ? { html: '<dl>' } : [],
      this.#block(node as Node),
      isEntry(index) && !isEntry(index + 1) ? { html: '</dl>' } : [],
    ]);
  }

  #placed({ source }: RstNode, html: string, ...tags: string[]): Fragment {
    const place = this.#firstLine === undefined ? undefined : { line: this.#firstLine + source.startLineIdx };
    return { html: wrap(html, ...tags), place };
  }

  #block(node: Node): Html {
    switch (node.nodeType) {
      case 'Section':
        return this.#placed(node, this.#inline(node.children), `h${Math.min(node.level, 6)}`);
      case 'Paragraph':
      case 'LineBlockLine':
        // `::` announces a literal block, and after a word it leaves one colon.
        return this.#placed(node, this.#inline(node.children).replace(/(?:^|\s)::$|(?<=:):$/, ''), 'p');
      case 'LiteralBlock':
      case 'DoctestBlock':
        return this.#placed(node, escapeHtml(node.rawTextContent), 'pre', 'code');
      case 'DefinitionListItem':
        return [
          this.#placed(node, this.#inline(node.term), 'dt'),
          node.definition.length > 0 ? within('dd', this.blocks(node.definition)) : [],
        ];
      case 'FieldListItem':
        return within('div', this.blocks(node.body));
      case 'Table':
        return within('table', this.blocks([...node.headRows, ...node.bodyRows]));
      case 'TableRow':
        return this.#row(node.children, node.isHeadRow);
      case 'Directive':
        return this.#directive(node);
      case 'Comment':
      case 'SubstitutionDef':
        return [];
      default:
        return within(TAGS.get(node.nodeType), this.blocks(node.children));
    }
  }

  #row(cells: readonly RstNode[], isHeader: boolean): Html {
    return within(
      'tr',
      cells.map(({ children }) => within(isHeader ? 'th' : 'td', this.blocks(children))),
    );
  }

  #directive(node: RstDirective): Html {
    const { directive: name, children } = node;
    const kind = DIRECTIVES.get(name);
    if (kind === 'hidden') return [];
    if (kind === 'code') return this.#placed(node, escapeHtml(node.rawBodyText), 'pre', 'code');
    // A first child that starts on the directive's own line is its argument.
    const [first] = children;
    const argument = first?.source.startLineIdx === node.source.startLineIdx && !TITLED.test(name) ? first : undefined;
    const body = children.slice(argument ? 1 : 0);
    if (name === 'list-table') {
      const headerRows = Number(node.config?.getField('header-rows') ?? 0);
      const rows = body.flatMap((list) => list.children);
      return within(
        'table',
        rows.map((row, index) => this.#row(row.children[0]?.children ?? [], index < headerRows)),
      );
    }
    if (argument && name === 'rubric') return this.#placed(node, this.#inline(argument.children), 'h6');
    const signature = argument && !kind ? this.#placed(node, escapeHtml(argument.textContent), 'pre', 'code') : [];
    return [signature, within('div', this.blocks(body))];
  }

  /** A substitution within a substitution is left as its name, so that none can multiply. */
  #inline(nodes: readonly RstNode[], isSubstituted = false): string {
    const htmlOf = (node: Node): string => {
      if (node.nodeType === 'FootnoteRef' || node.nodeType === 'CitationRef') return '\0';
      if (node.nodeType === 'InterpretedText') return roleHtml(node.role, node.textContent);
      const replacement =
        node.nodeType === 'SubstitutionRef' && !isSubstituted && this.#substitutions.get(node.textContent);
      return replacement
        ? this.#inline(replacement, true)
        : wrap(escapeHtml(node.textContent), TAGS.get(node.nodeType));
    };
    // A note's mark takes the space before it along.
    return (nodes as Node[]).map(htmlOf).join('').replace(/\s?\0/g, '');
  }
}

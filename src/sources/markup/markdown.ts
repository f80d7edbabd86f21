/** Markdown, by way of HTML, since it may hold any. */
import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import definitionLists from 'markdown-it-deflist';
import { LexmineError } from '../../runtime/errors.js';
import { lineCounter } from '../line-breaks.js';
import type { Content } from '../raw.js';
import { readHtml } from './html.js';

const FRONT_MATTER = /^(---|\+\+\+)\n(?=(?:#.*\n)*[\w-]+ ?[:=])([\s\S]*?)\n(?:\1|\.\.\.)(?=\n|$)/;
const TITLE = /^title ?[:=] *["']?(.*?)["']?$/m;

const MAX_NESTING = 100;

const parser = new MarkdownIt({ html: true, maxNesting: MAX_NESTING }).use(definitionLists).use(cjkFriendly);

export function readMarkdown(markdown: string, firstLine?: number): Content {
  const frontMatter = FRONT_MATTER.exec(markdown);
  const body = frontMatter ? markdown.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, '')) : markdown;
  const tokens = parser.parse(body, {});
  // The parser drops what lies deeper.
  if (tokens.some(({ level }) => level >= MAX_NESTING - 1)) {
    throw new LexmineError('LIMIT', `its lists or quotes nest deeper than the limit of ${MAX_NESTING}; flatten them`);
  }
  const { html, starts } = render(tokens);
  const htmlLine = lineCounter(html, 0);
  let [next, shift] = [0, 0];
  const lineAt = (offset: number): number => {
    for (; next < starts.length && starts[next].offset <= offset; next++) {
      shift = starts[next].line - htmlLine(starts[next].offset);
    }
    return (firstLine ?? 0) + shift + htmlLine(offset);
  };
  const { title, blocks } = readHtml(html, { lineAt: firstLine === undefined ? undefined : lineAt, hasAnchors: false });
  return { title: TITLE.exec(frontMatter?.[2] ?? '')?.[1] || title, blocks };
}

/** The HTML, and the line of the Markdown at each offset where a block's text starts. */
function render(tokens: Token[]): { html: string; starts: { offset: number; line: number }[] } {
  const { renderer, options } = parser;
  const starts = [];
  let [html, line] = ['', 0];
  for (const [index, token] of tokens.entries()) {
    // A table's cells have no line of their own, but their row has.
    line = token.map?.[0] ?? line;
    if (token.content) starts.push({ offset: html.length, line });
    html += token.nesting === 0 ? renderer.render([token], options, {}) : renderer.renderToken(tokens, index, options);
  }
  return { html, starts };
}

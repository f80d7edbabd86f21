/** Markdown, by way of HTML, since it may hold any. */
import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import definitionLists from 'markdown-it-deflist';
import footnotes from 'markdown-it-footnote';
import { LexmineError } from '../../runtime/errors.js';
import type { Content } from '../raw.js';
import { type Fragment, readFragments } from './fragments.js';
import dialects, { withoutShortcodes } from './markdown-dialects.js';

const FRONT_MATTER = /^(---|\+\+\+)\n(?=(?:#.*\n)*[\w-]+ ?[:=])([\s\S]*?)\n(?:\1|\.\.\.)(?=\n|$)/;
const TITLE = /^title ?[:=] *["']?(.*?)["']?$/m;

const MAX_NESTING = 100;

const parser = new MarkdownIt({ html: true, maxNesting: MAX_NESTING })
  .use(definitionLists)
  .use(cjkFriendly)
  .use(footnotes)
  .use(dialects)
  // A note stays where it is written, whether or not anything refers to it.
  .disable(['footnote_tail', 'footnote_inline']);

export function readMarkdown(markdown: string, firstLine?: number): Content {
  const frontMatter = FRONT_MATTER.exec(markdown);
  const body = frontMatter ? markdown.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, '')) : markdown;
  const { title, blocks } = readFragments(renderMarkdown(body, firstLine));
  return { title: TITLE.exec(frontMatter?.[2] ?? '')?.[1] || title, blocks };
}

/** The HTML. With `firstLine`, each line of it that has text knows its line of the Markdown. */
export function renderMarkdown(markdown: string, firstLine?: number): Fragment[] {
  const tokens = parser.parse(withoutShortcodes(markdown), {});
  // The parser drops what lies deeper.
  if (tokens.some(({ level }) => level >= MAX_NESTING - 1)) {
    throw new LexmineError('LIMIT', `its lists or quotes nest deeper than the limit of ${MAX_NESTING}; flatten them`);
  }
  const { renderer, options } = parser;
  let line = 0;
  return tokens.flatMap((token, index): Fragment | Fragment[] => {
    // A table's cells have no line of their own, but their row has.
    line = token.map?.[0] ?? line;
    if (token.type.startsWith('footnote_')) return [];
    if (token.nesting !== 0) return { html: renderer.renderToken(tokens, index, options) };
    const html = renderer.render([token], options, {});
    if (firstLine === undefined) return { html };
    return html.split(/(?<=\n)/).map((part, offset) => ({ html: part, place: { line: firstLine + line + offset } }));
  });
}

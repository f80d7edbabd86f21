/** From one document's content to its blocks. Each format's parser is loaded on first use. */
import type { Document } from '../text/document.js';
import { lineCounter } from './line-breaks.js';
import { textBlocks } from './markup/text.js';
import type { Content, Raw } from './raw.js';

export async function parse(raw: Raw): Promise<Document> {
  const { title, blocks } = await contentOf(raw);
  return { source: raw.source, title: raw.title ?? title, blocks };
}

async function contentOf(raw: Raw): Promise<Content> {
  switch (raw.format) {
    case 'html': {
      const { readHtml } = await import('./markup/html.js');
      const lineAt = raw.line === undefined ? undefined : lineCounter(raw.content, raw.line);
      return readHtml(raw.content, { lineAt, hasAnchors: true });
    }
    case 'markdown':
      return (await import('./markup/markdown.js')).readMarkdown(raw.content, raw.line);
    case 'wikitext':
      return (await import('./markup/wikitext.js')).readWikitext(raw.content);
    case 'pdf':
      return (await import('./pdf/read.js')).readPdf(raw.content);
    case 'word':
      return (await import('./markup/word.js')).readWord(raw.content);
    case 'text':
      return { blocks: textBlocks(raw.content, raw.line) };
  }
}

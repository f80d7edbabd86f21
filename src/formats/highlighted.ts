/** A page that shows tagged text with its mentions highlighted. It has no script, and loads nothing. */
import type { TaggedText } from '../tagging/tagged.js';
import type { Items, StreamFormat } from './format.js';

import { escapeMarkup, policyHash } from './markup.js';

const SIGNATURE = '<meta name="generator" content="lexmine tag">';
/** Labels take these in the order in which they first appear. */
const HUES = [45, 175, 330, 215, 105, 275, 15, 195];

/** The label is drawn by the style, so that copying and searching meet only the user's own text. */
const STYLE = `
:root { color-scheme: light dark; }
body {
  width: min(52rem, 100% - 2.5rem); margin: 2rem auto 4rem; overflow-wrap: anywhere;
  background: light-dark(#fcfbf8, #16181c); color: light-dark(#1d2129, #e8e6e1); font: 1rem/1.8 system-ui, sans-serif;
}
article { border-top: 1px solid light-dark(#e4e1d8, #30343c); }
h2, footer { color: light-dark(#5d6470, #a2a8b3); font-size: 0.85rem; font-weight: 400; }
article p { white-space: pre-wrap; }
mark {
  padding: 0.1em 0.3em; border-radius: 0.3em; color: inherit; box-decoration-break: clone;
  background: light-dark(hsl(var(--hue) 85% 83%), hsl(var(--hue) 45% 25%));
}
mark[data-label]::after { content: attr(data-label); margin-left: 0.5em; font-size: 0.65em; font-weight: 700; }
${HUES.map((hue, at) => `.c${at} { --hue: ${hue}; }`).join('\n')}
`;

const head = (): string => `<!doctype html>
<html>
<meta charset="utf-8">
${SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${policyHash(STYLE)}">
<title>Tagged text</title>
<style>${STYLE}</style>
`;

/** Each label's colour and mentions so far. */
type Legend = Map<string, { readonly colour: string; count: number }>;

function article({ text, source, spans }: TaggedText, legend: Legend): string {
  let [html, done] = ['', 0];
  for (const { start, end, label, term } of spans) {
    const entry = legend.get(label) ?? { colour: `c${legend.size % HUES.length}`, count: 0 };
    legend.set(label, entry);
    entry.count++;
    const attributes = `class="${entry.colour}" data-label="${escapeMarkup(label)}" title="${escapeMarkup(term)}"`;
    html += `${escapeMarkup(text.slice(done, start))}<mark ${attributes}>${escapeMarkup(text.slice(start, end))}</mark>`;
    done = end;
  }
  return `<article><h2>${escapeMarkup(source)}</h2><p dir="auto">${html}${escapeMarkup(text.slice(done))}</p></article>\n`;
}

function footer(legend: Legend): string {
  const counts = [...legend].map(([label, { count }]) => `${escapeMarkup(label)}: ${count}`);
  return `<footer>${counts.join(' · ') || 'No term was found.'}</footer>\n</html>\n`;
}

export const HIGHLIGHTED: StreamFormat<Items<TaggedText>> = {
  extensions: ['.html', '.htm'],
  async *write(texts) {
    const legend: Legend = new Map();
    // Held back, so that a run that fails at once prints nothing.
    let opening = head();
    for await (const text of texts) {
      yield opening + article(text, legend);
      opening = '';
    }
    yield opening + footer(legend);
  },
  recognises: (lines) => lines.includes(SIGNATURE),
};

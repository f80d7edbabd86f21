/** Plugins for what MkDocs, Docusaurus, MDX, MyST, Hugo and GitHub add to Markdown. They keep the text, not the look. */
import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';
import { DIRECTIVES, roleHtml } from './sphinx.js';
import { escapeHtml } from './tree.js';

type BlockRule = (state: StateBlock, line: number, end: number, silent: boolean) => boolean;

/** `!!! note "Title"`, its folded form `???`, and the tab `=== "Title"`. */
const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) *[\w-][\w -]*(?:"(.*)")?|===[!+]? +"(.*)") *$/;
/** `:::note Title`, `:::note[Title]`, `::: {.class}`, `/// note | Title`, and what closes them. */
const COLON_FENCE = /^(?::{3,}|\/{3,}(?= \w|$)) *(?:\{[^{}]*\}|[\w.-]+)?[ |[]*(.*?)\]?(?:\{[^{}]*\})?[ :]*$/;
/** The first line of a quotation that is an alert, as in `> [!NOTE] Title`. */
const ALERT = /^\[![\w-]+\][+-]?(?!\()(.*)/;
const DIRECTIVE = /^(`{3,}|~{3,}|:{3,}) *\{([\w:-]+)\}(.*)/;
const OPTION = /^:[\w-]+:(?: |$)/;
/** A MyST label or break, a Kramdown attribute list, a table of contents, an abbreviation or a snippet. */
const SILENT_LINE = /^(?:\([\w:.-]+\)=|\+\+\+|\{:.*\}|\[\[?(?:toc|TOC)\]\]?|\*\[.+\]:.*|--8<--.*) *$/;
const MODULE_LINE = /^(?:import (?:.* from )?['"].*['"];?$|import \{$|export (?:const|let|function|default) )/;

/** The attributes of a JSX tag: quoted, or in braces up to three deep. */
const ATTRIBUTES = String.raw`(?:\s(?:[^<>{}"']|"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)?`;
const COMPONENT = String.raw`<\/?(?:[A-Z]+[a-z][\w.]*${ATTRIBUTES}\/?|[a-z]+(?=[^<>]*\s(?:markdown\b|className=|style=\{))${ATTRIBUTES})>`;
const COMPONENT_LINES = new RegExp(`^(?:${COMPONENT} *)+(?=\\n|$)`);
/** How far a tag or a formula is looked for, which keeps one that never ends from costing more. */
const MAX_SPAN = 2000;

/** Inline syntax by its first character, and its HTML. */
const INLINE: Readonly<Record<string, readonly (readonly [RegExp, (match: string[]) => string])[]>> = {
  '{': [
    [/^\{([\w:+-]+)\}(`+)([^`]+)\2/, ([, role, , body]) => roleHtml(role, body)],
    // Attributes, as in `# Title {#id}`, and a comment of MDX.
    [/^\{(?::? ?[#.][\w-][^{}\n]*|: [^{}\n]*|\/\*[\s\S]*?\*\/)\}/, () => ''],
  ],
  '<': [[new RegExp(`^${COMPONENT}`), () => '']],
  '[': [[/^\[\^[^\s\]]+\]/, () => '']],
  // A price has a space before the next dollar sign, or a digit after it.
  $: [[/^(\$\$?)([^\s$`](?:[^$`\n]*[^\s$`\\])?)\1(?![\w{(])/, ([, , formula]) => escapeHtml(formula)]],
};

/** A span is tried only from the start of a run of backticks, which keeps a long run from costing quadratic time. */
const CODE_SPAN_OR_TAG = /(?<!`)(`+)[^`\n]{1,500}\1|\{\{[<%#][^{}]{0,1000}?\}\}|\{%[^{}]{0,1000}?%\}/g;
const HIGHLIGHT = /^\{\{?[<%]-? *(?:\/|end)?highlight\b/;

/**
 * Takes out the tags of Hugo, Liquid and mdBook, as those do before Markdown is parsed. Lines keep their numbers.
 * A tag on lines of its own becomes a component, and one within a line leaves the words of its `text`.
 */
export function withoutShortcodes(markdown: string): string {
  if (!markdown.includes('{')) return markdown;
  return markdown.replace(CODE_SPAN_OR_TAG, (tag, ticks: string | undefined, at: number) => {
    if (ticks) return tag;
    const breaks = tag.replace(/.+/g, '');
    const text = /\btext="([^"]*)"/.exec(tag)?.[1];
    const [before, after] = [
      markdown.slice(Math.max(at - 40, 0), at),
      markdown.slice(at + tag.length, at + tag.length + 40),
    ];
    if (text !== undefined || !/(?:^|\n) *$/.test(before) || !/^ *(?:\n|$)/.test(after)) return (text ?? '') + breaks;
    return (HIGHLIGHT.test(tag) ? '~~~~~' : '<Shortcode>') + breaks;
  });
}

const textOf = (state: StateBlock, line: number): string =>
  state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);

/** The first line from `from` on that passes a test, or `end`. */
function firstLine(from: number, end: number, passes: (line: number) => boolean): number {
  let line = from;
  while (line < end && !passes(line)) line++;
  return line;
}

function pushText(state: StateBlock, tag: string, text: string | undefined, line: number): void {
  if (!text?.trim()) return;
  state.push('text_open', tag, 1);
  Object.assign(state.push('inline', '', 0), { content: text.trim(), map: [line, line + 1], children: [] });
  state.push('text_close', tag, -1);
}

/** Parses some lines as the content of an element. */
function pushBlocks(state: StateBlock, tag: string, from: number, to: number, indent: number): void {
  const { blkIndent, lineMax, parentType } = state;
  state.push('box_open', tag, 1);
  Object.assign(state, { blkIndent: indent, lineMax: to, parentType: 'root' });
  state.md.block.tokenize(state, from, to);
  Object.assign(state, { blkIndent, lineMax, parentType, line: to });
  state.push('box_close', tag, -1);
}

/** Parses the lines from `from` on that are indented more than `line`, which Markdown would take for code. */
function pushIndented(state: StateBlock, tag: string, line: number, from: number, end: number): void {
  // An admonition's text is indented by four, and code within it by eight.
  let indent = ADMONITION.test(textOf(state, line)) ? state.sCount[line] + 4 : Number.POSITIVE_INFINITY;
  const to = firstLine(from, end, (next) => {
    if (state.isEmpty(next)) return false;
    if (state.sCount[next] <= state.sCount[line]) return true;
    indent = Math.min(indent, state.sCount[next]);
    return false;
  });
  if (Number.isFinite(indent)) pushBlocks(state, tag, from, to, indent);
  else state.line = from;
}

/** A line that opens or closes a box, with the indented lines after it. */
const wrapper: BlockRule = (state, line, end, silent) => {
  const text = textOf(state, line);
  const start = state.bMarks[line] + state.tShift[line];
  const tags = text[0] === '<' ? COMPONENT_LINES.exec(state.src.slice(start, start + MAX_SPAN)) : null;
  const match =
    tags ??
    (text.length < MAX_SPAN &&
      (ADMONITION.exec(text) ?? COLON_FENCE.exec(text) ?? ALERT.exec(text) ?? SILENT_LINE.exec(text)));
  if (!match || silent) return Boolean(match);
  pushText(state, 'p', match[1] ?? match[2], line);
  pushIndented(state, 'div', line, Math.min(line + match[0].split('\n').length, end), end);
  return true;
};

/** MyST's directives. One in backticks that is not known to hold prose is left to be code, as R Markdown's chunks are. */
const directive: BlockRule = (state, line, end, silent) => {
  const [, fence, name, argument] = DIRECTIVE.exec(textOf(state, line)) ?? [];
  const kind = fence && (DIRECTIVES.get(name) ?? (fence[0] === ':' ? 'note' : undefined));
  if (!kind || silent) return Boolean(kind);
  const close = firstLine(line + 1, end, (next) => {
    const text = textOf(state, next).trimEnd();
    return text.startsWith(fence) && text.replaceAll(fence[0], '') === '';
  });
  const from =
    textOf(state, line + 1) === '---'
      ? firstLine(line + 2, close, (next) => textOf(state, next) === '---') + 1
      : firstLine(line + 1, close, (next) => !OPTION.test(textOf(state, next)));
  const hasColons = (): boolean => firstLine(from, close, (next) => textOf(state, next).startsWith(': ')) < close;
  if (kind === 'code') pushCode(state, from, close);
  else if (kind === 'glossary' && !hasColons()) pushGlossary(state, from, close);
  else if (kind !== 'hidden') {
    if (name !== 'figure') pushText(state, 'p', argument, line);
    pushBlocks(state, 'div', from, close, state.sCount[line]);
  }
  state.line = Math.min(close + 1, end);
  return true;
};

function pushCode(state: StateBlock, from: number, to: number): void {
  Object.assign(state.push('code_block', 'code', 0), { content: state.getLines(from, to, 0, true), map: [from, to] });
}

/** Terms with their descriptions indented below them. */
function pushGlossary(state: StateBlock, from: number, to: number): void {
  state.push('dl_open', 'dl', 1);
  for (let line = state.skipEmptyLines(from); line < to; line = state.skipEmptyLines(state.line)) {
    pushText(state, 'dt', textOf(state, line).split(' : ')[0], line);
    pushIndented(state, 'dd', line, line + 1, to);
  }
  state.push('dl_close', 'dl', -1);
}

/** The imports and exports of MDX, and a displayed formula, each up to a blank line. */
const program: BlockRule = (state, line, end, silent) => {
  const text = textOf(state, line);
  const isFormula = text.trimEnd() === '$$';
  if (!isFormula && (state.level > 0 || !MODULE_LINE.test(text))) return false;
  if (silent) return isFormula;
  const last = firstLine(
    line + 1,
    end,
    (next) => state.isEmpty(next) || (isFormula && textOf(state, next).includes('$$')),
  );
  state.line = Math.min(last + 1, end);
  pushCode(state, line, state.line);
  return true;
};

function inline(state: StateInline, silent: boolean): boolean {
  for (const [pattern, htmlOf] of INLINE[state.src[state.pos]] ?? []) {
    const match = pattern.exec(state.src.slice(state.pos, Math.min(state.pos + MAX_SPAN, state.posMax)));
    if (!match) continue;
    if (!silent) state.push('html_inline', '', 0).content = htmlOf(match);
    state.pos += match[0].length;
    return true;
  }
  return false;
}

export default function dialects(markdown: MarkdownIt): void {
  for (const [name, rule] of Object.entries({ directive, wrapper, program })) {
    const unlessCode: BlockRule = (state, line, ...rest) =>
      state.sCount[line] - state.blkIndent < 4 && rule(state, line, ...rest);
    markdown.block.ruler.before('table', name, unlessCode, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
  }
  markdown.inline.ruler.after('text', 'dialects', inline);
}

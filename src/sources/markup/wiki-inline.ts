/** The templates and tags that stand for words of a sentence, which the wikitext parser would drop or set apart. */
import type { MarkKind } from '../../text/document.js';

/** Characters for private use, each of which opens or closes a mark. They pass through the parser unharmed. */
export const MARKS: Readonly<Record<string, MarkKind>> = { '\ue000': 'strong', '\ue001': 'emphasis', '\ue005': 'code' };
export const [BOLD, ITALIC] = Object.keys(MARKS);
const CODE = Object.keys(MARKS)[2];

/** A template's unnamed arguments, and those with names. */
type Words = (unnamed: string[], named: ReadonlyMap<string, string>) => string | undefined;

const first: Words = ([word]) => word;
const last: Words = (unnamed) => unnamed.at(-1);
const within =
  (mark: string): Words =>
  ([word]) =>
    mark + word + mark;

const WORD_TEMPLATES: readonly (readonly [RegExp, Words])[] = [
  [
    /^(?:仮リンク|link-[a-z]+|le|lj|ilh|読み仮名.*|ruby|ルビ|lang-[a-z]+-short|[a-z]{2}icon-?|en|jis2004フォント)$/,
    first,
  ],
  [/^(?:math|mvar|tmath|sup|sub|sc|smallcaps|iast|vr|nowrap|nobr|chem2|proper name|taxon)$/, first],
  [/^(?:tsl|translink)$/, (unnamed) => unnamed[2] ?? unnamed.at(-1)],
  [/^(?:transliteration|transl|translit|tlit|wikt-lang|script|lang)$/, last],
  [/^langx$/, (unnamed, named) => named.get('text') ?? unnamed[1]],
  [/^zh$/, ([word], named) => named.get('c') ?? named.get('s') ?? named.get('t') ?? word],
  [/^(?:chem|linktext)$/, (unnamed) => unnamed.join('')],
  [/^key ?press$/, (unnamed) => unnamed.join('+')],
  [/^(?:code|mono|kbd|samp)$/, within(CODE)],
  [/^(?:em|var)$/, within(ITALIC)],
  [/^(?:strong|dfn)$/, within(BOLD)],
];

/** One with no other inside it. */
const TEMPLATE = /\{\{([^{}|]{1,20})\|([^{}]*)\}\}/g;
const MAX_TEMPLATE_DEPTH = 3;

const LITERAL =
  /<(code|tt|kbd|samp|nowiki|math|chem|ce|(?:syntaxhighlight|source)(?=[^<>]*\binline\b))\b[^<>]*(?<!\/)>(.{0,500}?)<\/\1>/gi;
const INLINE_TAG = /<\/?(?:span|abbr|bdi|cite|ins|mark|q|u|small|big)\b[^<>]*>/gi;

/** As entities, the signs within code are not taken for wikitext. */
const inert = (text: string): string =>
  text.replace(/[{}[\]()|'<>*=~_-]|#(?!\w+;)/g, (sign) => `&#${sign.charCodeAt(0)};`);

function wordsOfTag(_: string, name: string, content: string): string {
  const isCode = !/^(?:nowiki|math|chem|ce)$/i.test(name);
  // A long formula is displayed apart, and its TeX is no prose.
  if (!isCode && /^math$/i.test(name) && /\\.*\\/.test(content)) return '';
  // Within `<code>`, links, templates and quotes still count.
  const hasMarkup =
    /^(?:code|tt|kbd|samp)$/i.test(name) && /\[\[|\{\{|''/.test(content) && !content.includes('<nowiki>');
  const text = hasMarkup ? content : inert(content.replace(/<\/?(?:nowiki|var|i|b)>/g, ''));
  return isCode ? CODE + text + CODE : text;
}

function wordsOfTemplate(template: string, name: string, list: string): string {
  const words = WORD_TEMPLATES.find(([names]) => names.test(name.trim().toLowerCase()))?.[1];
  if (!words) return template;
  const [unnamed, named] = [[] as string[], new Map<string, string>()];
  for (const argument of list.split(/\|(?![^[]*\]\])/)) {
    const [, key, value] = /^\s*([\w-]+)\s*=(.*)$/s.exec(argument) ?? [];
    if (key === undefined) unnamed.push(argument);
    else if (/^[1-9]$/.test(key)) unnamed[Number(key) - 1] = value;
    else named.set(key, value);
  }
  return named.get('label') || (words(unnamed.length > 0 ? unnamed : [''], named) ?? '');
}

export const withInlineTags = (wikitext: string): string =>
  wikitext.replace(LITERAL, wordsOfTag).replace(INLINE_TAG, '');

export function withInlineTemplates(wikitext: string): string {
  let text = wikitext.replaceAll('{{=}}', '&#61;');
  for (let depth = 0; depth < MAX_TEMPLATE_DEPTH; depth++) text = text.replace(TEMPLATE, wordsOfTemplate);
  return text;
}

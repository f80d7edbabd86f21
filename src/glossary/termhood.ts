/** Whether a phrase is a term of a field, or just words that some sentence said something about. */

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Nouns that any text on any subject uses to talk about something else. */
const GENERIC = words(`advantage alternative answer approach argument aspect assumption benefit case cause change choice
  concern consequence default detail difference difficulty disadvantage downside drawback effect example exception fact
  following goal idea implication intent intention issue item kind latter former limitation list matter meaning need
  note number objective one order outcome part people place point possibility problem purpose question rationale reason
  remainder rest result situation solution sort step stuff thing time today trick use usage way work workaround
  chapter section document article page paper book manual figure table-of-contents author reader name value term word
  output input content text information option parameter feature method technique rule limit size length format
  behavior behaviour program application system user code data file line entry element type form version key`);

/** Words that pick an instance out, where a term would name a kind. */
const PICKS_OUT = words(`first second third fourth fifth sixth seventh last next previous preceding following above
  other another same only such each every some any all both many most more few several various certain no one two three
  this that these those its their our your his her my corresponding resulting remaining additional further former latter
  best better good great easiest simplest usual typical possible actual overall entire whole given particular
  important biggest largest below`);

/** Words that make a phrase a clause, a pointer or a description. */
const NOT_IN_A_TERM =
  words(`see please where when which who whose what how why if that than then there here is are was were be
  been has have had does do can may must should will would not also it they we you this these those using within`);
const LINKS = words('a an the and or of for in on to with from by as at about between');

const GENERIC_CJK =
  words(`これ それ あれ ここ こと もの 場合 方法 結果 理由 目的 問題 例 以下 上記 次 内容 名前 部分 最初 最後 本書 本章 注意
  这 那 它 结果 原因 问题 例子 内容 名称 部分 本文 本书 本章 情况 优点 缺点`);
const CJK = /[ぁ-ヺ\u3400-\u9fff]/;
const MAX_WORDS = 6;
const MAX_CJK_LENGTH = 24;

/** Whether a word is one that any text uses, whatever its subject. */
export const isGeneric = (word: string): boolean => GENERIC.has(word) || GENERIC.has(word.replace(/s$/, ''));

function cjkTermhood(term: string): number {
  if (term.length > MAX_CJK_LENGTH || /[、。，：]|^[こそあ]の|^[这這那该該此]|[ぁ-ゖ]{2}$|[をはがへ]/.test(term))
    return 0;
  if (GENERIC_CJK.has(term)) return 0;
  return /[のと的和]/.test(term) || term.length === 1 ? 0.5 : 1;
}

/** From 0, for what cannot be a term, to 1, for a phrase with nothing against it. */
export function termhood(term: string): number {
  if (!/\p{L}/u.test(term) || /[;=<>{}[\]"“”]|, |: |\d{5}-\d/.test(term) || term.includes('(') !== term.includes(')'))
    return 0;
  if (CJK.test(term)) return cjkTermhood(term);
  // Capitals make keywords and abbreviations of common words: `NOT NULL`, `IT`.
  const parts = term.split(' ').map((word) => (/^[A-Z]{2,}$/.test(word) || word === 'A' ? word : word.toLowerCase()));
  const [first, last] = [parts[0], parts[parts.length - 1]];
  if (term.length < 2 || parts.length > MAX_WORDS || parts.some((word) => NOT_IN_A_TERM.has(word))) return 0;
  if (LINKS.has(first) || LINKS.has(last) || (parts.length === 1 && PICKS_OUT.has(first))) return 0;
  const doubts = [
    PICKS_OUT.has(first) && 0.2,
    parts.every(isGeneric) && (parts.length === 1 ? 0.15 : 0.7),
    // Variables and placeholders: `P2`, `argument S`, `DD`.
    /(?:^| )(?:[A-Z]\d?|([A-Z])\1+)$/.test(term) && 0.3,
    parts.length > 1 && isGeneric(first) && LINKS.has(parts[1]) && 0.3,
    parts.some((word) => LINKS.has(word)) && 0.6,
    // A program's variables: `nRow`.
    /^[a-z][A-Z][a-z]+$/.test(term) && 0.7,
    // One release of something: `version 3.40`.
    / \d+\.\d/.test(term) && 0.3,
    parts.length > 3 && 0.8,
    /^[-\d]|['’]s /.test(term) && 0.7,
  ];
  return doubts.reduce((product: number, doubt) => product * (doubt || 1), 1);
}

/** Whether a hypernym says anything of what a term is. */
export function isKind(hypernym: string): boolean {
  return (
    termhood(hypernym) > 0 &&
    !/^(?:kind|sort|type|form|set|one|thing|way|part|name|term|word|example|number|list|case|use)s?$/i.test(hypernym)
  );
}

/** Tells a glossary's headwords and glosses from the many other things that are laid out like them. */

const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

/** Labels of notices, forms and reference pages. */
const LABEL = new RegExp(
  `^${oneOf(`note nb n\\.b\\. notice tip hint warning caution danger important attention remark reminder caveat example
  e\\.g\\. i\\.e\\. for_example see see_also todo fixme update edit p\\.?s\\.? author editor maintainer contributor date time
  title subject from to cc re by name e-?mail phone tel fax address contact website homepage url link source credit photo
  image caption copyright licen[cs]e version release status default type return return_value returns raises throws
  parameter argument option usage syntax synopsis description summary abstract overview introduction background
  conclusion objective purpose goal aim method result discussion keyword tag category question answer q a problem solution
  workaround fix bug cause reason rationale explanation proof exercise input output requirement prerequisite pro con
  advantage disadvantage benefit drawback limitation exception added changed fixed removed deprecated security new since
  before after first second third next then finally last yes no true false none other otherwise error reference
  definition term meaning location price cost duration deadline ingredient direction instruction comment detail
  disclaimer acknowledge?ment action recommendation suggestion translation bottom_line tl;dr`)}s?$`,
  'i',
);
const CJK_LABEL = new RegExp(
  `^${oneOf(`注 注意 注意事項 注記 注释 註 備考 备注 備註 補足 警告 重要 ヒント メモ 提示 例 例えば 例如 示例 使用例 参考 参照 参见 著者 作者
  日付 日時 日期 时间 時間 場所 地点 住所 地址 電話 电话 件名 标题 名前 名称 姓名 出典 来源 來源 概要 摘要 目的 方法 結果 结果 結論 结论 質問 回答
  問 问 答 問題 问题 原因 理由 対策 解決策 引数 参数 戻り値 返回值 説明 说明 說明 用語 术语 定義 定义 意味 追加 修正 変更 新增 修复 入力 出力 输入
  输出 利点 欠点 优点 缺点 バージョン 版本 构文 構文 语法 用法 工具 选项 選項 ツール オプション 命令 コマンド 文件 ファイル 其他 其它 その他 特例 例外 前提 条件 背景 目标 目標 建议 建議 技巧 总结 總結 まとめ`)}\\s?\\d*$`,
);
const NUMBERED =
  /^(?:(?:step|phase|stage|part|chapter|section|appendix|figure|chart|diagram|fig\.|table|listing|example|exercise|case|option|rule|note|item|day|week|lesson|question|version|release|theorem|lemma|definition|[qav])\s?(?:\d|[A-Z]$|[IVX]+$|one$|two$|three$)|(?:手順|ステップ|步骤|步驟|図|图|表|第)\s?[\d０-９一二三四五六七八九十])/i;
/** Words that make a phrase a clause, an order or a pointer to something else. */
const NOT_IN_A_NAME = new RegExp(
  `(?:^| )${oneOf(`[Ii]t [Ii]ts [Tt]his [Tt]hese [Tt]h?ose [Tt]hat [Tt]hey [Tt]heir [Hh]e [Ss]he [Ww]e [Oo]ur [Yy]our? [Mm]y
  [Ww]hat [Ww]hy [Hh]ow [Ww]he(?:n|re) [Ww]hich [Ww]ho [Ii]f [Tt]?[Hh]ere is are was were be been has have had do does did
  can will must should may not following follows below above includes? said says`)}(?= |$)|^I |(?:^\\S+|ing) (?:the|an?|all) `,
);
const PREPOSITION_FIRST = /^(?:for|in|on|at|to|with|from|by|as|and|but|or|using|see|about) /i;
/** Options, calls, paths, addresses, citations, dates and identifiers. */
const CODE =
  /^[^\p{L}\d.]|^[\d\s.,:/-]+(?:$| )|[=<>{}[\]|\\$@*_?!？！。、，;:："“”]|\w\(|\/.*\/|\d\.\d|\b\d{4}|, |^[a-z]{2,}[A-Z][a-z]|\bet al\b/u;
/** Manuals of systems explain directories as they do terms. */
const DIRECTORY = /^(?:\/[a-z]+){1,3}$/;
const COMMAND_OR_FILE = / -|[()]|^[a-z][\w-]*\.[a-z]{1,4}$|^[a-z]+-[a-z]+ [a-z]+-[a-z]|^[CM]-[a-z]\b/;
const CJK = /[ぁ-ヺ\u3400-\u9fff]/;
/** Particles, verb endings, pronouns and adverbs, none of which a name holds. */
const CJK_CLAUSE =
  /[をはがへ]|(?:ます|です|する|した|ない|場合|とき|[にでてとばらも]|[吗嗎呢了的])$|^(?:[こそあ][のれ]|[这這那该該此它我你您请請让讓])|如下|以下|如何|什[么麼]|是|[我你它他][们們]|可以|需要|[应應][该該]|必[须須]|看看|^(?:如果|[对對][于於]|[关關][于於]|[为為]了)/;
/** Words that tie a sentence to the one before it. */
const CJK_CONNECTIVE = new RegExp(
  `^${oneOf(`相反 反之 首先 其次 然[后後] 最[后後] 另外 此外 因此 所以 但是 不[过過] 然而 [总總]之 同[样樣] 例如 比如 [换換]句[话話][说說] [简簡][单單][来來][说說]
  [简簡]而言之 [实實][际際]上 事[实實]上 つまり ただし しかし また なお まず たとえば すなわち 一方`)}(?:$|[，、]|(?<=首先|然[后後]|但是|因此|所以))`,
);

const MAX_WORDS = 6;
const MAX_LENGTH = 60;
const MAX_CJK_LENGTH = 24;

/** Whether a phrase names a concept. In a glossary, `Source` and `Argument` are terms like any other. */
export function isHeadword(text: string, inGlossary: boolean): boolean {
  if (text.length > MAX_LENGTH || CODE.test(text.replace(DIRECTORY, 'a')) || NUMBERED.test(text)) return false;
  if (inGlossary ? /^(?:notes?|examples?|see(?: also)?|term|注|例)$/i.test(text) : isLabel(text)) return false;
  if (!inGlossary && COMMAND_OR_FILE.test(text)) return false;
  if (CJK.test(text)) return text.length <= MAX_CJK_LENGTH && !CJK_CLAUSE.test(text) && !CJK_CONNECTIVE.test(text);
  if (text.length < 2 || text.split(' ').length > MAX_WORDS || NOT_IN_A_NAME.test(text)) return false;
  return inGlossary || !PREPOSITION_FIRST.test(text);
}

function isLabel(text: string): boolean {
  return LABEL.test(text) || CJK_LABEL.test(text) || / (?:note|tip|example|warning)s?$/i.test(text);
}

const ARTICLE = /^(?:an?|the|any|one|someone|something|anything) /i;
/** How orders, conditions, change logs and the descriptions of parameters start. */
const NOT_A_NOUN = new RegExp(
  `^${oneOf(`i you your we our it its they he she this these that those there here if when whether while unless because
  although since as so but and or for in on at to with by from after before once now then also only not no yes please
  see do don't what why where who which is are was can will must should may same like just always never
  (?:add|fix|remove|update|change|improve|enable|disable|return|create|delete|print|show|display|allow|provide|include)(?:s|e?d|es)?
  (?:get|make|run|call|click|select|choose|install|open|close|enter|check|ensure|avoid|keep|let|tell|give|take|try)s?
  (?:write|read|send|start|stop|cause|contain|require|support|indicate|control|configure|generate|prevent|learn)s?
  specif(?:y|ies) uses? sets set(?!_of) lists list(?!_of) defaults? optional required true false go put`)}\\b(?!-)`,
  'i',
);
const AUXILIARY =
  /^(?:is|are|was|were|has|have|had|will|would|must|shall|should|can|cannot|could|may|might|does|did|needs?)(?:n['’]t)?$/;
const SUBORDINATOR =
  /^(?:that|which|who|whom|whose|where|when|what|how|if|whether|as|because|while|whereby|and|but|it|you|they|we|before|after|until)$|[,;:(]/;
const PREPOSITION = /^(?:of|for|in|on|at|to|with|from|by|about|between|within)$/;
const CJK_ORDER = /ください|下さい|ましょう|しました|^[请請]|^(?:修复|修復|新增|添加)了?|[吗嗎呢か][。？?]?$/;
const CJK_NOUN_END =
  /(?:こと|もの|[\p{Script=Han}\p{Script=Katakana}ー)）])(?:です|である|だ|を(?:指|い|言|意味).{1,4})?[。．]?$/u;

/** A subject of its own, or a predicate that judges and names no kind. */
const JAPANESE_REMARK =
  /^[^、。「(（]{1,20}[^でにと]は|(?:必要|可能|重要|簡単|便利|有効|無効|同様|十分|不要)(?:です|である|だ)[。．]?$/;
/** A first clause that names a kind, gives a purpose or ends in a modified noun. */
const CHINESE_PHRASE = /^(?:是|指|即|表示|一[种種个個组組套类類款]|用[于於来來]|[负負][责責])|的[^的了是在有]{1,14}$/;
/** A first clause that addresses the reader, points elsewhere, or has a subject and a verb of its own. */
const CHINESE_REMARK =
  /[我你您]|^(?:[这這那该該此它其]|如果|[当當]|[虽雖]然|由[于於]|因[为為]|[为為]了|[对對][于於])|^[^的]+(?:是|[会會]|[将將]|了|必[须須]|[应應][该該])/;

/** Whether Japanese or Chinese text is a noun phrase, with or without a copula. */
function isCjkPhrase(text: string): boolean {
  if (CJK_CONNECTIVE.test(text)) return false;
  if (/[ぁ-ゖ]/.test(text)) return CJK_NOUN_END.test(text) && !JAPANESE_REMARK.test(text);
  const [clause] = text.replace(/[(（][^()（）]*[)）]/g, '').split(/[，,；;。：]/, 1);
  return CHINESE_PHRASE.test(clause) && !CHINESE_REMARK.test(clause);
}

/** Whether a sentence's main verb comes before anything that could start a subordinate clause. */
function isClause(words: readonly string[]): boolean {
  for (const [index, word] of words.entries()) {
    if (index > 0 && AUXILIARY.test(word)) return true;
    if (index > 0 && SUBORDINATOR.test(word)) return false;
    if (index === 0 || !/^(?:an?|the)$/.test(word) || PREPOSITION.test(words[index - 1])) continue;
    // "the routine returns a value" has its verb, but "the time a request is queued" only leaves out its "that".
    return index > 2 && /[a-hj-rtv-z]s$/.test(words[index - 1]) && !PREPOSITION.test(words[index - 2]);
  }
  return false;
}

/**
 * How a text reads as a gloss: a `phrase` that says what something is, `prose` that only a glossary would make a
 * definition, or `none`.
 */
export function glossShape(text: string): 'phrase' | 'prose' | 'none' {
  if (/[?？]$|^(?:see|cf\.?) |^\S*:\/\/|\.{4}|(?:\. ){4}/i.test(text)) return 'none';
  if (CJK.test(text)) {
    if ((text.match(/\p{L}/gu)?.length ?? 0) < 6 || CJK_ORDER.test(text)) return 'none';
    return isCjkPhrase(text) ? 'phrase' : 'prose';
  }
  const words = text.split(' ');
  const small = words.filter((word) => /^\p{Ll}[\p{Ll}-]*[,.;]?$/u.test(word));
  if (words.length < 3 || small.length < Math.max(2, words.length / 3)) return 'none';
  if (!/^["“(]?\p{L}/u.test(text) || NOT_A_NOUN.test(text) || isClause(words) || text.endsWith(':')) return 'prose';
  return ARTICLE.test(text) || !startsWithVerb(words) ? 'phrase' : 'prose';
}

/** "Rotate the logs", "Compares strings" and "Called when", but not "Cells that" or "Stored energy". */
function startsWithVerb([first, second]: readonly string[]): boolean {
  const isLink = PREPOSITION.test(second) || SUBORDINATOR.test(second);
  if (/[^e]ed$/.test(first)) return isLink || second === 'during';
  if (/[a-hj-rtv-z]s$/.test(first))
    return !isLink && !/(?:ed|ing|ly)$|^(?:or|made|held|found|sent|kept|paid|built)$/.test(second);
  return /^(?:the|an?|all|your|you|it)$/.test(second);
}

/** Whether English text has no main verb, as far as its words show: a stricter test than `glossShape`. */
export function isFragment(text: string): boolean {
  const words = text.replace(/ ?\([^()]*\)/g, '').split(' ');
  const clause = words.findIndex((word) => /^(?:that|which|who|whose|where|when)$|[;:]$/.test(word));
  const main = clause < 0 ? words : words.slice(0, clause + 1);
  const isVerb = (word: string, at: number): boolean => {
    const [before, after] = [main[at - 1], main[at + 1] ?? 'of'];
    if (AUXILIARY.test(word)) return true;
    if (at === 0 || PREPOSITION.test(before) || /^(?:an?|the|all|and|or|as)$|,$|(?:ing|ly)$/i.test(before))
      return false;
    // A verb shows in the object that follows it, or in its -s where no noun phrase can end.
    if (/^(?:an?|the|its|their|you|it)$/.test(word)) return true;
    return /^[a-z]+[a-hj-rtv-z]s$/.test(word) && !/^(?:of|for|and|or|in|that|which|[a-z]+ed)$/.test(after);
  };
  return !CJK.test(text) && !main.some(isVerb) && !/\b(?:must|should|shall|consists|see)\b/.test(text);
}

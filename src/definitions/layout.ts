/**
 * Finds the pairs that a document lays out: a head, which may be a term, and its gloss, the text that explains it.
 * Whether a pair is a definition is decided later.
 */
import type { Block, Document } from '../text/document.js';
import { sentencesOf } from '../text/tokens.js';

/** A description list, a table's row, "Term: text" on one line, or a heading with its subtitle or first sentence. */
export type Layout = 'description' | 'table' | 'label' | 'section';

/** Something laid out as a term and its gloss. */
export interface Pair {
  readonly layout: Layout;
  /** The term's block and the gloss's, which may be one. */
  readonly blocks: readonly [number, number];
  readonly head: string;
  readonly separator: string;
  /** The first sentence of the gloss. */
  readonly gloss: string;
  /** Shared by the pairs of one list, which are judged together. */
  readonly list: string;
  readonly inGlossary: boolean;
}

const MAX_GLOSS_LENGTH = 600;
export const MAX_HEAD_LENGTH = 90;

export const CJK = /[ぁ-ヺ\u3400-\u9fff]/;
const GLOSSARY_TITLE =
  /\b(?:glossary|terminology|(?:key|defined|following|of) terms|abbreviations|acronyms)\b|(?:^|[\d.:] |(?:and|following|key|basic|some|these|[IVX]) )(?:definitions\b|vocabulary:?$)|^terms$/i;
/** A word such as 定义 or 术语 counts only as the title's subject: 自定义 is "custom", and "术语 缓存" heads a note on one term. */
const CJK_GLOSSARY_TITLE =
  /(?:用語|略語|[术術][语語]|[词詞][汇彙]|名[词詞])(?:[のと和与與及]?(?:定[義义]|解[説释釋]|[説说說]明|一覧|集|表))?[)）:：]?$|(?:^|[\s\d.、(（条章])定[義义][)）:：]?$|(?:以下|次|下列|如下)[の的]?(?:用語|[术術][语語])|(?:用語|[术術][语語])[の的]?(?:定[義义]|意味|含[义義])/;
const GLOSSARY_PAGE = /glossary|用語集|[术術][语語]表/i;
const GLOSSARY_FILE = /(?:^|[/\\])(?:glossary|terminology)(?:[/\\]index)?\.\w+$/i;
const OTHER_TITLE =
  /\b(?:parameters?|arguments?|options?|flags|returns|change ?log|changes|release (?:notes|history)|what's new|contents|faq|frequently asked|references|bibliography|further reading|see also|steps|authors|credits|contributors)\b|引数|パラメー?タ|オプション|変更履歴|目次|参考文献|手順|[参參][数數]|[选選][项項]|更新日志|目录|步[骤驟]/i;
const TERM_HEADER = /^(?:terms?|words?|concepts?|abbreviations?|acronyms?|用語|略語|[术術][语語]|名[词詞]|概念)$/i;
const GLOSS_HEADER =
  /^(?:definitions?|meanings?|descriptions?|explanations?|意味|定義|説明|定义|含[义義]|[说說]明|解[释釋])$/i;
const NAME_HEADER = /^(?:name|type|item|component|role|名前|名称|項目)$/i;
const SEPARATOR = /: |\s?：\s?| (?:[—–-]|--) |\s?(?:—+|―+|…+)\s?/;

const isGlossaryTitle = (text: string): boolean =>
  text.length <= MAX_HEAD_LENGTH && (GLOSSARY_TITLE.test(text) || CJK_GLOSSARY_TITLE.test(text));

/** The first sentence of a block's text, cut short if it is very long. */
function firstSentence(whole: string): string {
  const text = whole.slice(0, MAX_GLOSS_LENGTH);
  const [offsets = [0]] = sentencesOf(text);
  const end = offsets[offsets.length - 1];
  return end < text.length || text === whole ? text.slice(0, end) : text.replace(/ \S*$/, '');
}

const isMarked = ({ marks }: Block, kind: string, start: number, end: number): boolean =>
  marks?.some((mark) => mark.kind === kind && mark.start <= start && mark.end >= end) ?? false;

/** Where the head of "Term: text", "Term — text" or a glossary's "**Term** text" ends and its gloss starts. */
function splitLabel({ text, marks }: Block, inGlossary: boolean): [number, number] | undefined {
  const separator = SEPARATOR.exec(text.slice(0, MAX_HEAD_LENGTH));
  const bold =
    inGlossary && marks?.find(({ kind, start }) => start === 0 && (kind === 'strong' || kind === 'definition'));
  if (bold && /^ (?![(（:—–-]|(?:is|are|means|shall|refers|has)\b)/.test(text.slice(bold.end)))
    return [bold.end, bold.end + 1];
  return separator ? [separator.index, separator.index + separator[0].length] : undefined;
}

/** The rows of a table whose header, at `at`, names terms and their meanings. */
function* tableRows(blocks: readonly Block[], at: number, inGlossary: boolean): Generator<Pair> {
  const isCell = (index: number): boolean => blocks[index]?.kind === 'cell';
  if (!isCell(at + 1) || !GLOSS_HEADER.test(blocks[at + 1].text)) return;
  const announced = inGlossary || TERM_HEADER.test(blocks[at].text);
  if (!announced && !NAME_HEADER.test(blocks[at].text)) return;
  // A header's cells may belong to no column's group; then the first row shows which the columns are.
  const isHeader = (index: number): boolean => isCell(index) && blocks[index].group === undefined;
  if (isHeader(at) && isHeader(at - 1)) return;
  let first = at;
  while (isHeader(first)) first++;
  for (let row = Math.max(first, at + 2); isCell(row) && isCell(row + 1); row++) {
    if (GLOSS_HEADER.test(blocks[row + 1].text)) return;
    if (blocks[row].group !== blocks[first].group || blocks[row + 1].group !== blocks[first + 1].group) continue;
    yield { ...pairOf(blocks, row, row + 1), layout: 'table', list: `table ${at}`, inGlossary: announced };
  }
}

function pairOf(blocks: readonly Block[], head: number, gloss: number): Omit<Pair, 'layout' | 'list' | 'inGlossary'> {
  const text = firstSentence(blocks[gloss].text);
  return {
    blocks: [head, gloss],
    head: blocks[head].text.replace(/\s?[:：¶]$/, ''),
    separator: CJK.test(text) ? '：' : ': ',
    gloss: text,
  };
}

/** "/etc: host-specific configuration" as a heading, or else a heading and the paragraph below it. */
function sectionPair(blocks: readonly Block[], at: number, inGlossary: boolean): Pair | undefined {
  const { text, group } = blocks[at];
  const subtitle = / ?: | [—–-] /.exec(text);
  if (subtitle) {
    const [head, gloss] = [text.slice(0, subtitle.index), text.slice(subtitle.index + subtitle[0].length)];
    return {
      layout: 'section',
      blocks: [at, at],
      head,
      separator: subtitle[0],
      gloss,
      list: `titles ${group}`,
      inGlossary: false,
    };
  }
  if (blocks[at + 1]?.kind !== 'paragraph' || splitLabel(blocks[at + 1], inGlossary)) return undefined;
  return { ...pairOf(blocks, at, at + 1), layout: 'section', list: `sections ${group}`, inGlossary };
}

/** Every head and gloss outside the sections that are known to list something else, in reading order. */
export function* pairsOf({ blocks, source, title = '' }: Document): Generator<Pair> {
  // A title that is also a heading governs only that heading's section.
  const isTitled = GLOSSARY_PAGE.test(title) && !blocks.some(({ text }) => text === title);
  const wholeGlossary = isTitled || GLOSSARY_FILE.test(source);
  let [inGlossary, excluded, section] = [wholeGlossary, false, 0];
  /** The groups of a glossary's heading and of those before it: any other heading is one of its entries. */
  const outerHeadings = new Set<number | undefined>();
  for (const [at, block] of blocks.entries()) {
    const { kind, text } = block;
    // A glossary that a mere caption opens ends at the next heading.
    const hasEntries = inGlossary && (wholeGlossary || blocks[section].kind === 'heading');
    const isEntry = kind === 'heading' && hasEntries && !outerHeadings.has(block.group) && !isGlossaryTitle(text);
    const titled = kind === 'heading' && text.length <= MAX_HEAD_LENGTH && sectionPair(blocks, at, isEntry);
    if (titled) yield titled;
    if (isEntry) continue;
    if (kind === 'heading' || (kind === 'paragraph' && isCaption(text))) {
      const announces = isGlossaryTitle(text.slice(-MAX_HEAD_LENGTH));
      if (kind === 'heading') outerHeadings.add(block.group);
      inGlossary = announces || wholeGlossary || (inGlossary && kind !== 'heading');
      excluded = !announces && OTHER_TITLE.test(text);
      section = at;
    } else if (excluded) continue;
    else if (kind === 'cell') yield* tableRows(blocks, at, inGlossary);
    else if (kind === 'term') {
      let last = at;
      while (last < at + 4 && blocks[last + 1]?.kind === 'term') last++;
      const description: Block | undefined = blocks[last + 1];
      if (description?.kind !== 'description' || isMarked(description, 'link', 0, description.text.length)) continue;
      yield { ...pairOf(blocks, at, last + 1), layout: 'description', list: `terms ${block.group}`, inGlossary };
    } else if (kind === 'item' || kind === 'paragraph') {
      const split = splitLabel(block, inGlossary);
      if (!split || isMarked(block, 'link', 0, text.length)) continue;
      if (!inGlossary && isMarked(block, 'code', 0, split[0])) continue;
      yield {
        layout: 'label',
        blocks: [at, at],
        head: text.slice(0, split[0]),
        separator: text.slice(...split),
        gloss: firstSentence(text.slice(split[1])),
        list: kind === 'item' ? `items ${block.group}` : `${section}`,
        inGlossary,
      };
    }
  }
}

/** A line that introduces what follows, as headings do in plain text. */
function isCaption(text: string): boolean {
  if (/[:：]$/.test(text)) return text.search(SEPARATOR) < 0 || text.search(SEPARATOR) === text.length - 1;
  return text.length <= 24 && !/[:：.。—–]/.test(text) && (isGlossaryTitle(text) || OTHER_TITLE.test(text));
}

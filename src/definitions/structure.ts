/** Definitions that a document's layout states: description lists, labelled lines and tables of terms. */
import { classAt, SPACE } from '../text/characters.js';
import { type Block, type Document, locate, type Span } from '../text/document.js';
import { tokenEnd } from '../text/scanner.js';
import { SentenceSplitter } from '../text/sentences.js';
import { abbreviates, aliasOf } from './abbreviations.js';
import type { Definition } from './definition.js';
import { glossShape, isHeadword } from './headwords.js';

/** A definition that layout states, and the blocks that it was read from. */
export interface StructuralDefinition {
  /** The block that holds the term. */
  readonly blockNumber: number;
  /** The blocks whose first sentence this accounts for. */
  readonly covers: number[];
  /** Its `sentence` joins term and gloss where they stand in two blocks. */
  readonly definition: Omit<Definition, 'language'>;
}

type Layout = 'description' | 'table' | 'label';

/** Fixed estimates, not learned. `glossary` is any layout under a heading or header that announces definitions. */
const SCORES: Readonly<Record<Layout | 'glossary', number>> = {
  glossary: 0.95,
  description: 0.85,
  label: 0.75,
  table: 0.7,
};

/** Something laid out as a term and its gloss. */
interface Pair {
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
const MAX_HEAD_LENGTH = 90;
/** A label that comes back more often in a document is a speaker or a form's field. */
const MAX_REPEATS = 2;

const GLOSSARY_TITLE =
  /\b(?:glossary|definitions|terminology|vocabulary|(?:key|defined|following|of) terms|abbreviations|acronyms)\b|^terms$|用語|定義|[术術][语語]|定义|[词詞][汇彙]表|名[词詞]解[释釋]/i;
const OTHER_TITLE =
  /\b(?:parameters?|arguments?|options?|flags|returns|change ?log|changes|release (?:notes|history)|what's new|contents|faq|frequently asked|references|bibliography|further reading|see also|steps|authors|credits|contributors)\b|引数|パラメー?タ|オプション|変更履歴|目次|参考文献|手順|[参參][数數]|[选選][项項]|更新日志|目录|步[骤驟]/i;
const TERM_HEADER = /^(?:terms?|words?|concepts?|abbreviations?|acronyms?|用語|略語|[术術][语語]|名[词詞]|概念)$/i;
const GLOSS_HEADER =
  /^(?:definitions?|meanings?|descriptions?|explanations?|意味|定義|説明|定义|含[义義]|[说說]明|解[释釋])$/i;
const NAME_HEADER = /^(?:name|type|item|component|role|名前|名称|項目)$/i;
const SEPARATOR = /: |\s?：\s?| (?:[—–-]|--) |\s?(?:—+|―+|…+)\s?/;
const NUMBERING = /^(?:[•・*-]\s?|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z])[.)] |\d{1,3}(?:\.\d{1,3})+ )/;
/** A head's term: no numbering, article, quotes, bracketed remark or closing mark. */
const HEAD = /^((?:(?:An?|The|an?|the) (?=\S\S))?["“「『【]?)(.+?)["”」』】]?(?:\s?[(（][^()（）]+[)）])?\s?[:：.¶]?$/;
const COPULA =
  /^["”」]?(?:\s?[(（][^()（）]+[)）])?(?: (?:is defined as|is|are|means|refers? to) (?=an? |the |any )| means |\s?(?:とは|是指|是)[、，]?)/;
const FILLER =
  /^(?:(?:(?:This|It) is|These are) (?=an? |the )|(?:This (?:term )?)?(?:[Mm]eans|[Rr]efers to) |\((?:n|v|adj|noun|verb)\.?\) )/;

const spanAt = (text: string, start: number, length: number): Span => ({
  text: text.slice(start, start + length),
  start,
  end: start + length,
});

function firstSentence(whole: string): string {
  const text = whole.slice(0, MAX_GLOSS_LENGTH);
  const splitter = new SentenceSplitter(text);
  for (let at = 0; at < text.length; ) {
    const end = classAt(text, at) === SPACE ? at + 1 : tokenEnd(text, at);
    if (classAt(text, at) !== SPACE && splitter.endsAt(at, end)) return text.slice(0, end);
    at = end;
  }
  return text === whole ? text : text.replace(/ \S*$/, '');
}

const isMarked = ({ marks }: Block, kind: string, start: number, end: number): boolean =>
  marks?.some((mark) => mark.kind === kind && mark.start <= start && mark.end >= end) ?? false;

/** Where the head of "Term: text", "Term — text" or a glossary's "**Term** text" ends and its gloss starts. */
function splitLabel({ text, marks }: Block, inGlossary: boolean): [number, number] | undefined {
  const separator = SEPARATOR.exec(text.slice(0, MAX_HEAD_LENGTH));
  const bold =
    inGlossary && marks?.find(({ kind, start }) => start === 0 && (kind === 'strong' || kind === 'definition'));
  if (
    bold &&
    /^ [^(（:—–-]/.test(text.slice(bold.end, bold.end + 2)) &&
    !/^ (?:is|are|means|shall|refers|has)\b/.test(text.slice(bold.end))
  ) {
    return [bold.end, bold.end + 1];
  }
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
    separator: /[ぁ-ヺ\u3400-\u9fff]/.test(text) ? '：' : ': ',
    gloss: text,
  };
}

function* pairsOf({ blocks, title = '' }: Document): Generator<Pair> {
  const isGlossaryTitle = (text: string): boolean => text.length <= MAX_HEAD_LENGTH && GLOSSARY_TITLE.test(text);
  // A title that is also a heading governs only that heading's section.
  const wholeGlossary = /glossary|用語集|[术術][语語]表/i.test(title) && !blocks.some(({ text }) => text === title);
  let [inGlossary, excluded, section] = [wholeGlossary, false, 0];
  /** The groups of a glossary's heading and of those before it: any other heading is one of its entries. */
  const outerHeadings = new Set<number | undefined>();
  for (const [at, block] of blocks.entries()) {
    const { kind, text } = block;
    const next: Block | undefined = blocks[at + 1];
    if (kind === 'heading' && inGlossary && !outerHeadings.has(block.group) && !isGlossaryTitle(text)) {
      if (next?.kind !== 'paragraph' || splitLabel(next, true)) continue;
      const pair = pairOf(blocks, at, at + 1);
      if (glossShape(pair.gloss) === 'phrase')
        yield { ...pair, layout: 'label', list: `${section}`, inGlossary: false };
    } else if (kind === 'heading' || (kind === 'paragraph' && isCaption(text))) {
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
  return text.length <= 24 && !/[:：.。—–]/.test(text) && (GLOSSARY_TITLE.test(text) || OTHER_TITLE.test(text));
}

type Reading = Pick<Definition, 'term' | 'definition' | 'sentence' | 'alias'> & { readonly isPhrase: boolean };

/** The term and defining words of a pair, unless either is something else. */
function read({ head, separator, gloss, inGlossary }: Pair): Reading | undefined {
  if (head.length > MAX_HEAD_LENGTH) return undefined;
  const numbering = NUMBERING.exec(head)?.[0].length ?? 0;
  const [, lead, name] = HEAD.exec(head.slice(numbering)) ?? [];
  if (!name || /\w\(/.test(head) || !isHeadword(name, inGlossary)) return undefined;
  const sentence = head + separator + gloss;
  const term = spanAt(sentence, numbering + lead.length, name.length);
  const skipped = restatementLength(name, gloss) ?? FILLER.exec(gloss)?.[0].length ?? 0;
  const words = gloss.slice(skipped).replace(/\s?[.;,。．；]$/, '');
  const definition = spanAt(sentence, head.length + separator.length + skipped, words.length);
  if (abbreviates(name, words)) return { sentence, term, definition, alias: definition, isPhrase: true };
  const shape = glossShape(words);
  // "The COLLATE clause specifies…" is a sentence about the term, which the learned model judges.
  const subject = words.replace(/^(?:An?|The) ["“]?/, '');
  if (!inGlossary && subject.startsWith(name) && subject !== words && !subject.startsWith(`${name} of `))
    return undefined;
  if (shape === 'none' || (shape === 'prose' && !inGlossary)) return undefined;
  const alias = aliasOf(sentence, term);
  return { sentence, term, definition, ...(alias && { alias }), isPhrase: shape === 'phrase' };
}

/** The length of "A cache is " in a gloss of "cache" that starts so. */
function restatementLength(name: string, gloss: string): number | undefined {
  const start = /^(?:(?:An?|The) )?["“「]?/.exec(gloss)?.[0].length ?? 0;
  if (gloss.slice(start, start + name.length).toLowerCase() !== name.toLowerCase()) return undefined;
  const copula = COPULA.exec(gloss.slice(start + name.length));
  return copula ? start + name.length + copula[0].length : undefined;
}

/** Outside a glossary, a list counts only if most of it reads as definitions, and one labelled line is no list. */
function isDefinitionList({ layout }: Pair, pairs: number, phrases: number): boolean {
  return 2 * phrases >= pairs && phrases >= (layout === 'description' ? 1 : 2);
}

/** The definitions that a document's layout states, in reading order. Linear in the document's length. */
export function structuralDefinitions(document: Document): StructuralDefinition[] {
  const candidates = [...pairsOf(document)].map((pair) => ({ pair, reading: read(pair) }));
  const lists = new Map<string, { pairs: number; phrases: number }>();
  const repeats = new Map<string, number>();
  for (const { pair, reading } of candidates) {
    const list = lists.get(pair.list) ?? { pairs: 0, phrases: 0 };
    lists.set(pair.list, { pairs: list.pairs + 1, phrases: list.phrases + (reading?.isPhrase ? 1 : 0) });
    repeats.set(pair.head, (repeats.get(pair.head) ?? 0) + 1);
  }
  return candidates.flatMap(({ pair, reading }) => {
    const list = lists.get(pair.list);
    if (!reading || !list) return [];
    const repeated = pair.layout === 'label' && (repeats.get(pair.head) ?? 0) > MAX_REPEATS;
    if (!pair.inGlossary && (repeated || !isDefinitionList(pair, list.pairs, list.phrases))) return [];
    const { isPhrase, ...found } = reading;
    const [blockNumber] = pair.blocks;
    const score = SCORES[pair.inGlossary && isPhrase ? 'glossary' : pair.layout];
    const source = locate(document.source, document.blocks[blockNumber]);
    return [{ blockNumber, covers: [...new Set(pair.blocks)], definition: { ...found, score, source } }];
  });
}

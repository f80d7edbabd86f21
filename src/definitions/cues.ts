/** What a document's markup says about its terms. */
import type { Block, Document, Mark } from '../text/document.js';

const SECTION_NUMBER = /^(?:[\dA-Z]{1,3}\.)*\d*\.?\s+/;
const MAX_HEADING_LENGTH = 60;

/**
 * Keeps bold and italics only where they may introduce a term: the first time that a phrase has them, since a manual
 * may set a name in bold every time. A heading's first mention in the paragraph below it is marked as bold too.
 */
export function withTermCues(document: Document): Document {
  const stressed = new Set<string>();
  let heading = '';
  const blocks = document.blocks.map((block): Block => {
    const echo = block.kind === 'paragraph' ? mentionOf(heading, block.text) : [];
    heading = block.kind === 'heading' && block.text.length <= MAX_HEADING_LENGTH ? block.text : '';
    // A line that is all in bold, with no full stop, serves as a heading.
    const isWhole = ({ kind, start, end }: Mark): boolean => kind === 'strong' && end - start === block.text.length;
    if (block.marks?.some(isWhole) && !/[.。]$/.test(block.text)) return { ...block, kind: 'heading' };
    if (block.kind === 'heading' || (!block.marks && echo.length === 0)) return block;
    const isNew = ({ kind, start, end }: Mark): boolean =>
      (kind !== 'strong' && kind !== 'emphasis') ||
      stressed.size < stressed.add(block.text.slice(start, end).toLowerCase()).size;
    return { ...block, marks: [...(block.marks ?? []).filter(isNew), ...echo] };
  });
  return { ...document, blocks };
}

function mentionOf(heading: string, text: string): Mark[] {
  const term = heading
    .replace(SECTION_NUMBER, '')
    .replace(/^the |s$/gi, '')
    .toLowerCase();
  const start = term.length < 2 ? -1 : text.slice(0, 200).toLowerCase().indexOf(term);
  return start < 0 ? [] : [{ kind: 'strong', start, end: start + term.length }];
}

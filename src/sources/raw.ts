import type { Block, Document } from '../text/document.js';
import type { ReadOptions } from './types.js';

export interface PieceOptions extends ReadOptions {
  /** Gives plain text and every row as `text` with exactly the user's characters, whatever markup they seem to hold. */
  readonly verbatim?: boolean;
}

interface Placed {
  readonly source: string;
  readonly file?: string;
  /** Overrules the content's own. */
  readonly title?: string;
  /** The line of the source on which the content starts. Unset where lines would not lead a reader to the text. */
  readonly line?: number;
}

export interface RawText extends Placed {
  readonly format: 'text' | 'html' | 'xml' | 'markdown' | 'rst' | 'asciidoc' | 'notebook' | 'wikitext';
  readonly content: string;
  /** The `id` of the row that it is. */
  readonly id?: string | number;
}

interface RawBytes extends Placed {
  readonly format: 'pdf' | 'word' | 'slides' | 'open-document' | 'epub';
  readonly content: Uint8Array;
}

/** One document's content, cut out of its file but not yet parsed. It can cross to a worker thread. */
export type Raw = RawText | RawBytes;

/** What the reader of a file yields. */
export type Piece = Raw | Document;

/** What the parser of a format finds. */
export interface Content extends Omit<Document, 'source'> {
  /** For each part of it that could not be read, the cause and the remedy. */
  readonly losses?: readonly string[];
}

/** A block that is being built. */
export type DraftBlock = { -readonly [Key in keyof Block]: Block[Key] };

/** Streams of text: decoding and cutting into lines. */
import { stripVTControlCharacters } from 'node:util';
import { native } from '../runtime/native.js';
import type { Bytes } from './bytes.js';
import { MAX_DOCUMENT_SIZE, tooLarge } from './limits.js';
import { withLineFeeds } from './line-breaks.js';

export type Text = AsyncIterable<string>;

/** Text with line feeds and no BOM or colour codes. `declared` is the encoding that a header or the page names. */
export async function* decode(bytes: Bytes, declared?: string): Text {
  const decoder = new native.StreamDecoder(declared);
  let endsInReturn = false;
  const tidy = (text: string): string => {
    const rest = endsInReturn && text.startsWith('\n') ? text.slice(1) : text;
    if (text) endsInReturn = text.endsWith('\r');
    return withLineFeeds(rest.includes('\x1b') ? stripVTControlCharacters(rest) : rest);
  };
  for await (const chunk of bytes) yield tidy(decoder.decode(chunk, false));
  yield tidy(decoder.decode(new Uint8Array(), true));
}

/** The whole lines of each chunk, as soon as it comes. */
export async function* splitLines(text: Text): AsyncGenerator<string[]> {
  let open = '';
  for await (const chunk of text) {
    const lines = chunk.split('\n');
    lines[0] = open + lines[0];
    if (lines[0].length > MAX_DOCUMENT_SIZE) throw tooLarge('a line');
    open = lines.pop() as string;
    if (lines.length > 0) yield lines;
  }
  if (open) yield [open];
}

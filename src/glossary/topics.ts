import type { Definition } from '../definitions/definition.js';
import type { JobOptions } from '../runtime/job.js';
import { type Document, locate } from '../text/document.js';
import { keyOf } from './keys.js';
import { paced } from './pace.js';

/** Gives a test of whether a definition stands where its term is the subject: under a heading or title that names it. */
export async function topicTest(
  documents: readonly Document[],
  definitions: readonly Definition[],
  options: JobOptions,
): Promise<(definition: Definition) => boolean> {
  const topics = new Map(definitions.map(({ source }) => [source, '']));
  await paced(documents, 'weighing terms', options, ({ source, title = '', blocks }) => {
    let heading = '';
    for (const block of blocks) {
      if (block.kind === 'heading') heading = block.text;
      const place = locate(source, block);
      if (topics.get(place) === '') topics.set(place, keyOf(`${heading} ${title}`));
    }
  });
  // A key lacks a plural's ending, which for "query" changes the last letter too.
  return ({ source, term }) => topics.get(source)?.includes(keyOf(term.text).replace(/y$/, '')) ?? false;
}

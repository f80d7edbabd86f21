/** Reviewing a glossary: it is brought up to date with the sources, and each entry is shown in its context. */
import { Corpus } from '../corpus/corpus.js';
import { hasIndex } from '../corpus/indexing.js';
import { isDefining } from '../glossary/entry.js';
import { Glossary, type GlossaryEntry } from '../glossary/index.js';
import { gather } from '../runtime/pipeline.js';
import { readDocuments } from '../sources/read.js';
import type { Sources } from '../sources/types.js';
import { glossaryExports } from './downloads.js';
import { Ledger, stampOf } from './ledger.js';
import { blocksOf, mentionsIn, paragraphOf, squeeze } from './passages.js';
import type { Context, Passage } from './protocol.js';
import { isRepeatable } from './sources.js';
import { namesOf } from './standing.js';
import type { ReviewOptions, Work } from './work.js';

/** So many blocks that hold a name's letters are searched for mentions of it. */
const MAX_SEARCHED = 200;

/** The sources in a form that can be read again. */
async function repeatable(sources: Sources, options: ReviewOptions): Promise<Sources | Corpus> {
  if (await hasIndex(sources)) return Corpus.from(sources, options);
  return isRepeatable(sources) ? sources : gather(readDocuments(sources, options));
}

/** Merges as a rerun of `glossary` does. If the sources change nothing, rows keep their marks `new` and `changed`. */
async function upToDate(sources: Sources | Corpus, earlier: Glossary, options: ReviewOptions): Promise<Glossary> {
  const merging = { ...options, edits: (await stampOf(options.out)) ? options.out : [] };
  const made = await Glossary.from(sources, merging);
  const { new: added, changed, gone } = made.summary;
  const isMarked = earlier.rows.some(({ change }) => change === 'new' || change === 'changed');
  const isHeld = isMarked && added + changed + gone === 0;
  const current = isHeld ? await Glossary.from(sources, { ...merging, asReviewed: true, onProblem: () => {} }) : made;
  return current.rows.length > 0 ? current.save(options.out, options) : current;
}

async function contextOf(entry: GlossaryEntry, blocks: readonly Passage[]): Promise<Context> {
  const sentences = entry.evidence.filter(isDefining);
  const paragraphs = [entry, ...entry.senses].map(({ definition, source }, at) => {
    // A definition that a person has reworded still rests on the first sentence.
    const found = sentences.find((it) => it.definition.text === definition) ?? (at === 0 ? sentences.at(0) : undefined);
    if (!found) return at === 0 ? null : paragraphOf(blocks, definition, source);
    const paragraph = paragraphOf(blocks, found.text, found.source) ?? { text: squeeze(found.text), marks: [] };
    return { ...paragraph, source: found.source };
  });
  if (paragraphs[0]) return { paragraphs, mentions: [] };
  const names = namesOf(entry).map((name) => name.toLowerCase());
  const holds = (text: string): boolean => names.some((name) => text.includes(name));
  const likely = blocks.filter(({ text }) => holds(text.toLowerCase())).slice(0, MAX_SEARCHED);
  return { paragraphs, mentions: await mentionsIn(likely, namesOf(entry)) };
}

export async function startGlossary(sources: Sources, earlier: Glossary, options: ReviewOptions): Promise<Work> {
  const held = await repeatable(sources, options);
  const glossary = await upToDate(held, earlier, options);
  const ledger = new Ledger(options.out, glossary, options);
  let blocks: Promise<Passage[]> | undefined;
  // What cannot be read has been reported once.
  const again = { ...options, onProgress: undefined, onSkip: undefined, onProblem: () => {} };
  const readBlocks = async (): Promise<Passage[]> =>
    (await gather(held instanceof Corpus ? held.documents(again) : readDocuments(held, again))).flatMap(blocksOf);
  return {
    mode: 'glossary',
    language: glossary.rows.at(0)?.entry.language ?? options.language ?? 'en',
    ledger,
    exports: glossaryExports(ledger),
    handlers: {
      async context({ id }) {
        blocks ??= readBlocks();
        const entry = ledger.find(id)?.entry;
        return entry ? contextOf(entry, await blocks) : { paragraphs: [], mentions: [] };
      },
    },
  };
}

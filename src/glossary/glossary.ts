import type { Definition } from '../definitions/definition.js';
import { extractDefinitions, type ModelOptions } from '../definitions/model.js';
import { Corpus } from '../expansion/corpus.js';
import { LexmineError, requireCount } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { readDocuments } from '../sources/read.js';
import type { Sources } from '../sources/types.js';
import type { Document } from '../text/document.js';
import { applyEdits, matchEdits } from './apply-edits.js';
import { composeEntries } from './compose.js';
import { mergeConcepts } from './concepts.js';
import type { GlossaryEntry } from './entry.js';
import type { Worksheet } from './formats/editable.js';
import { type GlossaryFormat, write } from './formats/index.js';
import { linkEntries } from './links.js';
import { findLongForms } from './long-forms.js';
import { classEntries } from './members.js';
import { type Edits, readEdits } from './read-edits.js';
import { withoutRepeats } from './repeats.js';
import { isRejected } from './row.js';
import { compareText } from './tally.js';
import { isSound } from './wording.js';

/** The orders of a glossary's entries. */
export const GLOSSARY_ORDERS = ['importance', 'alphabetical'] as const;

/** Options of `Glossary.fromDefinitions`. */
export interface MergeOptions extends JobOptions {
  /** Keeps only so many of the most important entries, and any others that a user has edited. */
  readonly top?: number;
  /** `importance` by default. */
  readonly order?: (typeof GLOSSARY_ORDERS)[number];
  /** Earlier CSV or JSON Lines glossaries whose edits, additions and rejections are kept. The later file wins. */
  readonly edits?: string | readonly string[];
}

/** Options of `Glossary.from`. */
export interface GlossaryOptions extends MergeOptions, ModelOptions {
  /** Examples of a class. The glossary then holds that class's members, defined or not, and nothing else. */
  readonly seeds?: readonly string[];
  /** With `seeds`, members of neighbouring classes to keep out. */
  readonly not?: readonly string[];
}

/** Checks the options and reads the edits, before any long work. */
function prepare({ top, order = 'importance', edits = [], signal }: MergeOptions): Promise<Edits> {
  if (top !== undefined) requireCount('top', top);
  if (!GLOSSARY_ORDERS.includes(order)) {
    throw new LexmineError('INVALID_ARGUMENT', `order must be ${GLOSSARY_ORDERS.join(' or ')}, not "${order}"`);
  }
  return readEdits([edits].flat(), { signal });
}

/** The model's own threshold would lose well-worded definitions that it doubts, so the choice is made here. */
async function definitionsIn(documents: readonly Document[], options: ModelOptions): Promise<Definition[]> {
  const kept: Definition[] = [];
  for await (const found of extractDefinitions(documents, { ...options, broad: true })) {
    if (options.broad || isSound(found)) kept.push(found);
  }
  return kept;
}

async function merge(
  definitions: readonly Definition[],
  documents: readonly Document[],
  corpus: Corpus,
  options: JobOptions,
): Promise<GlossaryEntry[]> {
  const concepts = await mergeConcepts(definitions, await findLongForms(documents, options), options);
  return composeEntries(concepts, documents, corpus, options);
}

async function finish(
  fresh: readonly GlossaryEntry[],
  corpus: Corpus | undefined,
  edits: Edits,
  options: MergeOptions,
): Promise<Worksheet> {
  const matches = await matchEdits(fresh, edits, options.top ?? Number.POSITIVE_INFINITY, options);
  const language = corpus?.languages[0] ?? 'en';
  const rows = await applyEdits(corpus ? await linkEntries(matches, corpus, options) : matches, language, options);
  if (options.order === 'alphabetical') {
    const { compare } = new Intl.Collator([language, 'en'], { numeric: true });
    const sortKey = (term: string): string => term.replace(/^[^\p{L}\p{N}]+/u, '');
    rows.sort((a, b) => compare(sortKey(a.entry.term), sortKey(b.entry.term)));
  }
  return { rows, deleted: edits.deleted, columns: edits.columns };
}

/** The terms of a corpus with their definitions, ready to be written in any of `GLOSSARY_FORMATS`. */
export class Glossary {
  /** One for each term, without those that a user has rejected. */
  readonly entries: readonly GlossaryEntry[];
  readonly #sheet: Worksheet;

  private constructor(sheet: unknown) {
    this.#sheet = sheet as Worksheet;
    this.entries = this.#sheet.rows.map(({ entry }) => entry).filter((entry) => !isRejected(entry));
  }

  /** Reads the sources once, holding their text in memory, and makes their glossary. */
  static async from(sources: Sources, options: GlossaryOptions = {}): Promise<Glossary> {
    const { seeds = [], not = [] } = options;
    if (seeds.length === 0 && not.length > 0) throw new LexmineError('INVALID_ARGUMENT', 'counter-examples need seeds');
    const edits = await prepare(options);
    const documents = await withoutRepeats(readDocuments(sources, options));
    const corpus = await Corpus.from(documents, options);
    const fresh =
      seeds.length > 0
        ? await classEntries(seeds, documents, corpus, options)
        : await merge(await definitionsIn(documents, options), documents, corpus, options);
    return new Glossary(await finish(fresh, corpus, edits, options));
  }

  /**
   * Merges definitions that were extracted elsewhere, such as on a cluster, with the same result in whatever order they
   * come. Their sentences stand in for the corpus in counting and relating terms.
   */
  static async fromDefinitions(
    definitions: Iterable<Definition> | AsyncIterable<Definition>,
    options: MergeOptions = {},
  ): Promise<Glossary> {
    const edits = await prepare(options);
    const all: Definition[] = [];
    const sources = new Map<string, string>();
    for await (const definition of definitions) {
      const { sentence, source } = definition;
      all.push(definition);
      if (source <= (sources.get(sentence) ?? source)) sources.set(sentence, source);
    }
    const documents = [...sources]
      .sort(([a], [b]) => compareText(a, b))
      .map(([text, source]): Document => ({ source, blocks: [{ kind: 'paragraph', text }] }));
    const corpus = documents.length > 0 ? await Corpus.from(documents, options) : undefined;
    return new Glossary(
      await finish(corpus ? await merge(all, documents, corpus, options) : [], corpus, edits, options),
    );
  }

  /** The glossary as text, in pieces that `fs.promises.writeFile` or a stream takes as they are. */
  format(format: GlossaryFormat, { title = 'Glossary' }: FormatOptions = {}): Generator<string> {
    return write(format, this.#sheet, this.entries, title);
  }
}

/** Options of `Glossary.format`. */
export interface FormatOptions {
  /** The title of a page, term base or concept scheme; `Glossary` by default. */
  readonly title?: string;
}

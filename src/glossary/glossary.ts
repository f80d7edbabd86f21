import type { Corpus } from '../corpus/corpus.js';
import type { Definition } from '../definitions/definition.js';
import type { ModelOptions } from '../definitions/model.js';
import { formatNamedBy } from '../formats/format.js';
import { Publication } from '../formats/publication.js';
import { LexmineError, requireCount } from '../runtime/errors.js';
import type { JobOptions } from '../runtime/job.js';
import { gather } from '../runtime/pipeline.js';
import type { Sources } from '../sources/types.js';
import type { GlossaryEdit } from './editing/decisions.js';
import { type Draft, type Findings, type GlossarySummary, makeDraft } from './editing/draft.js';
import { EDITABLE_FORMATS } from './editing/formats.js';
import { publishedEntries } from './editing/published.js';
import { readSheet, type SavedSheet } from './editing/read-sheet.js';
import type { Change } from './editing/row.js';
import { saveDraft } from './editing/save.js';
import { type Verdict, verdictOf } from './editing/status.js';
import type { GlossaryEntry } from './entry.js';
import { checkChoice, findingsAmong, findingsIn, type TermChoice } from './findings.js';
import { GLOSSARY_FORMATS, type GlossaryFormat, isEditable, PUBLISHED_FORMATS } from './formats.js';

/** The orders of a glossary's entries. */
export const GLOSSARY_ORDERS = ['importance', 'alphabetical'] as const;

/** Options of `Glossary.fromDefinitions`. */
export interface MergeOptions extends JobOptions {
  /** Keeps so many of the most important entries, in place of the default number, and any others that a user has edited. */
  readonly top?: number;
  /** `importance` by default; rows that are published as they stand keep their file's order. */
  readonly order?: (typeof GLOSSARY_ORDERS)[number];
  /** Earlier CSV or JSON Lines glossaries whose edits, additions and rejections are kept. The later file wins. */
  readonly edits?: string | readonly string[];
  /**
   * Takes the rows of `edits` as they stand, if lexmine wrote one of those files: the sources only fill in rows that a
   * person has added. A file of corrections that a person made from nothing is laid over the whole glossary, as ever.
   */
  readonly asReviewed?: boolean;
}

/** Options of `Glossary.from`. */
export interface GlossaryOptions extends MergeOptions, ModelOptions, TermChoice {}

/** Options of `Glossary.format`. */
export interface FormatOptions {
  /** The title of a page, term base or concept scheme; `Glossary` by default. */
  readonly title?: string;
  /** Where the sources' root is on the web. Paths become links below it, except in the two editable formats. */
  readonly baseUrl?: string;
}

/** Options of `Glossary.save`. */
export interface SaveOptions extends JobOptions {
  /** By the file's extension by default. */
  readonly format?: 'csv' | 'jsonl';
  /** Decisions to make in the file as it is at that moment. If one fails, nothing is written. */
  readonly apply?: readonly GlossaryEdit[];
}

/** A row of the editable file. */
export interface GlossaryRow {
  /** Names the row in a `GlossaryEdit`. It stays when the term is renamed. */
  readonly id: string;
  /** Its content. */
  readonly entry: GlossaryEntry;
  /** What its `status` means. */
  readonly verdict: Verdict;
  /** What the last run did to it. */
  readonly change?: Change;
  /** The sources' new definition, where it did not replace one that a person wrote or approved. */
  readonly proposal?: string;
}

/** Checks the options and reads the edits, before any long work. */
async function prepare({ top, order = 'importance', edits = [], signal }: MergeOptions): Promise<SavedSheet[]> {
  if (top !== undefined) requireCount('top', top);
  if (!GLOSSARY_ORDERS.includes(order)) {
    throw new LexmineError('INVALID_ARGUMENT', `order must be ${GLOSSARY_ORDERS.join(' or ')}, not "${order}"`);
  }
  const files: SavedSheet[] = [];
  for (const path of [edits].flat()) files.push(await readSheet(path, { signal }));
  return files;
}

/** Merges what the corpus gave with the edits. `isPartial` says that some of the corpus could not be read. */
function finish(
  findings: Findings,
  files: readonly SavedSheet[],
  options: MergeOptions,
  isPartial = false,
): Promise<Draft> {
  const isHeld = options.asReviewed && files.some(({ isOurs }) => isOurs);
  const mode = isHeld ? 'hold' : isPartial ? 'extend' : 'follow';
  return makeDraft({ findings, files, mode, top: options.top, order: options.order }, options);
}

/** The terms of a corpus with their definitions, ready to be written in any of `GLOSSARY_FORMATS`. It never changes. */
export class Glossary {
  /** One for each term, without those that a user has rejected. */
  readonly entries: readonly GlossaryEntry[];
  /** The rows of its editable file, the rejected ones too. */
  readonly rows: readonly GlossaryRow[];
  /** How it differs from the files of `edits`. */
  readonly summary: GlossarySummary;
  readonly #draft: Draft;

  private constructor(draft: unknown) {
    this.#draft = draft as Draft;
    const { rows } = this.#draft.sheet;
    this.entries = publishedEntries(rows);
    this.rows = rows.map(({ id, entry, change, proposal }) => ({
      id,
      entry,
      verdict: verdictOf(entry),
      change,
      proposal,
    }));
    this.summary = this.#draft.summary;
  }

  /** Opens CSV or JSON Lines glossaries as they stand, with no sources. The later file wins. */
  static async open(
    paths: string | readonly string[],
    options: Omit<MergeOptions, 'edits' | 'asReviewed'> = {},
  ): Promise<Glossary> {
    return new Glossary(await finish({ entries: [] }, await prepare({ ...options, edits: paths }), options));
  }

  /** Makes the glossary of any sources, which are read once, or of a corpus or a saved index. */
  static async from(sources: Sources | Corpus, options: GlossaryOptions = {}): Promise<Glossary> {
    checkChoice(options);
    const edits = await prepare(options);
    let isPartial = false;
    const onProblem = (problem: LexmineError): void => {
      isPartial = true;
      options.onProblem?.(problem);
    };
    const reading = { ...options, onProblem: options.onProblem && onProblem };
    const spare = edits.reduce((sum, { rows, deleted }) => sum + rows.length + deleted.size, 0);
    const findings = await findingsIn(sources, reading, spare);
    return new Glossary(await finish(findings, edits, options, isPartial));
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
    return new Glossary(await finish(await findingsAmong(await gather(definitions), options), edits, options));
  }

  /** The glossary as text, in pieces that `fs.promises.writeFile` or a stream takes as they are. */
  format(format: GlossaryFormat, options: FormatOptions = {}): Generator<string> {
    if (!GLOSSARY_FORMATS.includes(format)) {
      throw new LexmineError(
        'INVALID_ARGUMENT',
        `"${format}" is no glossary format; use ${GLOSSARY_FORMATS.join(', ')}`,
      );
    }
    const pieces = isEditable(format)
      ? EDITABLE_FORMATS[format].write(this.#draft.sheet)
      : PUBLISHED_FORMATS[format].write(new Publication(this.entries, options));
    return (function* () {
      yield* pieces;
    })();
  }

  /**
   * Writes an editable file, and gives the glossary as written. Whatever the file holds is merged in first, even if it
   * was saved a moment ago, so no edit is overwritten. The file is on the disk, whole, when this returns.
   */
  async save(path: string, options: SaveOptions = {}): Promise<Glossary> {
    const { format = formatNamedBy(EDITABLE_FORMATS, path) ?? '', apply = [] } = options;
    if (!isEditable(format)) {
      throw new LexmineError(
        'INVALID_ARGUMENT',
        `${path}: only csv and jsonl keep edits; give one of them as the format`,
      );
    }
    return new Glossary(await saveDraft(this.#draft, path, EDITABLE_FORMATS[format], apply, options));
  }
}

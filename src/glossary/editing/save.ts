/** Saves a draft without overwriting anything that a person has saved meanwhile. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Format } from '../../formats/format.js';
import { LexmineError } from '../../runtime/errors.js';
import type { JobOptions } from '../../runtime/job.js';
import { paced } from '../../runtime/pace.js';
import { replaceFile } from '../../runtime/replace-file.js';
import { problemAt } from '../../sources/problems.js';
import { applyEdits, type GlossaryEdit } from './decisions.js';
import { type Draft, makeDraft } from './draft.js';
import { versionOf } from './read-file.js';
import { readSheet } from './read-sheet.js';
import type { Sheet } from './sheet.js';
import { formatTracking } from './tracking.js';

const MAX_ATTEMPTS = 4;

/** Undefined if the file is absent or empty. */
function versionAt(path: string): string | undefined {
  try {
    const bytes = readFileSync(path);
    return bytes.length > 0 ? versionOf(bytes) : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw problemAt(path, error);
  }
}

/** The draft, merged again if the file holds something that it has not seen. */
async function caughtUp(draft: Draft, path: string, version: string | undefined, options: JobOptions): Promise<Draft> {
  const at = draft.files.findIndex((file) => resolve(file.path) === resolve(path));
  if (version === undefined || draft.files[at]?.version === version) return draft;
  const file = await readSheet(path, options);
  return makeDraft({ ...draft, files: at < 0 ? [file, ...draft.files] : draft.files.with(at, file) }, options);
}

async function withEdits(draft: Draft, edits: readonly GlossaryEdit[], options: JobOptions): Promise<Sheet> {
  const sheet = applyEdits(draft.sheet, edits);
  if (edits.every(({ id }) => id !== undefined)) return sheet;
  const file = { ...sheet, path: '', version: '', isOurs: true, restored: 0 };
  return (await makeDraft({ findings: draft.findings, files: [file], mode: 'hold' }, options)).sheet;
}

/** Saves that are under way, by file. One waits for the other, where racing would make it start again. */
const queues = new Map<string, Promise<unknown>>();

function inTurn<T>(path: string, job: () => Promise<T>): Promise<T> {
  const result = (queues.get(path) ?? Promise.resolve()).then(job, job);
  queues.set(path, result);
  return result.finally(() => queues.get(path) === result && queues.delete(path));
}

/** Gives the draft as saved. A later save of that draft keeps the file's rows, and takes no more changes from the corpus. */
export function saveDraft(
  draft: Draft,
  path: string,
  format: Format<Sheet>,
  edits: readonly GlossaryEdit[],
  options: JobOptions,
): Promise<Draft> {
  return inTurn(resolve(path), async () => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const seen = versionAt(path);
      const current = await caughtUp(draft, path, seen, options);
      const sheet = await withEdits(current, edits, options);
      await paced(sheet.rows, 'saving', options, formatTracking);
      const bytes = Buffer.from([...format.write(sheet)].join(''));
      if (await replaceFile(path, [bytes], { signal: options.signal, provided: () => versionAt(path) === seen })) {
        const file = { ...sheet, path, version: versionOf(bytes), isOurs: true, restored: 0 };
        return { findings: current.findings, files: [file], mode: 'hold', sheet, summary: current.summary };
      }
    }
    throw new LexmineError('CONFLICT', `${path} keeps changing, so it was left alone; close it and try again`);
  });
}

/** The files in `models/`. */
import { fileURLToPath } from 'node:url';
import { runJob } from './job.js';
import { type Native, native } from './native.js';

const loaded = new Map<string, Promise<unknown>>();

const modelPath = (file: string): string => fileURLToPath(new URL(`../../models/${file}`, import.meta.url));

/** What `load` makes of a shipped file. It is read on first use, and kept. */
export function shipped<T>(file: string, load: (job: Native.Job, path: string) => Promise<T>): Promise<T> {
  let model = loaded.get(file);
  if (!model) {
    // Callers share this job, so no one caller's signal may stop it.
    model = runJob({}, (job) => load(job, modelPath(file)));
    model.catch(() => loaded.delete(file));
    loaded.set(file, model);
  }
  return model as Promise<T>;
}

export const termRanker = (): Promise<Native.TermRanker> => shipped('terms.ranker', native.loadTermRanker);
export const wordVectors = (): Promise<Native.WordVectors> => shipped('words.vectors', native.loadWordVectors);

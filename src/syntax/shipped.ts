/** The analysers in `models/`. */
import { fileURLToPath } from 'node:url';
import { type JobOptions, runJob } from '../runtime/job.js';
import { type Native, native } from '../runtime/native.js';
import type { TokenBatch } from '../text/tokens.js';

export const SHIPPED_LANGUAGES: readonly string[] = ['en', 'ja', 'zh'];
/** The shipped languages in which a token is less than a word. */
export const SEGMENTED_LANGUAGES: readonly string[] = ['ja', 'zh'];

const loaded = new Map<string, Promise<Native.Analyser>>();

/** The shipped analyser of a language, if there is one. It is read on first use, and kept. */
export async function shippedAnalyser(language: string): Promise<Native.Analyser | undefined> {
  if (!SHIPPED_LANGUAGES.includes(language)) return undefined;
  let analyser = loaded.get(language);
  if (!analyser) {
    const path = fileURLToPath(new URL(`../../models/${language}.analyser`, import.meta.url));
    // Callers share this job, so no one caller's signal may stop it.
    analyser = runJob({}, (job) => native.loadAnalyser(job, path));
    analyser.catch(() => loaded.delete(language));
    loaded.set(language, analyser);
  }
  return analyser;
}

/** The token position at which each word of a batch ends. Outside Japanese and Chinese every token is a word. */
export async function segmentBatch({ language, tokens }: TokenBatch, options: JobOptions = {}): Promise<Uint32Array> {
  const analyser = SEGMENTED_LANGUAGES.includes(language) && (await shippedAnalyser(language));
  if (!analyser) return tokens.ids.map((_, position) => position + 1);
  return runJob(options, (job) => analyser.segment(job, tokens));
}

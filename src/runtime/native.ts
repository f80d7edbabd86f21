/** The only module that loads the generated binding. */
import { createRequire } from 'node:module';
import type * as Native from '../../native/binding.cjs';
import { LexmineError } from './errors.js';

export type { Native };

/** How the loader reports a place where it found nothing, or a platform for which it has no place to look. */
const ABSENT = /^(?:Cannot find|Unsupported) /;
const BUILD = 'install Rust, run "npm pack" in a clone of lexmine on this machine, and install that tarball';

/** The loader chains the failure of each place that it tried, under a message that blames npm whatever the cause. */
function explain(failure: unknown): string {
  const platform = `${process.platform}-${process.arch}`;
  for (let error = failure; error instanceof Error; error = error.cause) {
    const [reason] = error.message.split('\n');
    if (!ABSENT.test(reason)) return `the binary for ${platform} does not load (${reason}); reinstall, or ${BUILD}`;
  }
  return `no binary for ${platform} is installed; reinstall with optional dependencies, or ${BUILD}`;
}

function load(): typeof Native {
  try {
    return createRequire(import.meta.url)('../../native/binding.cjs');
  } catch (cause) {
    throw new LexmineError('UNSUPPORTED_PLATFORM', explain(cause), { cause });
  }
}

export const native: typeof Native = load();

import { LexmineError, reasonOf } from '../runtime/errors.js';

/** Any failure to read something, as our error with its place in front unless it starts with that already. */
export function problemAt(place: string, cause: unknown): LexmineError {
  if (cause instanceof LexmineError && cause.message.startsWith(place) && /[:#]/.test(cause.message[place.length])) {
    return cause;
  }
  const isSystem = (cause as NodeJS.ErrnoException).syscall !== undefined;
  const code = cause instanceof LexmineError ? cause.code : isSystem ? 'IO' : 'INVALID_INPUT';
  return new LexmineError(code, `${place}: ${reasonOf(cause)}`, { cause });
}

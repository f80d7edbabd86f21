import { getSystemErrorMap } from 'node:util';
import { LexmineError } from '../runtime/errors.js';

/** Why the system or a library failed, in one line without codes. */
export function reasonOf(cause: unknown): string {
  const { errno, syscall, message = String(cause) } = cause as NodeJS.ErrnoException;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || message.split('\n', 1)[0];
}

/** Any failure to read something, as our error with its place in front unless it starts with that already. */
export function problemAt(place: string, cause: unknown): LexmineError {
  if (cause instanceof LexmineError && cause.message.startsWith(place) && /[:#]/.test(cause.message[place.length])) {
    return cause;
  }
  const isSystem = (cause as NodeJS.ErrnoException).syscall !== undefined;
  const code = cause instanceof LexmineError ? cause.code : isSystem ? 'IO' : 'INVALID_INPUT';
  return new LexmineError(code, `${place}: ${reasonOf(cause)}`, { cause });
}

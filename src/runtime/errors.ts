/** The values of {@link ErrorCode}. */
import { getSystemErrorMap } from 'node:util';

/** Every `code` that a `LexmineError` may have. */
export const ERROR_CODES = [
  'INVALID_ARGUMENT',
  'INVALID_INPUT',
  'IO',
  'CONFLICT',
  'LIMIT',
  'DAMAGED_FILE',
  'NEWER_FORMAT',
  'UNSUPPORTED_LANGUAGE',
  'UNSUPPORTED_PLATFORM',
  'EMPTY_CORPUS',
  'SEED_NOT_FOUND',
  'NETWORK',
  'INTERNAL',
] as const;

/** What went wrong, for programs. `INVALID_ARGUMENT` is a wrong call, and `INTERNAL` a fault in lexmine. */
export type ErrorCode = (typeof ERROR_CODES)[number];

/** The only error that lexmine throws, apart from an aborted signal's reason. Its message is one line. */
export class LexmineError extends Error {
  /** Always `LexmineError`. */
  override readonly name = 'LexmineError';
  /** The kind of failure. */
  readonly code: ErrorCode;

  /** `options.cause` is the failure beneath this one. */
  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Types an error from the core. One without a known code is a panic. */
export function fromNative(cause: unknown): LexmineError {
  if (cause instanceof LexmineError) return cause;
  const { code, message } = cause as NodeJS.ErrnoException;
  const known = ERROR_CODES.find((candidate) => candidate === code);
  return new LexmineError(known ?? 'INTERNAL', known ? message : `internal error: ${message}`, { cause });
}

/** Refuses a count that is not a whole number of at least `least`. */
export function requireCount(name: string, value: number, least = 1): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new LexmineError('INVALID_ARGUMENT', `${name} must be a whole number of at least ${least}, not ${value}`);
}

/** Refuses anything but a number from 0 to 1. */
export function requireScore(name: string, value: number): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value;
  throw new LexmineError('INVALID_ARGUMENT', `${name} must be a number from 0 to 1, not ${value}`);
}

/** Refuses a field that is not one of those known, since a misspelt option would otherwise be dropped in silence. */
export function requireKnown(what: string, value: object, known: readonly string[]): void {
  const unknown = Object.entries(value).find(([name, field]) => field !== undefined && !known.includes(name));
  if (unknown) throw new LexmineError('INVALID_ARGUMENT', `"${unknown[0]}" is no ${what}; use ${known.join(', ')}`);
}

/** Why the system or a library failed, in one line without codes. */
export function reasonOf(cause: unknown): string {
  const { errno, syscall, message = String(cause) } = cause as NodeJS.ErrnoException;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || message.split('\n', 1)[0];
}

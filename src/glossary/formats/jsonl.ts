import { tracked, type Worksheet } from './editable.js';

/** An entry a line, with a user's own fields beside the others. */
export function* writeJsonLines(sheet: Worksheet): Generator<string> {
  for (const [{ extra, ...entry }, tracking] of tracked(sheet)) {
    yield `${JSON.stringify({ ...entry, ...extra, tracking })}\n`;
  }
}

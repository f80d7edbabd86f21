/** Runs one case for `main.ts`, in a process of its own so that no case inherits another's garbage or compiled code. */
import { promisify } from 'node:util';
import type { Case } from './case.ts';

const [name, settings] = process.argv.slice(2);
const run: Case = (await import(new URL(`cases/${name}.ts`, import.meta.url).href)).default;
// A figure must have left before the case blocks this thread again, or fails.
const send = promisify((figure: object, sent: (error: Error | null) => void) => process.send?.(figure, sent));
for await (const figure of run(JSON.parse(settings))) await send(figure);

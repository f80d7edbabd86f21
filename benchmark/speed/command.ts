/** Runs the `lexmine` command as a whole process. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/lexmine.js', import.meta.url));

/**
 * Loaded before the command, to write its peak resident memory, in kilobytes, to descriptor 3 as it exits. On Linux
 * `maxRSS` would start from the size of the parent.
 */
const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync, writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  const peak = () => process.platform === 'linux'
    ? readFileSync('/proc/self/status', 'utf8').match(/VmHWM:[^0-9]*([0-9]+)/)[1]
    : String(process.resourceUsage().maxRSS);
  if (isMainThread) process.on('exit', () => writeSync(3, peak()));
`)}`;

export interface Outcome {
  readonly output: string;
  readonly peakMegabytes: number;
}

/** Throws unless the command succeeds. */
export async function lexmine(...args: string[]): Promise<Outcome> {
  const child = spawn(process.execPath, ['--import', REPORT_MEMORY, BIN, ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  const streams = [child.stdio[1], child.stdio[3]].map((stream) => text(stream as Readable));
  const [[code], output, kilobytes] = await Promise.all([once(child, 'close'), streams[0], streams[1]]);
  if (code !== 0) throw new Error(`lexmine ${args.join(' ')} exited with ${code}`);
  return { output, peakMegabytes: (Number(kilobytes) * 1024) / 1e6 };
}

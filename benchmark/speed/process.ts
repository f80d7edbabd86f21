/** The time and peak memory of a whole process. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const LEXMINE = fileURLToPath(new URL('../../bin/lexmine.js', import.meta.url));
const REPORTER = fileURLToPath(new URL('usage.cjs', import.meta.url));

export interface Usage {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
  /** Of its standard output, which is thrown away. */
  readonly lines: number;
}

/** Runs Node, and throws unless it succeeds. A `server` is timed until it prints, and is then interrupted. */
export async function node(args: readonly string[], { server = false } = {}): Promise<Usage> {
  const start = performance.now();
  const child = spawn(process.execPath, ['--require', REPORTER, ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  let lines = 0;
  let interrupted: number | undefined;
  child.stdout?.on('data', (chunk: Buffer) => {
    for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) lines++;
    if (!server || interrupted) return;
    interrupted = performance.now();
    child.kill('SIGINT');
  });
  const [report, [code, signal]] = await Promise.all([text(child.stdio[3] as Readable), once(child, 'close')]);
  const seconds = ((interrupted ?? performance.now()) - start) / 1000;
  if (code !== 0 && !interrupted) throw new Error(`${args.join(' ')} ended with ${signal ?? code}`);
  return { ...JSON.parse(report), seconds, lines };
}

export function lexmine(...args: string[]): Promise<Usage> {
  return node([LEXMINE, ...args]);
}

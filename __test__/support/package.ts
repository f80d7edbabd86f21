import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folder } from './command.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A user's project that holds `files`, and in which 'lexmine' is this checkout. */
export function project(t, files = {}) {
  const root = folder(t, files);
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(ROOT, join(root, 'node_modules/lexmine'), 'junction');
  return root;
}

/** Runs a program to its end. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1 << 26, ...options }, (error, stdout, stderr) =>
      resolve({ stdout, stderr, code: error ? (error.code ?? error.signal) : 0 }),
    );
  });
}

export const node = (args, options) => run(process.execPath, args, options);

/** The names under "Commands:" in a help text. */
export function commandsIn(help) {
  const [, list = ''] = /^Commands:\n((?:.+\n)+)/m.exec(help) ?? [];
  return [...list.matchAll(/^ {2}([\w-]+)/gm)].map(([, name]) => name).filter((name) => name !== 'help');
}

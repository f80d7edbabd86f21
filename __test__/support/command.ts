import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/lexmine.js', import.meta.url));

/** Runs the command to its end. */
export function lexmine(args, { input = '', ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, [BIN, ...args], options);
    const result = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        result[stream] += text;
      });
    }
    child.on('error', reject).on('close', (code) => resolve({ ...result, code }));
    child.stdin.on('error', () => {}).end(input);
  });
}

/** A folder that holds `files` (path to content) and goes when the test ends. */
export function folder(t, files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'lexmine-'));
  t.teardown(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const toLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

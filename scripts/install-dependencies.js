/** Runs `npm ci` unless node_modules already holds what the lock file lists. Plain JavaScript, as nothing is installed. */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const ROOT = new URL('..', import.meta.url);

function read(path) {
  const url = new URL(path, ROOT);
  return existsSync(url) ? JSON.parse(readFileSync(url, 'utf8')) : undefined;
}

// npm passes over an optional package that is for another platform.
const lacking = Object.entries(read('package-lock.json').packages).find(
  ([path, { version, optional }]) => path && !optional && read(`${path}/package.json`)?.version !== version,
);

if (lacking) {
  if (lstatSync(new URL('node_modules', ROOT), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error(`${lacking[0]} is out of date, and node_modules is a link; run npm ci where it leads`);
    process.exit(1);
  }
  // The caller builds, so `prepare` must not. The other flags undo what an outer npm command passes down.
  const command = 'npm ci --ignore-scripts --include=dev --no-global --no-dry-run';
  process.exitCode = spawnSync(command, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}

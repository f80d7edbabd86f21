/** `npm run bench`: runs the files in `cases/`, most of which race lexmine against a rival and check that they agree. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import type { Bench, Figure } from './case.ts';
import { scaleOption } from './options.ts';
import { chart, grid, rounded, table } from './report.ts';

interface Flags {
  readonly scale: number;
  readonly peers?: true;
  readonly data?: string;
  readonly keep?: string;
  readonly run: boolean;
  readonly json?: true;
  readonly svg?: string;
}

const CASES = new URL('cases/', import.meta.url);
const names = readdirSync(CASES).map((file) => basename(file, '.ts'));

const command = new Command('npm run bench --')
  .addArgument(new Argument('[case...]', 'the cases to run (default: all)').choices(names))
  .option('--peers', 'race the Python peers too, installing them in .cache/ (needs python3 and micromamba)')
  .option('--data <folder>', 'the public data sets, for the cases that run whole commands')
  .addOption(scaleOption())
  .option('--keep <file>', "add this run's figures to those in a JSON file, and report them all")
  .option('--no-run', 'run nothing, and report the figures of --keep')
  .option('--json', 'end with the figures as one line of JSON')
  .option('--svg <file>', 'draw the speed-ups as a bar chart')
  .parse();
const { scale, peers = false, data, keep, run, json, svg } = command.opts<Flags>();
if (!run && !(keep && existsSync(keep))) command.error('--no-run needs the file of an earlier run with --keep');

const scratch = mkdtempSync(join(tmpdir(), 'lexmine-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
const bench: Bench = { scale, peers, data: data && resolve(data), scratch };

/** By key, so that a figure which is measured again replaces the one that was kept. */
const byKey: Record<string, Figure> = keep && existsSync(keep) ? JSON.parse(readFileSync(keep, 'utf8')) : {};
const chosen = command.args.length > 0 ? command.args : names;
for (const name of run ? chosen : []) {
  const start = performance.now();
  let measured = false;
  const child = fork(new URL('run-case.ts', import.meta.url), [name, JSON.stringify(bench)]);
  child.on('message', (figure: Figure) => {
    byKey[figure.key] = figure;
    measured = true;
  });
  const [code] = await once(child, 'close');
  const took = `${Math.round((performance.now() - start) / 1000)} s`;
  // The other cases' figures took minutes, and still stand if this one fails.
  if (code !== 0) process.exitCode = 1;
  console.error(`${name}: ${code !== 0 ? 'failed' : measured ? took : 'skipped, as it needs --data or --peers'}`);
  if (keep) writeFileSync(keep, JSON.stringify(byKey));
}

const figures = Object.values(byKey);
const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}, scale ${scale}\n`;
console.log([machine, table(figures), grid(figures)].filter(Boolean).join('\n'));
if (svg) writeFileSync(svg, chart(figures));
if (json) console.log(JSON.stringify(Object.fromEntries(figures.map(({ key, value }) => [key, rounded(value)]))));

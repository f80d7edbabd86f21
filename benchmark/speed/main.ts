/** `npm run bench`: runs the files in `cases/`, each of which races lexmine against a rival and checks that they agree. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import type { Bench, Figure } from './case.ts';
import { chart, rounded, table } from './report.ts';

interface Flags {
  readonly scale: number;
  readonly peers?: true;
  readonly data?: string;
  readonly json?: true;
  readonly svg?: string;
}

const CASES = new URL('cases/', import.meta.url);
const names = readdirSync(CASES).map((file) => basename(file, '.ts'));

function parseScale(value: string): number {
  if (Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a number above 0.');
}

const command = new Command('npm run bench --')
  .addArgument(new Argument('[case...]', 'the cases to run (default: all)').choices(names))
  .option('--peers', 'race the Python peers too, installing them in .cache/ (needs python3 and micromamba)')
  .option('--data <folder>', 'the public data sets, for the cases that run whole commands')
  .option('--scale <factor>', 'multiply the size of every input', parseScale, 1)
  .option('--json', 'end with the figures as one line of JSON')
  .option('--svg <file>', 'draw the speed-ups as a bar chart')
  .parse();
const { scale, peers = false, data, json, svg } = command.opts<Flags>();

const scratch = mkdtempSync(join(tmpdir(), 'lexmine-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
const bench: Bench = { scale, peers, data: data && resolve(data), scratch };

const figures: Figure[] = [];
for (const name of command.args.length > 0 ? command.args : names) {
  const [start, before] = [performance.now(), figures.length];
  const child = fork(new URL('run-case.ts', import.meta.url), [name, JSON.stringify(bench)]);
  child.on('message', (figure) => figures.push(figure as Figure));
  const [code] = await once(child, 'close');
  const took = `${Math.round((performance.now() - start) / 1000)} s`;
  // The other cases' figures took minutes, and still stand if this one fails.
  if (code !== 0) process.exitCode = 1;
  console.error(
    `${name}: ${code !== 0 ? 'failed' : figures.length > before ? took : 'skipped, as it needs --data or --peers'}`,
  );
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}, scale ${scale}\n`);
console.log(table(figures));
if (svg) writeFileSync(svg, chart(figures));
if (json) console.log(JSON.stringify(Object.fromEntries(figures.map(({ key, value }) => [key, rounded(value)]))));

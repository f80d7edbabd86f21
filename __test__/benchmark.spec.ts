import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import type { Figure } from '../benchmark/speed/case.ts';
import { grid } from '../benchmark/speed/report.ts';

function bench(...args: string[]): Record<string, number> {
  const command = ['--import', '@oxc-node/core/register', 'benchmark/speed/main.ts', '--scale', '0.001', '--json'];
  const output = execFileSync(process.execPath, [...command, ...args], { encoding: 'utf8', stdio: 'pipe' });
  return JSON.parse(output.trimEnd().split('\n').at(-1) as string);
}

test('the JSON line and the chart hold the figures of separate runs', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'lexmine-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const [kept, svg] = [join(folder, 'figures.json'), join(folder, 'speed.svg')];
  const first = bench('ppm', '--keep', kept);
  const both = bench('counting', 'pagerank', '--keep', kept);
  t.is(both.ppm, first.ppm);
  for (const key of ['ppm', 'counting', 'pageRank']) t.true(both[key] > 0, key);
  t.deepEqual(bench('--no-run', '--keep', kept, '--svg', svg), both);
  t.regex(readFileSync(svg, 'utf8'), /Compression ratios.*Support counting.*PageRank/s);
});

test('the grid marks the slowest word of each column, among the jobs that read every kind of input', (t) => {
  const cell = (work: string, column: string, value: number, words: number): Figure => ({
    key: work + column,
    work,
    value,
    unit: 's',
    cell: { size: 'large', column, words, megabytes: 100 },
  });
  const rows = grid([
    cell('index', 'text', 1, 1000),
    cell('define', 'text', 2, 1000),
    cell('train', 'text', 50, 1000),
    cell('index', 'PDF', 4, 500),
    cell('define', 'PDF', 3, 500),
  ]).split('\n');
  t.deepEqual(
    rows.slice(3, 6).map((row) => row.replace(/ +/g, ' ')),
    [
      '| index | 1.00 100 1K 1.0× | 4.00 100 125 8.0×* |',
      '| define | 2.00 100 500 2.0×* | 3.00 100 167 6.0× |',
      '| train | 50.00 100 20 | |',
    ],
  );
});

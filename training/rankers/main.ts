/**
 * Rebuilds the three rankers in `models/`, the same bytes each time:
 *
 *     npm run rankers -- DATA [--glossary] [--vectors PYTHON | --left-out | --ablate FEATURES...]
 *
 * `--glossary` takes only the glossary's ranker, which must follow any change of the definition models. `--vectors`
 * first rebuilds `models/words.vectors`, with a Python that has torch and transformers. `--left-out` and `--ablate`
 * change no model: they print the figures of docs/quality/.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { prepareGlossaries, reportGlossaries } from './glossaries.ts';
import { reportLeftOut } from './left-out.ts';
import { prepare } from './prepare.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MODELS = join(ROOT, 'models');

const { values, positionals } = parseArgs({
  options: {
    glossary: { type: 'boolean' },
    vectors: { type: 'string' },
    'left-out': { type: 'boolean' },
    ablate: { type: 'boolean' },
  },
  allowPositionals: true,
});
const [data, ...features] = positionals;
if (data === undefined)
  throw new Error('usage: npm run rankers -- DATA [--glossary] [--vectors PYTHON | --left-out | --ablate ...]');
if (values.glossary && values.vectors) throw new Error('new vectors need every ranker refitted, so drop --glossary');

const folder = mkdtempSync(join(tmpdir(), 'lexmine-rankers-'));
const CARGO = ['run', '--quiet', '--release', '--package', 'lexmine-rankers', '--'];
const run = (...args: string[]): unknown => execFileSync('cargo', [...CARGO, ...args], { cwd: ROOT, stdio: 'inherit' });

async function fitTerms(): Promise<void> {
  const suites = await prepare(resolve(data), folder, values.vectors !== undefined);
  if (values.vectors !== undefined) {
    const [words, embedded] = [join(folder, 'words.tsv'), join(folder, 'embedded.tsv')];
    writeFileSync(words, execFileSync('cargo', [...CARGO, suites, 'words'], { cwd: ROOT, maxBuffer: 2 ** 26 }));
    execFileSync(values.vectors, [join(ROOT, 'training/rankers/vectors.py'), words, embedded], { stdio: 'inherit' });
    run(suites, 'vectors', embedded, MODELS);
  }
  if (values['left-out']) {
    run(suites, 'expansion', folder, '--folds');
    reportLeftOut(resolve(data), folder);
  } else if (values.ablate) {
    run(suites, 'ablate', ...features);
  } else {
    run(suites, 'expansion', MODELS);
    run(suites, 'terms', MODELS);
  }
}

async function fitGlossary(): Promise<void> {
  const suites = await prepareGlossaries(resolve(data), folder);
  if (values['left-out'] || values.ablate) run(suites, 'glossary', folder, '--folds', ...features);
  else run(suites, 'glossary', MODELS);
  if (values['left-out']) reportGlossaries(resolve(data), folder);
}

try {
  if (!values.glossary) await fitTerms();
  if (values.glossary || !values.ablate) await fitGlossary();
} finally {
  rmSync(folder, { recursive: true });
}

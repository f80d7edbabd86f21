/** Installs the Python peers and the PDF manuals under `.cache/peers/` on first use, and runs the scripts in `peers/`. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Bench, brief, scaled } from './case.ts';
import { countWords, sample, scratchFile } from './data.ts';

const CACHE = fileURLToPath(new URL('../../.cache/peers', import.meta.url));
const SCRIPTS = fileURLToPath(new URL('peers', import.meta.url));

const PYPI = ['scipy', 'igraph', 'scikit-learn', 'gensim', 'liblinear-official'];
/** A small model of each language. They come from conda-forge: the like-named packages on PyPI are not their makers'. */
export const SPACY_MODELS = { en: 'en_core_web_sm', ja: 'ja_core_news_md', zh: 'zh_core_web_sm' };
const CONDA = ['python=3.11', 'click', 'spacy', ...Object.values(SPACY_MODELS).map((model) => `spacy-model-${model}`)];

/** pyate imports `pkg_resources`, which later versions of setuptools lack. */
const EXTRACTORS = ['yake', 'pyate', 'setuptools<81'];
const MANUALS = ['octave-doc', 'r-doc-pdf'];

/** The commands that fill each folder. They run in the folder above it. */
const INSTALL = {
  pypi: (prefix: string): string[][] => [
    ['python3', '-m', 'venv', prefix],
    [python(prefix), '-m', 'pip', 'install', ...PYPI],
  ],
  spacy: (prefix: string): string[][] => [['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', ...CONDA]],
  extractors: (prefix: string): string[][] => [
    [python(installed('spacy')), '-m', 'venv', '--system-site-packages', prefix],
    [python(prefix), '-m', 'pip', 'install', ...EXTRACTORS],
  ],
  manuals: (prefix: string): string[][] => [
    ['apt-get', 'download', ...MANUALS],
    ['sh', '-c', 'for deb in *.deb; do dpkg -x "$deb" "$0" && rm "$deb" || exit; done', prefix],
  ],
};

type Environment = Exclude<keyof typeof INSTALL, 'manuals'>;

const python = (prefix: string): string => join(prefix, 'bin/python');

/** The folder that holds something, which is installed first if need be. */
export function installed(name: keyof typeof INSTALL): string {
  mkdirSync(CACHE, { recursive: true });
  // An environment records its own path, which must outlive any link to the cache.
  const prefix = join(realpathSync(CACHE), name);
  const stamp = join(prefix, 'installed');
  if (!existsSync(stamp)) {
    for (const [program, ...args] of INSTALL[name](prefix))
      execFileSync(program, args, { cwd: CACHE, stdio: [0, 2, 2] });
    writeFileSync(stamp, '');
  }
  return prefix;
}

/** Runs `peers/SCRIPT` on the cores that this process has, whose number is in `CORES`, and parses its last line. */
export function runPeer<Report>(environment: Environment, script: string, args: readonly (string | number)[]): Report {
  // A kernel that is forced on OpenBLAS for an old build's sake would slow a current numpy.
  const { OPENBLAS_CORETYPE: _kernel, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const output = execFileSync(python(installed(environment)), [join(SCRIPTS, script), ...args.map(String)], {
    env: { ...inherited, CORES: String(availableParallelism()) },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return JSON.parse(output.trimEnd().split('\n').at(-1) as string);
}

/** Has spaCy tag and parse some texts, one process a core. Loading the model is left off its clock. */
export function parseWithSpacy(
  bench: Bench,
  model: string,
  texts: readonly string[],
): { seconds: number; words: number } {
  return runPeer('spacy', 'parse.py', [model, scratchFile(bench, 'texts.json', JSON.stringify(texts))]);
}

/** spaCy would need a quarter of an hour for the encyclopedia. */
const SPACY_SAMPLE_WORDS = 300_000;

/** spaCy's words a second on a sample of some English texts, as one side of a `rateRatio`. */
export function spacyRate(bench: Bench, texts: readonly string[]): { against: string; theirs: number } {
  const some = sample(texts, scaled(bench, SPACY_SAMPLE_WORDS) / countWords(texts));
  const theirs = countWords(some) / parseWithSpacy(bench, SPACY_MODELS.en, some).seconds;
  return { against: `spaCy tagging and parsing ${brief(countWords(some))} of the words`, theirs };
}

/** Installs the Python peers under `.cache/peers/` on first use, and runs the scripts in `peers/`. */
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../.cache/peers', import.meta.url));
const SCRIPTS = fileURLToPath(new URL('peers', import.meta.url));

const PYPI = ['scipy', 'igraph', 'scikit-learn', 'gensim', 'liblinear-official'];
/** A small model of each language. They come from conda-forge: the like-named packages on PyPI are not their makers'. */
export const SPACY_MODELS = { en: 'en_core_web_sm', ja: 'ja_core_news_md', zh: 'zh_core_web_sm' };
const CONDA = ['python=3.11', 'click', 'spacy', ...Object.values(SPACY_MODELS).map((model) => `spacy-model-${model}`)];

const INSTALL = {
  pypi: (prefix: string) => [
    ['python3', '-m', 'venv', prefix],
    [join(prefix, 'bin/python'), '-m', 'pip', 'install', ...PYPI],
  ],
  spacy: (prefix: string) => [['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', ...CONDA]],
};

/** `pypi` has scipy, igraph, scikit-learn, gensim and liblinear; `spacy` has spaCy and a model for each language. */
export type Environment = keyof typeof INSTALL;

function python(environment: Environment): string {
  const prefix = join(CACHE, environment);
  const stamp = join(prefix, 'installed');
  if (!existsSync(stamp)) {
    for (const [program, ...args] of INSTALL[environment](prefix)) execFileSync(program, args, { stdio: [0, 2, 2] });
    writeFileSync(stamp, '');
  }
  return join(prefix, 'bin/python');
}

/** Runs `peers/SCRIPT` on the cores that this process has, whose number is in `CORES`, and parses its last line. */
export function runPeer<Report>(environment: Environment, script: string, args: readonly (string | number)[]): Report {
  // A kernel that is forced on OpenBLAS for an old build's sake would slow a current numpy.
  const { OPENBLAS_CORETYPE: _kernel, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const output = execFileSync(python(environment), [join(SCRIPTS, script), ...args.map(String)], {
    env: { ...inherited, CORES: String(availableParallelism()) },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return JSON.parse(output.trimEnd().split('\n').at(-1) as string);
}

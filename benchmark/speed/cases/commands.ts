/** Every command as a whole process, and the API's call that does its work, on each size and kind of input. */
import { join } from 'node:path';
import {
  Analyser,
  Corpus,
  countShard,
  DefinitionModel,
  evaluateDefinitions,
  extractDefinitions,
  extractTerms,
  Glossary,
  maskSentences,
  Review,
  readLabelledSentences,
  scoreSentences,
  selectPatterns,
  Tagger,
  trainFromPatterns,
} from 'lexmine';
import type { Bench, Figure } from '../case.ts';
import { scratchFile } from '../data.ts';
import {
  type Documents,
  documentsFor,
  KINDS,
  rowsFor,
  type Setting,
  SIZES,
  sentencesFor,
  treebankFor,
} from '../inputs.ts';
import { time } from '../measure.ts';
import { LEXMINE, node } from '../process.ts';

/** A command's name and arguments, the name of its call, the call, and the words that both go through. */
type Job = readonly [
  name: string,
  args: readonly string[],
  callName: string,
  call: () => Promise<unknown>,
  words?: number,
];

/** Training gets this share of the words that other jobs do, as it is far slower. */
const TRAINING_SHARE = 0.1;

async function drain(results: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of results);
}

/** Each job writes a new file: `glossary` and `review` would otherwise merge the last one's. */
const output = ({ bench, size, kind }: Setting, name: string): string =>
  join(bench.scratch, `${size}-${kind}-out-${name}`);

/** `index` comes first, as the grid compares the others with its first cell. */
function documentJobs(setting: Setting, { paths, documents, words, corpus, terms }: Documents): Job[] {
  const options = { language: setting.language };
  const out = (name: string): string => output(setting, name);
  const seeds = terms.slice(0, 3);
  const query = [...seeds, ...paths.flatMap((path) => ['--corpus', path])];
  const list = scratchFile(setting.bench, 'tagged-terms.txt', terms.join('\n'));
  const jsonl = [...paths, '--format', 'jsonl'];
  const index = async () => (await Corpus.from(documents, options)).save(out('api.index'));
  const review = async () => (await Review.start(documents, { ...options, out: out('api.csv'), open: false })).close();
  // biome-ignore format: one job a line
  return [
    ['index', [...paths, '--out', out('index')], 'Corpus.from, save', index, words],
    ['terms', jsonl, 'extractTerms', () => drain(extractTerms(documents, options)), words],
    ['expand', query, 'expandAll, open index', () => corpus.expandAll([{ seeds }]), words],
    ['expand --method paper', query, 'expandAll, paper', () => corpus.expandAll([{ seeds }], { method: 'paper' }), words],
    ['tag', [...jsonl, '--terms', list], 'tagSources', () => drain(new Tagger(terms).tagSources(documents, options)), words],
    ['define', jsonl, 'extractDefinitions', () => drain(extractDefinitions(documents, options)), words],
    ['glossary', jsonl, 'Glossary.from', () => Glossary.from(documents, options), words],
    ['review', [...paths, '--no-open', '--out', out('review.csv')], 'Review.start, close', review],
  ];
}

/** The jobs that read sentences, leads, treebanks or nothing. Each step of `count` reads what the last one wrote. */
async function recordJobs(setting: Setting): Promise<Job[]> {
  const { language } = setting;
  const options = { language };
  const { path, sentences, words } = await sentencesFor(setting);
  const leads = await rowsFor(setting, 'wikipedia-leads.jsonl', TRAINING_SHARE);
  const background = await sentencesFor(setting, TRAINING_SHARE);
  const treebank = treebankFor(setting);
  const data = { definitions: leads.path, background: background.path };
  const training = ['--definitions', leads.path, '--background', background.path];
  const trained = leads.words + background.words;
  const [model, analyser, masked, counts, patterns] = ['model', 'analyser', 'masked', 'counts', 'patterns'].map(
    (name) => output(setting, name),
  );
  // biome-ignore format: one job a line
  const jobs: Job[] = [
    ['score', [path], 'scoreSentences', () => scoreSentences(sentences, options), words],
    ['train', [...training, '--out', model], 'DefinitionModel.train', () => DefinitionModel.train(data, options), trained],
    ['train-analyser', [treebank.path, '--out', analyser], 'Analyser.train', () => Analyser.train(treebank.path, options), treebank.words],
    ['patterns', ['--model', model], 'load, patterns', async () => (await DefinitionModel.load(model)).patterns()],
    ['count mask', [...training, '--out', masked], 'maskSentences', () => drain(maskSentences(data, options)), trained],
    ['count shard', [masked, '--out', counts], 'countShard', () => drain(countShard([masked])), trained],
    ['count select', [counts, '--out', patterns], 'selectPatterns', () => drain(selectPatterns([counts])), trained],
    ['count train', [...training, '--patterns', patterns, '--out', model], 'trainFromPatterns', () => trainFromPatterns(data, [patterns], model, options), trained],
  ];
  if (language !== 'en') return jobs;
  const labelled = await rowsFor(setting, 'deft.jsonl', 1);
  const evaluate = async () => evaluateDefinitions(await readLabelledSentences(labelled.path), options);
  return [...jobs, ['evaluate', ['--labelled', labelled.path], 'evaluateDefinitions', evaluate, labelled.words]];
}

async function* column(setting: Setting): AsyncIterable<Figure> {
  const { size, kind, language } = setting;
  const figure = (work: string, value: number, words?: number, megabytes?: number): Figure => ({
    key: `${work.trim()} (${size} ${kind})`,
    work,
    value,
    unit: 's',
    cell: { size, column: kind, words, megabytes },
  });
  const input = await documentsFor(setting);
  const others = kind === 'text' || kind === 'Chinese' ? await recordJobs(setting) : [];
  for (const [name, args, callName, call, words] of [...documentJobs(setting, input), ...others]) {
    // These two steps read lines that are already analysed, and take no language.
    const lang = name === 'count shard' || name === 'count select' ? [] : ['--lang', language];
    const usage = await node([LEXMINE, ...name.split(' '), ...args, ...lang], { server: name === 'review' });
    yield figure(name, usage.seconds, words, usage.megabytes);
    yield figure(`  ${callName}`, (await time(call, 1)).seconds, words);
  }
  yield figure('readDocuments, in the API', input.seconds, input.words);
  input.corpus.close();
}

export default async function* (bench: Bench): AsyncIterable<Figure> {
  const { data } = bench;
  if (!data) return;
  for (const size of SIZES) {
    for (const kind of KINDS) yield* column({ bench, data, size, kind, language: kind === 'Chinese' ? 'zh' : 'en' });
  }
}

/**
 * Rebuilds the shipped definition models:
 *
 *     npm run models -- DATA [LANGUAGE...] [--python PYTHON]
 *
 * Each model keeps its network, and is the same bytes each time. With a Python that has torch and transformers, the
 * networks are taught anew first, in .cache/school.
 */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { openClassifier } from '../../dist/definitions/classifier.js';
import { train } from '../../dist/definitions/training/train.js';
import { runJob } from '../../dist/runtime/job.js';
import { type Native, native } from '../../dist/runtime/native.js';
import { type Material, readMaterial } from './material.ts';
import { RECIPES } from './recipes.ts';
import { School } from './school.ts';
import { trainingSentences } from './sentences.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const modelPath = (language: string): string => join(ROOT, 'models', `${language}.model`);

async function newStudent(school: School, language: string): Promise<Native.Student> {
  const folder = await school.student(language);
  const bytes = (name: string): ArrayBuffer => Uint8Array.from(readFileSync(join(folder, name))).buffer;
  const [vocabulary, weights] = [new Uint32Array(bytes('vocabulary')), new Float32Array(bytes('weights'))];
  copyFileSync(join(folder, 'check.txt'), join(ROOT, 'crates/core/tests/student', `${language}.txt`));
  return runJob({}, (job) => native.newStudent(job, vocabulary, weights, RECIPES[language].blending));
}

async function shippedStudent(language: string): Promise<Native.Student> {
  const { model } = await openClassifier(modelPath(language), {});
  const student = native.studentOf(model, RECIPES[language].blending);
  if (!student) throw new Error(`${modelPath(language)} has no network; teach one with --python`);
  return student;
}

const { values, positionals } = parseArgs({ options: { python: { type: 'string' } }, allowPositionals: true });
const [data, ...chosen] = positionals;
if (data === undefined) throw new Error('usage: npm run models -- DATA [LANGUAGE...] [--python PYTHON]');

const materials: Record<string, Material> = {};
for (const language of Object.keys(RECIPES)) materials[language] = await readMaterial(data, language);
const school = values.python && new School(join(ROOT, '.cache/school'), values.python, materials);
for (const language of chosen.length > 0 ? chosen : Object.keys(RECIPES)) {
  const student = await (school ? newStudent(school, language) : shippedStudent(language));
  const sentences = trainingSentences(materials[language]);
  const { c, threshold } = RECIPES[language];
  const { model } = await train({ sentences }, { language, c, threshold }, student);
  await runJob({}, (job) => model.save(job, modelPath(language)));
  console.log(`${language}: ${sentences.length} sentences, ${model.patterns(undefined, 2 ** 31).length} patterns`);
}

/** Fine-tunes the teachers and trains the students, in a folder that holds each step's result. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DefinitionModel } from '../../dist/index.js';
import { runJob } from '../../dist/runtime/job.js';
import { native } from '../../dist/runtime/native.js';
import { shippedAnalyser } from '../../dist/syntax/shipped.js';
import { tokenizeSentences } from '../../dist/text/tokens.js';
import { type Exercise, labelledExercises, lesson } from './lessons.ts';
import type { Material } from './material.ts';
import { pool } from './pool.ts';
import { RECIPES } from './recipes.ts';
import { trainingSentences } from './sentences.ts';

/** The teacher's learning rate in each lesson. */
const RATES = ['5e-5', '3e-5'];
/** The multilingual teacher also learns from one English sentence in this many. */
const ENGLISH_SHARE = 3;

const jsonLines = (rows: readonly object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Writes sentences, and beside them what the network is told of each word, with its offsets. */
export async function writeSentences(path: string, rows: readonly { text: string }[], language: string): Promise<void> {
  const analyser = await shippedAnalyser(language);
  if (!analyser) throw new Error(`there is no analyser for ${language}`);
  const { tokens, starts, ends } = tokenizeSentences(
    rows.map(({ text }) => text),
    language,
  );
  const words = await runJob({}, (job) => native.studentInputs(job, analyser, tokens));
  for (let at = 0; at < words.length; at += 8)
    [words[at + 1], words[at + 2]] = [starts[words[at + 1]], ends[words[at + 2] - 1]];
  writeFileSync(`${path}.jsonl`, jsonLines(rows));
  writeFileSync(`${path}.words`, words);
}

/** The steps take hours together, so one whose result is in the folder is not run again. */
export class School {
  readonly #folder: string;
  readonly #python: string;
  readonly #materials: Readonly<Record<string, Material>>;

  constructor(folder: string, python: string, materials: Readonly<Record<string, Material>>) {
    [this.#folder, this.#python, this.#materials] = [folder, python, materials];
    mkdirSync(folder, { recursive: true });
  }

  /** Gives the folder of the language's student. */
  async student(language: string): Promise<string> {
    const [folder, material, recipe] = [join(this.#folder, language), this.#materials[language], RECIPES[language]];
    const path = (name: string): string => join(folder, name);
    mkdirSync(folder, { recursive: true });
    if (!existsSync(path('pool.words'))) {
      const plain = await DefinitionModel.train({ sentences: trainingSentences(material) }, { language, c: recipe.c });
      const rows = (await pool(material, plain)).map((text) => ({ text }));
      await writeSentences(path('lesson'), labelledExercises(material), language);
      await writeSentences(path('pool'), rows, language);
    }
    const teacher = this.#teacher(recipe.teacher);
    this.#make(path('pool.marks'), 'teacher.py', 'mark', teacher, path('pool.jsonl'), path('pool.marks'));
    this.#make(path('check.txt'), 'student.py', folder, teacher, ...recipe.student.map(String));
    return folder;
  }

  /** Gives the folder of a pretrained model that has had the lessons of all its languages. */
  #teacher(name: string): string {
    const exercises = (number: number): Exercise[] =>
      Object.values(this.#materials).flatMap((material) => {
        const own = lesson(material, number);
        if (RECIPES[material.language].teacher === name) return own;
        return material.language === 'en' ? own.filter((_, at) => at % ENGLISH_SHARE === ENGLISH_SHARE - 1) : [];
      });
    return RATES.reduce((earlier, rate, number) => {
      const out = join(this.#folder, `${basename(name)}-${number}`);
      writeFileSync(`${out}.jsonl`, jsonLines(exercises(number)));
      this.#make(out, 'teacher.py', 'learn', earlier, `${out}.jsonl`, rate, out);
      return out;
    }, name);
  }

  #make(result: string, script: string, ...args: string[]): void {
    if (existsSync(result)) return;
    execFileSync(this.#python, ['-B', fileURLToPath(new URL(script, import.meta.url)), ...args], { stdio: 'inherit' });
  }
}

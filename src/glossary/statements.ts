/** Definitions as the core's glossary takes them, and the model's answers to its questions. */
import { type Classifier, classifierFor } from '../definitions/classifier.js';
import { DEFINITION_ORIGINS, type Definition } from '../definitions/definition.js';
import { judgeSentences } from '../definitions/scoring.js';
import type { JobOptions } from '../runtime/job.js';
import type { Native } from '../runtime/native.js';
import { paced } from '../runtime/pace.js';
import { mapAhead } from '../runtime/pipeline.js';
import { normalizeTerm } from '../terms/fold.js';
import { locate, spanAt } from '../text/document.js';

const QUESTIONS_PER_CALL = 1024;

/** In the order in which `Statement::unpack` of `crates/core/src/glossary/statement.rs` reads them. */
export async function pack(
  definitions: readonly Definition[],
  isSure: (definition: Definition) => boolean,
  options: JobOptions,
): Promise<Native.Statements> {
  const numbers = new Float32Array(4 * definitions.length);
  const texts: string[] = [];
  await paced(definitions, 'gathering definitions', options, (found) => {
    const { term, definition, alias, hypernym, sentence, language, origin = 'sentence', score } = found;
    const names = [term, alias, hypernym].map((span) => (span ? normalizeTerm(span.text, language) : ''));
    const parts = [sentence.slice(0, term.start), term.text, sentence.slice(term.end), definition.text];
    const follows = definition.start > term.start;
    numbers.set([DEFINITION_ORIGINS.indexOf(origin), score, Number(isSure(found)), Number(follows)], 4 * texts.length);
    texts.push([...names, language, ...parts, ''].map((part) => part.replaceAll('\0', ' ')).join('\0'));
  });
  return { texts: texts.join(''), numbers };
}

/** What the model of each question's language takes to define its term, however unlikely. It may find no words. */
export async function answer(
  headwords: Native.Headwords,
  own: Classifier | undefined,
  options: JobOptions,
): Promise<Definition[]> {
  function* portions(): Generator<Native.Question[]> {
    for (let start = 0; ; start += QUESTIONS_PER_CALL) {
      const questions = headwords.questions(start, QUESTIONS_PER_CALL);
      if (questions.length === 0) return;
      yield questions;
    }
  }
  const answers: Definition[] = [];
  for await (const some of mapAhead(portions(), (questions) => answerSome(questions, own, options))) {
    answers.push(...some);
    options.onProgress?.({ stage: 'looking for definitions', done: answers.length, unit: 'sentences' });
  }
  return answers;
}

async function answerSome(
  questions: readonly Native.Question[],
  own: Classifier | undefined,
  options: JobOptions,
): Promise<Definition[]> {
  const answers = questions.map(({ passage, language, start, end }): Definition => {
    const { text: sentence, source } = passage;
    const [term, definition] = [spanAt(sentence, start, end), spanAt(sentence, end, end)];
    return { term, definition, sentence, score: 0, source: locate(source, passage), language };
  });
  for (const language of new Set(answers.map(({ language }) => language))) {
    const classifier = await classifierFor(language, own);
    if (!classifier) continue;
    const numbers = [...answers.keys()].filter((number) => answers[number].language === language);
    const asked = numbers.map((number) => answers[number]);
    const sentences = asked.map(({ sentence: text, term: { start, end } }) => ({ text, start, end }));
    const { found } = await judgeSentences(classifier, sentences, { threshold: 0, floor: 0 }, options);
    for (const { sentence, definition, score, hypernym } of found)
      answers[numbers[sentence]] = { ...asked[sentence], definition, score, hypernym };
  }
  return answers;
}

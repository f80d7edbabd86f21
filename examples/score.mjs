// Scores a file of sentences, one a line, and prints those that define a term. Ctrl-C cancels it.
//
//     node score.mjs sentences.txt > definitions.tsv
import { readLines, scoreSentences } from 'lexmine';

const [path] = process.argv.slice(2);
const cancel = new AbortController();
const { signal } = cancel;
process.once('SIGINT', () => cancel.abort());

try {
  const sentences = [];
  for await (const lines of readLines(path, { signal })) for (const line of lines) sentences.push(line);

  const results = await scoreSentences(sentences, {
    signal,
    language: 'en',
    onProgress: ({ done, total }) => process.stderr.write(`\r${done} of ${total} sentences`),
  });
  process.stderr.write('\n');

  for (const [index, { isDefinition, score, term }] of results.entries()) {
    if (isDefinition) console.log(`${score}\t${term.text}\t${sentences[index]}`);
  }
} catch (error) {
  if (!signal.aborted) throw error;
  console.error('\ncancelled');
  process.exitCode = 130;
}

/**
 * Scores the shipped analysers on their treebanks' test splits, as the table in docs/quality/data.md.
 *
 *     node --import @oxc-node/core/register benchmark/quality/analyser.ts $DATA
 */
import { Analyser } from '../../dist/index.js';
import { TREEBANKS, treebankPath } from '../../training/treebanks.ts';

const [data] = process.argv.slice(2);
if (!data) throw new Error('give the folder of the data sets; see docs/analyser.md');

console.log('| Language | Words | Word F1 | Tags | UAS | LAS |\n| --- | ---: | ---: | ---: | ---: | ---: |');
for (const language of Object.keys(TREEBANKS)) {
  const analyser = await Analyser.load(language);
  const { words, wordF1, tagAccuracy, uas, las } = await analyser.evaluate(treebankPath(data, language, 'test'));
  const shares = [wordF1, tagAccuracy, uas, las].map((share) => (100 * share).toFixed(1));
  console.log(`| ${[language, words.toLocaleString('en'), ...shares].join(' | ')} |`);
}

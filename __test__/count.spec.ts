import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { countShard, DefinitionModel, maskSentences, selectPatterns, trainFromPatterns } from '../dist/index.js';
import { folder, lexmine, toLines } from './support/command.ts';

async function gather(chunks) {
  let text = '';
  for await (const chunk of chunks) text += chunk;
  return text.split('\n').slice(0, -1);
}

/** Gives a function that saves lines as a new file. */
function saver(t) {
  const root = folder(t);
  let files = 0;
  return (lines) => {
    const path = join(root, `${files++}.txt`);
    writeFileSync(path, lines.map((line) => `${line}\n`).join(''));
    return path;
  };
}

function trainingData(t, name) {
  const lines = readFileSync(new URL(`../training/${name}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .slice(1, 400);
  const articles = lines.map((line) => ({
    title: /\[\[(.+?)\]\]/.exec(line)?.[1],
    text: line.replace(/[[\]{}]/g, ''),
  }));
  const root = folder(t, {
    'leads.jsonl': toLines(articles.filter(({ title }) => title)),
    'rest.jsonl': toLines(articles.filter(({ title }) => !title)),
  });
  return { definitions: join(root, 'leads.jsonl'), background: join(root, 'rest.jsonl') };
}

for (const name of ['en/manuals', 'ja/manuals']) {
  test(`counting ${name} in shards and parts gives the model that one machine trains`, async (t) => {
    const [data, save] = [trainingData(t, name), saver(t)];
    const masked = await gather(maskSentences(data));
    // One shard has only definitions, and one is empty.
    const shards = [masked.slice(0, 20), [], masked.slice(20, -90), masked.slice(-90)].map(save);
    const patterns = [];
    for (const kind of ['ngram', 'subsequence', 'subtree']) {
      const counts = await Promise.all(shards.map((shard) => gather(countShard([shard], { patterns, parts: 2 }))));
      const parts = ['0', '1'].map((part) =>
        save(
          counts
            .flat()
            .filter((line) => line.startsWith(part))
            .reverse(),
        ),
      );
      const selected = (await Promise.all(parts.map((part) => gather(selectPatterns([part]))))).flat();
      t.true(selected.some((line) => line.includes(`\t${kind}\tpatterns\t`)));
      patterns.push(save(selected));
    }
    const [spread, alone] = [save([]), save([])];
    await trainFromPatterns(data, patterns, spread);
    await (await DefinitionModel.train(data)).save(alone);
    t.true(readFileSync(spread).equals(readFileSync(alone)));
    await t.throwsAsync(gather(countShard(shards, { patterns })), { message: /all three kinds/ });
    await t.throwsAsync(
      trainFromPatterns({ ...data, definitions: [data.definitions, data.definitions] }, patterns, spread),
      {
        message: /use the data and options that were masked/,
      },
    );
  });
}

const SENTENCES = ['en\tdefinition\t<term>/7/2 is/3/0', 'en\tother\t<term>/7/0 a/b/3/1'];

test('a pattern too rare in each shard is selected once the counts are summed', async (t) => {
  const shard = await lexmine(['count', 'shard'], { input: SENTENCES.join('\n') });
  const select = async (shards, ...flags) =>
    (await lexmine(['count', 'select', ...flags], { input: shard.stdout.repeat(shards) })).stdout.replaceAll('\t', '|');
  t.deepEqual(await Promise.all([select(4), select(5), select(5, '--growth', '1', '--support', '1')]), [
    '0|ngram|selected|en|1|4|4|0\n',
    '0|ngram|selected|en|1|5|5|4\n0|ngram|patterns|<term> a/b|0|5|<term> is|5|0|a/b|0|5|is|5|0\n',
    '0|ngram|selected|en|1|5|5|5\n0|ngram|patterns|<term>|5|5|<term> a/b|0|5|<term> is|5|0|a/b|0|5|is|5|0\n',
  ]);
});

test('lines that are lost, repeated or from another step are refused', async (t) => {
  const save = saver(t);
  const masked = save(Array(5).fill(SENTENCES).flat());
  const counts = await gather(countShard([masked], { parts: 2 }));
  const selected = await gather(selectPatterns([save(counts)]));
  const select = (lines) => gather(selectPatterns([save(lines)]));
  const countWith = (lines) => gather(countShard([masked], { patterns: [save(lines)] }));
  for (const [message, call] of [
    [/\.txt: "A cat\." is not a masked sentence/, () => gather(countShard([save(['A cat.'])]))],
    [/not a masked sentence/, () => gather(countShard([save(['en\tother\ta/1/2 b/1/1'])]))],
    [/in en and ja cannot/, () => gather(countShard([masked, save(['ja\tother\tは/1/0'])]))],
    [/not a line of counts/, () => select(SENTENCES)],
    [/lost or repeated/, () => select(counts.slice(0, -1))],
    [/lost or repeated/, () => select([...counts, counts.at(-1)])],
    [/select each kind once/, () => select(selected)],
    [/not selected yet/, () => countWith(counts)],
    [/ngram patterns are incomplete/, () => countWith(selected.filter((line) => line.startsWith('0')))],
    [/ngram patterns are incomplete/, () => countWith([...selected, ...selected])],
  ]) {
    await t.throwsAsync(call, { message, code: 'INVALID_INPUT' });
  }
});

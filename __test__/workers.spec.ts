import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import test from 'ava';
import { scoreSentences } from '../dist/index.js';

const GLACIER = 'A glacier is a large body of ice that moves under its own weight.';
const SENTENCES = [GLACIER, 'We went home early that day.', '氷河とは、自らの重さで流れる巨大な氷の塊である。'];

/** Runs `body` in a new thread, where it has `lexmine`, `data` and `send`. */
function inWorker(body, data) {
  const code = `
    import { parentPort, workerData as data } from 'node:worker_threads';
    import * as lexmine from ${JSON.stringify(new URL('../dist/index.js', import.meta.url))};
    const send = (message) => parentPort.postMessage(message);
    ${body}`;
  return new Worker(new URL(`data:text/javascript,${encodeURIComponent(code)}`), { workerData: data, execArgv: [] });
}

test('several worker threads load the addon at once, and each gets what the main thread gets', async (t) => {
  const body = `
    const corpus = await lexmine.Corpus.from({ text: data.join('\\n\\n') });
    send([await lexmine.scoreSentences(data), await corpus.counts(['glacier'])]);`;
  const workers = Array.from({ length: 4 }, () => inWorker(body, SENTENCES));
  const exits = workers.map((worker) => once(worker, 'exit'));
  const answers = await Promise.all(workers.map((worker) => once(worker, 'message')));
  const scores = await scoreSentences(SENTENCES);
  t.is(scores[0].term.text, 'glacier');
  for (const [answer] of answers) t.deepEqual(answer, [scores, [{ frequency: 1, documents: 1 }]]);
  t.deepEqual(await Promise.all(exits), [[0], [0], [0], [0]]);
});

test('ending a worker in the middle of a call leaves the process and later workers sound', async (t) => {
  const busy = inWorker('await lexmine.scoreSentences(Array(1e6).fill(data), { onProgress: send });', GLACIER);
  const [{ done, total }] = await once(busy, 'message');
  t.true(done < total);
  await busy.terminate();
  const [scores] = await once(inWorker('send(await lexmine.scoreSentences(data));', SENTENCES), 'message');
  t.deepEqual(scores, await scoreSentences(SENTENCES));
});

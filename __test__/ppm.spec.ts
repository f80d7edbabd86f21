import test from 'ava';
import fc from 'fast-check';
import { BaselinePpm } from '../benchmark/baseline/ppm.ts';
import { PpmModel } from '../dist/index.js';

const { log2 } = Math;
const words = (...texts) => texts.map((text) => text.split(' '));
const close = (actual, expected) =>
  actual.length === expected.length && expected.every((value, at) => Math.abs(actual[at] - value) < 1e-9);

function pack(sequences) {
  let end = 0;
  return {
    ids: Uint32Array.from(sequences.flat()),
    ends: Uint32Array.from(sequences, ({ length }) => (end += length)),
  };
}

// After `a b a c` at order 1: the empty context has seen a twice, b and c; `a` has seen b and c; `b` has seen a.
const trained = await PpmModel.train(words('a b a c'), { order: 1, literalBits: 10 });
const A = -log2(1.5 / 4);
const ESCAPE = -log2(1.5 / 4);

test('code lengths are those worked by hand', async (t) => {
  const lengths = await trained.codeLengths(words('a', 'a b a', 'a a', 'a z', 'c b', 'z z'));
  const expected = [
    A,
    A - log2(0.5 / 2) - log2(0.5 / 1),
    A - log2(1 / 2) + A,
    A - log2(1 / 2) + ESCAPE + 10,
    // Nothing ever followed `c`, so leaving that context is free.
    -log2(0.5 / 4) - log2(0.5 / 4),
    // The model learns nothing from the first `z`.
    2 * (ESCAPE + 10),
  ];
  t.true(close(lengths, expected), String(lengths));
});

test('the blank model of a ratio adapts as it codes', async (t) => {
  const ratios = await trained.compressionRatios([...words('a b a', 'z z', 'z y'), []]);
  const expected = [
    (A + 2 + 1) / (10 + (1 + 10) - log2(0.5 / 2)),
    (2 * (ESCAPE + 10)) / (10 + 1),
    (2 * (ESCAPE + 10)) / (10 + (1 + 10)),
    1,
  ];
  t.true(close(ratios, expected), String(ratios));
});

test('no context reaches from one sequence into the next', async (t) => {
  const model = await PpmModel.train(words('a', 'b'), { order: 1 });
  t.true(close(await model.codeLengths(words('a b', 'b a')), [4, 4]));
});

test('the core agrees with the baseline', async (t) => {
  const token = fc.oneof({ weight: 9, arbitrary: fc.nat(3) }, fc.integer({ min: 0, max: 2 ** 32 - 1 }));
  const sequences = fc.array(fc.array(token, { maxLength: 70, size: 'max' }), { maxLength: 6 }).map(pack);
  const agrees = async (training, batch, order, literalBits) => {
    const model = await PpmModel.train(training, { order, literalBits });
    const baseline = new BaselinePpm(training, order, literalBits);
    t.true(close(await model.codeLengths(batch), baseline.codeLengths(batch)));
    t.true(close(await model.compressionRatios(batch), baseline.compressionRatios(batch)));
  };
  await fc.assert(fc.asyncProperty(sequences, sequences, fc.nat(8), fc.integer({ min: 1, max: 64 }), agrees), {
    seed: 1,
  });
});

test('a batch of many stretches gives the same as words and as ids, on any number of threads', async (t) => {
  const sequences = Array.from({ length: 60_000 }, (_, n) => Array.from({ length: n % 12 }, (_, k) => (n * k) % 97));
  const [ids, spelled] = [pack(sequences), sequences.map((sequence) => sequence.map(String))];
  const expected = new BaselinePpm(pack(sequences.slice(0, 20)), 2, 16).compressionRatios(ids);
  const [byIds, byWords] = [
    await PpmModel.train(pack(sequences.slice(0, 20))),
    await PpmModel.train(spelled.slice(0, 20)),
  ];
  const reports = [];
  const ratios = await byIds.compressionRatios(ids, { threads: 1, onProgress: ({ done }) => reports.push(done) });
  t.true(close(ratios, expected));
  t.true(reports.length > 1 && reports.at(-1) === sequences.length);
  t.true(
    Buffer.from(ratios.buffer).equals(Buffer.from((await byWords.compressionRatios(spelled, { threads: 3 })).buffer)),
  );
});

test('a signal stops a batch', async (t) => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
  const batch = new Array(200_000).fill(['a', 'b']);
  await t.throwsAsync(trained.compressionRatios(batch, options), { message: 'enough' });
});

test('wrong calls are refused with their cause', async (t) => {
  const refused = (call, message, code = 'INVALID_ARGUMENT') =>
    t.throwsAsync(call, { name: 'LexmineError', code, message });
  const packed = (ids, ends) => ({ ids: new Uint32Array(ids), ends: new Uint32Array(ends) });
  await refused(PpmModel.train([], { order: 9 }), /order is 9, over the limit of 8/, 'LIMIT');
  await refused(PpmModel.train([], { order: 1.5 }), /order must be a whole number/);
  await refused(PpmModel.train([], { literalBits: 0 }), /literalBits must be a positive number/);
  await refused(PpmModel.train(['not split']), /sequence 0 is not an array/);
  await refused(PpmModel.train(null), /arrays of words, or ids and ends/);
  await refused(PpmModel.train(packed([1, 2], [3])), /last of ends must be the number of ids, 2/);
  await refused(PpmModel.train(packed([1, 2], [2, 1, 2])), /ends must ascend/);
  await refused(trained.codeLengths(packed([1], [1])), /trained on arrays of words/);
});

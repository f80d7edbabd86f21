import test from 'ava';
import fc from 'fast-check';
import { LinearSvm } from '../dist/index.js';
import { toIdLists } from './support/mining.ts';

const near = (actual, expected, within = 1e-4) => Math.abs(actual - expected) < within;

test('reaches the optimum worked out by hand', async (t) => {
  // By symmetry b = 0 and w = ±v, so the objective is v² + 2(1 − v)², least at v = 2/3.
  const svm = await LinearSvm.train(toIdLists([[0], [1]]), [true, false], { tolerance: 1e-6 });
  t.true(near(svm.objective, 2 / 3) && near(svm.bias, 0));
  const margins = await svm.margins(toIdLists([[0], [1, 1], [0, 1], [99]]));
  t.true([2 / 3, -4 / 3, 0, 0].every((expected, row) => near(margins[row], expected)));
});

test('the gradient vanishes at the result, which is the same on any number of threads', async (t) => {
  const examples = fc.array(fc.tuple(fc.array(fc.nat(11)), fc.boolean()), { maxLength: 60, size: 'max' });
  const isOptimal = async (some, c) => {
    const all = [...some, [[11], true], [[], false]];
    const [rows, labels] = [toIdLists(all.map(([row]) => row)), all.map(([, label]) => label)];
    const svm = await LinearSvm.train(rows, labels, { c, tolerance: 1e-5, threads: 1 });
    const weights = [...svm.weights, svm.bias];
    const gradient = [...weights];
    let objective = weights.reduce((sum, weight) => sum + weight ** 2 / 2, 0);
    for (const [row, label] of all) {
      const [features, sign] = [[...row, 12], label ? 1 : -1];
      const slack = Math.max(0, 1 - sign * features.reduce((sum, feature) => sum + weights[feature], 0));
      objective += c * slack ** 2;
      for (const feature of features) gradient[feature] -= 2 * c * sign * slack;
    }
    t.true(gradient.every((slope) => near(slope, 0, 1e-3)));
    t.true(near(svm.objective, objective));
    t.deepEqual((await LinearSvm.train(rows, labels, { c, tolerance: 1e-5, threads: 3 })).weights, svm.weights);
  };
  await fc.assert(fc.asyncProperty(examples, fc.constantFrom(0.01, 0.3, 1), isOptimal), { seed: 1, numRuns: 40 });
});

const rows = toIdLists([[0], [1]]);
for (const [message, code, ...args] of [
  [/both positive and negative/, 'INVALID_INPUT', rows, [1, 1]],
  [/for each of 2 rows/, 'INVALID_ARGUMENT', rows, [1]],
  [/true and false/, 'INVALID_ARGUMENT', rows, [1, -1]],
  [/must be positive/, 'INVALID_ARGUMENT', rows, [1, 0], { c: 0 }],
  [/highest feature/, 'LIMIT', toIdLists([[0], [4e9]]), [1, 0]],
]) {
  test(`refuses with ${message}`, (t) => t.throwsAsync(LinearSvm.train(...args), { message, code }));
}

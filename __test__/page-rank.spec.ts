import test from 'ava';
import fc from 'fast-check';
import { baselinePageRank } from '../benchmark/baseline/pagerank.ts';
import { randomNumbers } from '../benchmark/speed/random.ts';
import { Graph, pageRank } from '../dist/index.js';

const distance = (actual, expected) =>
  expected.reduce((sum, value, at) => sum + Math.abs(actual[at] - value), Math.abs(actual.length - expected.length));

test('scores round a cycle fall geometrically from the prior', async (t) => {
  const [size, restart] = [40, 0.2];
  const follow = 1 - restart;
  // Both ways, since a sweep meets one cycle's nodes in the walk's order and the other's against it.
  for (const step of [1, size - 1]) {
    const sources = Uint32Array.from({ length: size }, (_, node) => node);
    const graph = await Graph.from({ nodeCount: size, sources, targets: sources.map((node) => (node + step) % size) });
    const scores = await graph.pageRank(new Float64Array(size).fill(1, 0, 1), { restart, tolerance: 1e-13 });
    const expected = Array.from(sources, (node) => (restart * follow ** ((node * step) % size)) / (1 - follow ** size));
    t.true(distance(scores, expected) < 1e-11);
  }
});

test('a walk follows weights, adds parallel edges and restarts at dead ends', async (t) => {
  const edges = [
    ['hub', 'a', 2],
    ['hub', 'b'],
    ['hub', 'a'],
    ['island', 'hub'],
  ];
  const scores = await pageRank(edges, ['hub'], { restart: 0.5 });
  // The hub has 1 / (2 - restart), and its leaves share the rest as 3 to 1.
  t.deepEqual([...scores.keys()], ['hub', 'a', 'b', 'island']);
  t.true(distance([...scores.values()], [2 / 3, 1 / 4, 1 / 12, 0]) < 1e-8);
});

test('a walk that always restarts gives the priors', async (t) => {
  const scores = await pageRank(
    [[1, 2]],
    new Map([
      [1, 3],
      [2, 1],
    ]),
    { restart: 1 },
  );
  t.deepEqual([...scores.values()], [0.75, 0.25]);
});

test('the core agrees with the baseline', async (t) => {
  const graphs = fc.integer({ min: 1, max: 50 }).chain((nodeCount) => {
    const node = fc.nat(nodeCount - 1);
    const edges = fc.array(fc.tuple(node, node, fc.nat(5)), { maxLength: 120, size: 'max' });
    return fc.tuple(fc.constant(nodeCount), edges, fc.array(node, { minLength: 1 }));
  });
  const agrees = async ([nodeCount, list, seeds], weighted, restart) => {
    const [sources, targets, weights] = [Uint32Array, Uint32Array, Float32Array].map((Type, field) =>
      Type.from(list, (edge) => edge[field]),
    );
    const edges = { nodeCount, sources, targets, weights: weighted ? weights : undefined };
    const priors = new Float64Array(nodeCount);
    for (const seed of seeds) priors[seed]++;
    const scores = await (await Graph.from(edges)).pageRank(priors, { restart, tolerance: 1e-11 });
    t.true(distance(scores, baselinePageRank(edges, priors, restart, 1e-13)) < 1e-11 / restart + 1e-11);
  };
  await fc.assert(fc.asyncProperty(graphs, fc.boolean(), fc.constantFrom(0.02, 0.15, 0.9), agrees), { seed: 1 });
});

test('a graph of several batches gives the same bits on any number of threads', async (t) => {
  const [nodeCount, random] = [70_000, randomNumbers(1)];
  const nodes = () => new Uint32Array(600_000).map(() => nodeCount * random() ** 3);
  const edges = {
    nodeCount,
    sources: nodes(),
    targets: nodes(),
    weights: new Float32Array(600_000).map(() => (9 * random()) | 0),
  };
  const priors = new Float64Array(nodeCount).fill(1, 100, 110);
  const [one, three] = await Promise.all(
    [1, 3].map(async (threads) => (await Graph.from(edges, { threads })).pageRank(priors, { threads })),
  );
  t.is(distance(one, three), 0);
  t.true(distance(one, baselinePageRank(edges, priors, 0.15, 1e-11)) < 1e-8);
});

test('a signal stops a walk that would take for ever', async (t) => {
  const sources = Uint32Array.from({ length: 1000 }, (_, node) => node);
  const graph = await Graph.from({ nodeCount: 1000, sources, targets: sources.map((node) => (node + 1) % 1000) });
  const options = { restart: 1e-12, signal: AbortSignal.timeout(20) };
  const reason = await graph.pageRank(new Float64Array(1000).fill(1, 0, 1), options).catch((error) => error);
  t.is(reason.name, 'TimeoutError');
});

test('wrong calls are refused with their cause', async (t) => {
  const refused = (call, message) => t.throwsAsync(call, { name: 'LexmineError', code: 'INVALID_ARGUMENT', message });
  const edges = { nodeCount: 2, sources: Uint32Array.of(0), targets: Uint32Array.of(1) };
  const graph = await Graph.from(edges);
  await refused(Graph.from({ ...edges, nodeCount: 1 }), /names node 1, but nodeCount is 1/);
  await refused(Graph.from({ ...edges, sources: [0] }), /must be Uint32Arrays/);
  await refused(Graph.from({ ...edges, weights: new Float32Array(2) }), /of one length/);
  await refused(graph.pageRank(Float64Array.of(1)), /1 priors for 2 nodes/);
  await refused(graph.pageRank([1, 1]), /must be a Float64Array/);
  for (const prior of [0, -1, Number.NaN]) await refused(graph.pageRank(Float64Array.of(prior, 0)), /priors must be/);
  await refused(graph.pageRank(Float64Array.of(1, 1), { restart: 0 }), /restart must be above 0/);
  await refused(graph.pageRank(Float64Array.of(1, 1), { tolerance: 0 }), /tolerance must be between/);
  for (const weight of [-1, Number.NaN, 1e40]) await refused(pageRank([['a', 'b', weight]], ['a']), /a weight must be/);
  await refused(pageRank([['a', 'b']], ['c']), /the prior c is on no edge/);
  await refused(pageRank(['ab'], ['a']), /edge 0 is not/);
});

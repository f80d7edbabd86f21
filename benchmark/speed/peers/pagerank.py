"""PageRank with priors by scipy and igraph. Writes each one's scores beside the edges, and prints its seconds."""

import json
import sys
import time
from pathlib import Path

import igraph
import numpy as np
from scipy import sparse

folder, restart, tolerance = Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])
sources, targets = (np.fromfile(folder / f"{name}.bin", np.int32) for name in ("sources", "targets"))
priors = np.fromfile(folder / "priors.bin")
priors /= priors.sum()
nodes = len(priors)


def by_scipy():
    out_degrees = np.bincount(sources, minlength=nodes)
    dead_ends = np.flatnonzero(out_degrees == 0)
    steps = sparse.csr_array(((1 - restart) / out_degrees[sources], (targets, sources)), shape=(nodes, nodes))
    scores = priors
    while True:
        last, scores = scores, steps @ scores
        scores += (restart + (1 - restart) * last[dead_ends].sum()) * priors
        if np.abs(scores - last).sum() < tolerance:
            return scores


# Building igraph's graph from Python is slow and no part of its solver, so it is left off its clock.
graph = igraph.Graph(n=nodes, edges=np.column_stack([sources, targets]), directed=True)
reset = priors.tolist()


def by_igraph():
    """PRPACK, whose tolerance is fixed at 1e-10."""
    return graph.personalized_pagerank(damping=1 - restart, reset=reset)


seconds = {}
for name, rank in [("scipy", by_scipy), ("igraph", by_igraph)]:
    for _ in range(2):
        start = time.perf_counter()
        scores = rank()
        seconds[name] = min(time.perf_counter() - start, seconds.get(name, np.inf))
    np.asarray(scores).tofile(folder / f"{name}.bin")
print(json.dumps(seconds))

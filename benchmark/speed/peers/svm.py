"""Trains liblinear's dual and primal solvers at ever finer tolerances, until each is within a gap of the optimum.

Prints the optimum, the objective of lexmine's weights, and the seconds of each solver's last run.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from liblinear.liblinearutil import problem, train
from scipy import sparse

folder, c, gap = Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])
tolerances = [float(tolerance) for tolerance in sys.argv[4:]]
ids, ends = (np.fromfile(folder / f"{name}.bin", np.int32) for name in ("ids", "ends"))
labels = 2.0 * np.fromfile(folder / "labels.bin", np.uint8) - 1
rows = sparse.csr_matrix((np.ones(len(ids)), ids, np.concatenate([[0], ends])))
# Converting the rows is left off liblinear's clock, though it is on lexmine's.
examples = problem(labels, rows, bias=1)


def objective(weights, bias):
    slack = np.maximum(0, 1 - labels * (rows @ weights + bias))
    return (weights @ weights + bias**2) / 2 + c * slack @ slack


def run(solver, tolerance):
    start = time.perf_counter()
    model = train(examples, f"-s {solver} -c {c} -e {tolerance} -B 1 -q")
    seconds = time.perf_counter() - start
    weights, bias = model.get_decfun(label_idx=model.get_labels().index(1))
    return seconds, objective(np.array(weights), bias)


def fastest(solver, scale):
    for tolerance in tolerances:
        seconds, reached = run(solver, scale * tolerance)
        if reached <= optimum * (1 + gap):
            return min(seconds, run(solver, scale * tolerance)[0])
    sys.exit(f"solver {solver} did not come within {gap} of the optimum")


optimum = run(1, 1e-3)[1]
ours = np.fromfile(folder / "weights.bin", np.float32).astype(float)
# The primal solver's tolerance is relative to the first gradient, and so has a scale of its own.
seconds = {"dual": fastest(1, 1), "primal": fastest(2, 0.01)}
print(json.dumps({"optimum": optimum, "ours": objective(ours[:-1], ours[-1]), "seconds": seconds}))

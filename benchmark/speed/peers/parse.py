"""Tags and parses a JSON list of texts with a spaCy model. Prints the seconds that took, and the words it found."""

import json
import multiprocessing
import os
import sys
import time

# One process a core scales better than BLAS's threads or spaCy's own n_process, which sends every Doc back.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import spacy

cores = int(os.environ["CORES"])
nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer", "senter"])
with open(sys.argv[2], encoding="utf-8") as file:
    texts = json.load(file)


def parse(share):
    return sum(len(doc) for doc in nlp.pipe(texts[share::cores]) if doc.has_annotation("DEP"))


nlp(texts[0])
with multiprocessing.get_context("fork").Pool(cores) as pool:
    start = time.perf_counter()
    words = sum(pool.map(parse, range(cores)))
    print(json.dumps({"seconds": time.perf_counter() - start, "words": words}))

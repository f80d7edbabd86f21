"""Lists the best terms of a JSON list of texts by YAKE or pyate, one process a core. Prints the seconds and the terms."""

import json
import multiprocessing
import os
import sys
import time
from collections import Counter

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import pandas as pd
import pyate
import spacy
import yake

peer, path, top = sys.argv[1], sys.argv[2], int(sys.argv[3])
cores = int(os.environ["CORES"])
with open(path, encoding="utf-8") as file:
    texts = json.load(file)

# Its search for near duplicates is off, which is its fastest setting.
keywords = yake.KeywordExtractor(lan="en", dedup_lim=1, top=top)
# pyate's patterns read only parts of speech, and its ComboBasic needs no general corpus.
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer", "senter"])
candidates = pyate.TermExtraction("", nlp=nlp, default_domain="")


def rank_share(share):
    return keywords.extract_keywords("\n\n".join(texts[share::cores]))


def by_yake(pool):
    """YAKE has one thread, so each core ranks a share of the texts. A lower score is better."""
    scored = [pair for pairs in pool.map(rank_share, range(cores)) for pair in pairs]
    return list(dict.fromkeys(term for term, _ in sorted(scored, key=lambda pair: pair[1])))


def count(text):
    return candidates.count_terms_from_document(text)


def by_pyate(pool):
    """pyate's own pool is switched off in its code, so this one counts the candidates."""
    counts = Counter()
    for some in pool.imap_unordered(count, texts):
        counts.update(some)
    return list(pyate.combo_basic("", technical_counts=pd.Series(counts)).nlargest(top).index)


count("The model is warm.")
with multiprocessing.get_context("fork").Pool(cores) as workers:
    start = time.perf_counter()
    terms = {"YAKE": by_yake, "pyate": by_pyate}[peer](workers)[:top]
    print(json.dumps({"seconds": time.perf_counter() - start, "terms": terms}))

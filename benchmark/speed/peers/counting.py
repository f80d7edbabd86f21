"""Support counting by scikit-learn's CountVectorizer. Prints its seconds and its counts."""

import json
import sys
import time
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer

sentences = Path(sys.argv[1]).read_text().split("\n")
max_length, min_count = int(sys.argv[2]), int(sys.argv[3])

# Splitting at spaces, with case left alone, is its fastest setting.
vectorizer = CountVectorizer(
    ngram_range=(1, max_length), min_df=min_count, binary=True, lowercase=False, tokenizer=str.split, token_pattern=None
)
start = time.perf_counter()
counts = vectorizer.fit_transform(sentences).sum(axis=0).A1
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "counts": list(zip(vectorizer.get_feature_names_out(), counts.tolist()))}))

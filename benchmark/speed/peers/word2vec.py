"""Trains gensim's word2vec, with its defaults, on gzipped JSON Lines. Prints how many documents it read."""

import gzip
import json
import os
import re
import sys

from gensim.models import Word2Vec

corpus, tokenized = sys.argv[1:]
word = re.compile(r"\w+")
documents = 0
# Tokenized once into a file, which is gensim's fastest input: its workers then read it without Python's lock.
with gzip.open(corpus, "rt", encoding="utf-8") as rows, open(tokenized, "w", encoding="utf-8") as out:
    for row in rows:
        documents += 1
        for paragraph in json.loads(row)["text"].lower().split("\n\n"):
            print(" ".join(word.findall(paragraph)), file=out)
Word2Vec(corpus_file=tokenized, workers=int(os.environ["CORES"]))
print(json.dumps({"documents": documents}))

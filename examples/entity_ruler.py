"""Finds the terms that `lexmine expand --format spacy` listed in a text, with spaCy's EntityRuler.

Usage: python entity_ruler.py languages.jsonl 'We moved from Ruby to Haskell.'
"""

import json
import sys

import spacy

path, text = sys.argv[1:]
with open(path, encoding="utf-8") as lines:
    patterns = [json.loads(line) for line in lines]

nlp = spacy.blank("en")
nlp.add_pipe("entity_ruler").add_patterns(patterns)
for entity in nlp(text).ents:
    print(entity.text, entity.label_, sep="\t")

"""Finds the terms that `lexmine expand --format spacy` listed in a text, with spaCy's EntityRuler.

python entity_ruler.py languages.jsonl 'We moved from Ruby to Haskell.'
"""

import sys

import spacy

patterns, text = sys.argv[1:]

nlp = spacy.blank("en")
nlp.add_pipe("entity_ruler").from_disk(patterns)
for entity in nlp(text).ents:
    print(entity.text, entity.label_, sep="\t")

#!/bin/sh
# Lists the programming languages in a folder of web pages, as patterns for spaCy:
#
#     sh languages.sh pages/ > languages.jsonl
#     python entity_ruler.py languages.jsonl 'We moved from Ruby to Haskell.'
exec npx --no-install lexmine expand Python Java Perl --corpus "${1:?name a folder of web pages}" \
  --format spacy --label PROGRAMMING_LANGUAGE

"""Prints, as JSON, what a real program reads in one of lexmine's exports. check-formats.ts runs it.

Usage: read-export.py anki FILE LANGUAGE | tbx FILE | spacy FILE TEXT
"""

import html
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Rows = list[list[str]]


def read_anki(path: str, language: str) -> Rows:
    """The fields of each note, as text, and then its tags, after an import with Anki's default choices."""
    from anki.collection import Collection, ImportCsvRequest
    from anki.lang import set_lang

    set_lang(language)
    with tempfile.TemporaryDirectory() as folder:
        collection = Collection(str(Path(folder, "collection.anki2")))
        collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
        notes = [[*note.fields, *note.tags] for note in map(collection.get_note, collection.find_notes(""))]
        collection.close()
    return [[html.unescape(field) for field in fields] for fields in notes]


def read_tbx(path: str) -> Rows:
    """The term, definition, German term and status of each unit."""
    from translate.storage.tbx import tbxfile

    rows = []
    for unit in tbxfile.parsefile(path).units:
        term = unit.get_source_terms()[0]
        definition = "".join(note.text for note in term.notes if note.category == "definition")
        german = [other.text for other in unit.get_target_terms("de")]
        rows.append([term.text, definition, german[0] if german else "", "deprecated" if term.deprecated else ""])
    return rows


def read_spacy(path: str, text: str) -> Rows:
    """The entities that the patterns find in a text."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler", config={"validate": True}).from_disk(path)
    return [[entity.text] for entity in nlp(text).ents]


READERS: dict[str, Callable[..., Rows]] = {"anki": read_anki, "tbx": read_tbx, "spacy": read_spacy}

json.dump(READERS[sys.argv[1]](*sys.argv[2:]), sys.stdout)

"""Sections of the Saudi Privacy Policy Dataset, with Marsad's own sentence labels.

The labels point at a section by its hash and at a sentence by word offsets, so they hold none of
the dataset's text.
"""

import csv
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from classifier.corpus_files import read_clauses
from classifier.labelled import Labels, Policy, parse_labels, together
from classifier.verdicts.lexicon import DATA
from documents.document import Block, Document

LABELS_FILE = DATA / "dataset_labels.tsv"
# The dataset lost its digits and Latin letters, and with them every date and address.
_UNREADABLE = frozenset({"contact", "last_updated", "keeps_for"})


def dataset_sections(path: Path) -> list[Policy]:
    return list(_labelled_sections(clause.text for clause in read_clauses(path)))


def _labelled_sections(texts: Iterable[str]) -> Iterator[Policy]:
    spans = defaultdict(list)
    with LABELS_FILE.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            spans[row["section"]].append((int(row["start"]), int(row["end"]), row["keys"]))
    for text in texts:
        name = hashlib.sha256(text.encode()).hexdigest()[:16]
        if name in spans:
            yield _section(name, text.split(), spans.pop(name))


def _section(name: str, words: list[str], spans: list[tuple[int, int, str]]) -> Policy:
    blocks, labels = [], []
    for start, end, keys in spans:
        stated, unknown = parse_labels("-" if keys == "heading" else keys, name)
        text = " ".join(words[start:end])
        blocks.append(Block(text, "heading") if keys == "heading" else Block(text))
        labels.append(Labels(stated - _UNREADABLE, unknown | stated & _UNREADABLE))
    present, unknown = together(labels)
    return Policy(
        name, Document(tuple(blocks)), labels, Labels(present, unknown | _UNREADABLE), name
    )

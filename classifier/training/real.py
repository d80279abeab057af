"""Real policies, with Marsad's own labels and edits.

Marsad may not distribute these policies. Its files name a sentence by its hash, and words that an
edit keeps by their offsets, so they hold none of the text.
"""

import csv
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from classifier.labelled import ALL_KEYS, Labels, Policy, parse_labels, together
from classifier.training.gold import WEIGHT
from classifier.verdicts.lexicon import DATA
from documents.document import Block, Document
from documents.reading import read_policy
from documents.sentences import Sentence, sentences
from documents.snapshot import Part
from documents.wording import essence

# Thresholds are chosen on `tuning`, whose edits are never trained on. `sealed` is only scored.
Split = Literal["training", "tuning", "sealed"]
FOLDER = DATA / "real"
TUNING_STEPS = FOLDER / "steps_tuning.csv"
_KEPT_WORDS = re.compile(r"\{(\d+):(\d+)\}")
_PARAGRAPH = "¶"


class RealEdit(NamedTuple):
    policy: Policy
    key: str  # the regression key; empty if it is harmless
    replaced: Sequence[Sentence]  # none for an insertion
    lost: Sequence[Sentence]  # those of them whose promise it takes away
    document: Document

    @property
    def step(self) -> tuple[bool, Document, Document]:
        return bool(self.key), self.policy.document, self.document


def name_of(text: str) -> str:
    return hashlib.sha256(essence(text).encode()).hexdigest()[:8]


def real_policies(data: Path, *splits: Split) -> list[Policy]:
    labels: dict[str, list[tuple[str, Labels]]] = defaultdict(list)
    for row in (row for split in splits for row in _rows(f"labels_{split}.tsv")):
        labels[row["file"]].append((row["sentence"], parse_labels(row["labels"], row["file"])))
    return [_policy(data, file, labels[file]) for file in labels]


def real_edits(policies: Sequence[Policy], *splits: Split) -> Iterator[RealEdit]:
    """An edit is left out if a newer reader no longer gives the sentence that it starts at."""
    said = {policy.name: (policy, list(policy.by_sentence)) for policy in policies}
    for row in (row for split in splits for row in _rows(f"edits_{split}.tsv")):
        policy, own = said[row["file"]]
        starts = [n for n, one in enumerate(own) if name_of(one.text) == row["sentence"]]
        for start in starts[int(row["occurrence"]) :][:1]:
            replaced = own[start : start + int(row["replaces"])]
            lost = [replaced[int(n)] for n in row["lost"].split()]
            document = _edited(policy.document, replaced or own[start], _text(row, replaced))
            yield RealEdit(policy, row["key"].strip("-"), replaced, lost, document)


def real_steps(
    folder: Path, labels: Path | None = None
) -> Iterator[tuple[bool, Document, Document]]:
    """Real policies' successive versions. The labels are by default in a STEPS.csv beside them."""
    with (labels or folder / "STEPS.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            yield row["label"] == "worse", _read(folder / row["old"]), _read(folder / row["new"])


def _read(path: Path) -> Document:
    return read_policy([Part(path.name, path.read_bytes())]).document or Document(())


def _rows(name: str) -> Iterator[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def _policy(data: Path, file: str, labelled: list[tuple[str, Labels]]) -> Policy:
    document = _read(data / file)
    waiting: dict[str, list[Labels]] = defaultdict(list)
    for name, labels in reversed(labelled):
        waiting[name].append(labels)
    by_sentence, by_block = {}, defaultdict(list)
    for one in sentences(document):
        by_sentence[one] = (waiting[name_of(one.text)] or [Labels(unknown=ALL_KEYS)]).pop()
        by_block[one.block].append(by_sentence[one])
    of_blocks = [together(by_block[n]) for n in range(len(document.blocks))]
    verdicts = together([labels for _, labels in labelled])
    return Policy(file, document, of_blocks, verdicts, file, WEIGHT, True, by_sentence)


def _text(row: dict[str, str], replaced: Sequence[Sentence]) -> str:
    words = [word for one in replaced for word in one.text.split()]
    return _KEPT_WORDS.sub(lambda kept: " ".join(words[int(kept[1]) : int(kept[2])]), row["text"])


def _edited(document: Document, place: Sentence | Sequence[Sentence], text: str) -> Document:
    """With `text` after one sentence's block, or in the place of a run of sentences."""
    blocks, paragraphs = list(document.blocks), [part.strip() for part in text.split(_PARAGRAPH)]
    for n, one in enumerate(() if isinstance(place, Sentence) else place):
        changed = blocks[one.block].text.replace(one.text, "" if n else paragraphs.pop(0), 1)
        blocks[one.block] = blocks[one.block]._replace(text=changed.strip())
    last = place if isinstance(place, Sentence) else place[-1]
    blocks[last.block + 1 : last.block + 1] = map(Block, paragraphs)
    return Document(tuple(block for block in blocks if block.text))

"""Real policy files, labelled by line number in a GOLD.json beside them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from classifier.labelled import ALL_KEYS, Labels, Policy
from documents.arabic import words
from documents.document import Document
from documents.errors import InputError
from documents.reading import read_policy
from documents.snapshot import Part

WEIGHT = 2.5  # real text counts for more than text written for training
Runs = set[tuple[str, ...]]


def read_gold(path: Path) -> Iterator[Policy]:
    """Each file as Marsad reads it, with the labels of the lines that each block came from."""
    try:
        for name, gold in json.loads(path.read_bytes()).items():
            reading = read_policy([Part(name, (path.parent / name).read_bytes())])
            yield _policy(name, reading.document or Document(()), gold)
    except (OSError, ValueError, KeyError, AttributeError, TypeError) as error:
        raise InputError(f"{path} does not label the files beside it: {error!r}") from None


def _policy(name: str, document: Document, gold: dict[str, Any]) -> Policy:
    findings = gold["categories"] | gold["disclosures"]
    findings |= gold.get("markers", {}) | gold.get("concerns", {})
    disputed = ALL_KEYS - {key for key, found in findings.items() if found["present"] is not None}
    lines = [_runs(line) for line in gold["lines"]]
    labels = []
    for block in document.blocks:
        numbers = _sources(_runs(block.text), lines)
        stated = frozenset(k for k, found in findings.items() if numbers & set(found["evidence"]))
        labels.append(Labels(stated - disputed, disputed if numbers else ALL_KEYS))
    present = frozenset(key for key, found in findings.items() if found["present"])
    return Policy(name, document, labels, Labels(present, disputed), name, WEIGHT, is_whole=True)


def _sources(block: Runs, lines: list[Runs]) -> set[int]:
    """The numbers of the lines that a block is, is part of, or was joined from."""
    shared = {n: len(block & line) for n, line in enumerate(lines, 1) if block & line}
    alike = {n: count / len(block | lines[n - 1]) for n, count in shared.items()}
    best = max(alike.values(), default=0)
    if best > 0.8:
        return {n for n in alike if alike[n] == best}
    within = {n for n, count in shared.items() if count >= 0.7 * len(lines[n - 1]) > 2}
    around = [n for n, count in shared.items() if count >= 0.7 * len(block)]
    return set(sorted(around, key=alike.__getitem__)[-1:]) or within


def _runs(text: str) -> Runs:
    said = words(text)
    return {tuple(said[n : n + 2]) for n in range(len(said) - 1)} | {(word,) for word in said}

"""Model-written edits as whole steps from one document to another."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from classifier.changes.questions import WORSE
from classifier.labelled import marked_block
from classifier.training import families
from classifier.training.lessons import read_pairs
from classifier.training.trials import Step
from documents.document import Document

_OPENING = "توضح هذه الصفحة سياسة الخصوصية."  # so that a deletion leaves a document


def section_steps(path: Path, in_policy: Callable[[list[str]], Document]) -> Iterator[Step]:
    """From JSON lines that give `worse`, a `heading`, and the `old` and `new` lines under it."""
    for edit in map(json.loads, path.read_text("utf-8").splitlines()):
        old, new = (in_policy([f"## {edit['heading']}", *edit[side]]) for side in ("old", "new"))
        yield edit["worse"], old, new


def tuning_steps() -> Iterator[Step]:
    yield from section_steps(families.TUNING / "sections.jsonl", _alone)
    for path in families.files_of_pairs(families.TUNING):
        for question, answers, _ in read_pairs(path):
            yield answers[WORSE], _alone(question.old), _alone(question.new)
    for _, base, edits in families.written_families(families.TUNING):
        for edit in edits:
            new = [base.text, edit.text] if edit.is_added else [edit.text]
            yield bool(edit.key), _alone([base.text]), _alone(new)


def _alone(lines: Sequence[str]) -> Document:
    return Document(tuple(marked_block(line, None) for line in (_OPENING, *lines)))

"""Model-written policies, each with whole revisions that are harmless and patches to those.

A part begins with `=== policy`, with `=== STYLE` for a revision of the policy above, or with
`=== worse KEY` or `=== harmless` for a patch to the revision above: `< old words`, `> new words`.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from classifier.labelled import marked_block
from classifier.training.trials import Step
from documents.document import Block, Document

_PATCH = "(?:worse |harmless)"


class Patch(NamedTuple):
    key: str  # the regression key; empty if it is harmless
    before: str
    after: str
    document: Document


class Revision(NamedTuple):
    style: str
    old: Document
    new: Document
    patches: list[Patch]

    @property
    def steps(self) -> list[Step]:
        patched = ((bool(patch.key), self.old, patch.document) for patch in self.patches)
        return [(False, self.old, self.new), *patched]


def read_revisions(folder: Path) -> Iterator[Revision]:
    for path in sorted(folder.glob("revisions_*.txt")):
        for policy in _parts("policy\n", path.read_text("utf-8"))[1:]:
            original, *revised = _parts(f"(?!{_PATCH})", policy)
            yield from (_revision(_document(original), text) for text in revised)


def _parts(title: str, text: str) -> list[str]:
    return re.split(f"^=== {title}", text, flags=re.MULTILINE)


def _revision(old: Document, written: str) -> Revision:
    revised, *patches = _parts(_PATCH, written)
    style, _, text = revised.partition("\n")
    return Revision(style, old, _document(text), [_patch(text, one) for one in patches])


def _patch(text: str, written: str) -> Patch:
    key, *sides = written.splitlines()
    before, after = (side[1:].strip() for side in sides if side)
    return Patch(key, before, after, _document(text.replace(before, after)))


def _document(text: str) -> Document:
    blocks: list[Block] = []
    for line in (line.strip() for line in text.splitlines() if line.strip(" -|#")):
        blocks.append(marked_block(line, blocks[-1] if blocks else None))
    return Document(tuple(blocks))

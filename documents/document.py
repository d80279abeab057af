"""A text as blocks, in its original spelling."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self


class Block(NamedTuple):
    text: str
    kind: Literal["heading", "paragraph", "item", "row"] = "paragraph"
    level: int = 0  # a heading's rank, or a list item's depth
    header: str = ""  # for a row, its table's header


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]

    @cached_property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @cached_property
    def sha256(self) -> str:
        """Identifies this exact spelling and structure."""
        return hashlib.sha256(self.to_json().encode()).hexdigest()

    @cached_property
    def _json(self) -> str:
        return json.dumps(self.blocks, ensure_ascii=False, check_circular=False)

    def to_json(self) -> str:
        return self._json

    def __reduce__(self) -> tuple[object, ...]:
        """It passes between processes as plain tuples, which are several times quicker to pack."""
        return self._from_rows, (list(map(tuple, self.blocks)),)

    @classmethod
    def from_json(cls, stored: str, sha256: str = "") -> Self:
        """Its hash, if it is known, is not worked out again."""
        document = cls._from_rows(json.loads(stored))
        vars(document).update({"sha256": sha256} if sha256 else {})
        return document

    @classmethod
    def _from_rows(cls, rows: Iterable[Sequence[object]]) -> Self:
        return cls(tuple(map(Block._make, rows)))

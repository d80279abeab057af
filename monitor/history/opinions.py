"""What the optional second reader said. It can add a comment or a doubt, and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row

from classifier.catalogue import WEAKER_PROMISE
from classifier.findings import Change
from classifier.second_reader import Remark
from monitor.history.changes import WORSE, DatedChange
from monitor.history.timeline import Version


@dataclass(frozen=True)
class Opinions:
    by_step: Mapping[tuple[str, str], Sequence[Remark]] = field(default_factory=dict)

    def add_to(self, rows: list[DatedChange], old: Version, new: Version) -> list[DatedChange]:
        """Comments on the rows of one step. Returns the row that it added to them, if any."""
        losses, doubts = [row for row in rows if row.kind in WORSE], []
        for remark in self.by_step.get((old.document, new.document), ()):
            own = [row for row in losses if is_about(row, remark.old, remark.new)]
            for row in own:
                row.comment = row.comment or remark.comment
            if remark.is_worse and not own:
                doubts.append(remark)
        if not doubts or any(row.key == WEAKER_PROMISE for row in losses):
            return []
        before = tuple(remark.old for remark in doubts if remark.old)
        after = tuple(remark.new for remark in doubts if remark.new)
        change = Change(WEAKER_PROMISE, "regression", before, after, sure=False)
        rows.append(row := DatedChange.between(old, new, change))
        row.comment = doubts[0].comment
        return [row]


def is_about(row: DatedChange | Row[Any], old: str, new: str) -> bool:
    return old in row.old_quotes or (not old and new in row.new_quotes)

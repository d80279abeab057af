"""A change as it is stored, and where a regression stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self

from classifier.findings import Change
from monitor.history.reviews import Review, decision_on_regression
from monitor.history.timeline import Version

Status = Literal["suspected", "doubtful", "open", "restored", "dismissed"]
WORSE = ("regression", "weakened")
GONE, ARABIC_GONE = "policy_gone", "arabic_gone"


@dataclass
class DatedChange:
    from_version: int
    version: int
    key: str
    kind: str
    after: datetime
    at: datetime
    origin: str
    old_quotes: tuple[str, ...] = ()
    new_quotes: tuple[str, ...] = ()
    status: Status | None = None
    restored_at: datetime | None = None
    reviewed: bool = False
    comment: str | None = None
    sure: bool = True  # the model's word, which is not stored

    @classmethod
    def between(cls, old: Version, new: Version, change: Change) -> Self:
        when = old.last.at, new.first.at, new.first.origin
        what = change.key, change.kind, *when, change.before, change.after
        return cls(old.number, new.number, *what, sure=change.sure)

    @property
    def row(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "sure"}

    @property
    def stands(self) -> bool:
        return self.status in ("open", "doubtful") and self.restored_at is None

    def judge(self, reviews: Sequence[Review], document: str | None, is_confirmed: bool) -> None:
        decision = decision_on_regression(reviews, self.key, document, self.at)
        self.reviewed = decision is not None
        if decision:
            self.status = "open" if decision.holds else "dismissed"
        elif is_confirmed:
            self.status = "open" if self.sure else "doubtful"
        else:
            self.status = "suspected"

    def restore(self, at: datetime) -> None:
        """A doubt that is undone stays a doubt, as nobody said that it was a regression."""
        self.status, self.restored_at = "restored" if self.status == "open" else self.status, at


def earlier_repairs(changes: Sequence[DatedChange], loss: DatedChange) -> list[datetime]:
    """When earlier regressions of its key were made good."""
    repairs = (change.restored_at for change in changes if change.key == loss.key)
    return [at for at in repairs if at and at <= loss.at]

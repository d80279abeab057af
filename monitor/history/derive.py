"""One site's history, worked out from its records."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from classifier.findings import Assessment
from documents.document import Document
from monitor.history.changes import DatedChange, date_changes
from monitor.history.records import load_checks, load_reviews
from monitor.history.reviews import Review, confirmed_absences, with_reviews
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE, Check, Timeline, Version, build_timeline
from monitor.settings import HistoryRules


class History:
    def __init__(self, texts: Texts, checks: Sequence[Check], reviews: Sequence[Review]) -> None:
        self.texts = texts
        self.checks = checks
        self.reviews = reviews
        self.rules = HistoryRules.model_construct(**texts.edition.rules)
        self.sightings = [*checks, *confirmed_absences(reviews)]
        self.timeline = self.timeline_of(self.sightings)
        self._effective: dict[str, Assessment] = {}

    @classmethod
    def load(cls, texts: Texts, site_id: int) -> Self:
        checks = load_checks(texts.connection, site_id, texts.edition.reader)
        return cls(texts, checks, load_reviews(texts.connection, site_id))

    def timeline_of(self, checks: Sequence[Check]) -> Timeline:
        return build_timeline(checks, self.texts.same_wording, self.rules.gone_after_checks)

    def seen_live(self) -> "History":
        """The history without imports, which is all that may raise an alert."""
        live = [check for check in self.checks if check.origin == LIVE]
        return self if len(live) == len(self.checks) else History(self.texts, live, self.reviews)

    @cached_property
    def changes(self) -> list[DatedChange]:
        return date_changes(self.timeline, self.judged, self.texts.comparison, self.reviews)

    @property
    def suspected(self) -> bool:
        return not self.timeline.gone and any(c.status == "suspected" for c in self.changes)

    def judged(self, version: Version) -> tuple[Document, Assessment]:
        sha256 = version.document
        if sha256 not in self._effective:
            model = self.texts.assessment(sha256)
            self._effective[sha256] = with_reviews(model, sha256, self.reviews, self.texts.document)
        return self.texts.document(sha256), self._effective[sha256]

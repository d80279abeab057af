"""One site's history, worked out from its records."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

from classifier.findings import Assessment
from monitor.history.changes import GONE, DatedChange
from monitor.history.disappearances import disappearances
from monitor.history.ledger import Ledger
from monitor.history.opinions import Opinions
from monitor.history.overlap import Overlap
from monitor.history.partial_readings import without_partial_readings
from monitor.history.records import is_main, load_checks, load_opinions, load_reviews
from monitor.history.reviews import (
    Review,
    Standing,
    confirmed_absences,
    with_reviews,
    with_standing,
)
from monitor.history.rotation import Rotation
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE, Check, Timeline, Version, build_timeline
from monitor.history.tracking import Believed, Judged, Tracker


class History:
    def __init__(
        self,
        texts: Texts,
        checks: Sequence[Check],
        reviews: Sequence[Review],
        opinions: Opinions,
        is_main: bool = True,
    ) -> None:
        self.is_main = is_main
        self.texts = texts
        self.checks = checks = without_partial_readings(checks, texts)
        self.reviews = reviews
        self.opinions = opinions
        self.rules = texts.edition.history_rules
        self.rotation = Rotation(checks, texts.gaps)
        self.sightings = [*checks, *confirmed_absences(reviews)]
        self.timeline = self.timeline_of(self.sightings)
        self._reviewed: dict[int, Assessment] = {}

    @classmethod
    def load(cls, texts: Texts, site_id: int) -> Self:
        connection = texts.connection
        checks = load_checks(connection, site_id, texts.edition.reader)
        reviews, opinions = load_reviews(connection, site_id), load_opinions(connection, site_id)
        return cls(texts, checks, reviews, opinions, is_main(connection, site_id))

    def timeline_of(self, checks: Sequence[Check]) -> Timeline:
        return build_timeline(checks, self._is_one_version, self.rules.gone_after_checks)

    @cached_property
    def seen_live(self) -> "History":
        """The history without imports, which is all that may raise an alert."""
        live = [check for check in self.checks if check.origin == LIVE]
        if len(live) == len(self.checks):
            return self
        return History(self.texts, live, self.reviews, self.opinions, self.is_main)

    @cached_property
    def by_model(self) -> "History":
        """The history as it would be if nobody had reviewed a finding."""
        others = [review for review in self.reviews if review.subject != "finding"]
        if len(others) == len(self.reviews):
            return self
        return History(self.texts, self.checks, others, self.opinions, self.is_main)

    @cached_property
    def changes(self) -> list[DatedChange]:
        ledger = Ledger(self._tracker, self.reviews, self.opinions)
        for before, era in pairwise([[], *self._eras]):
            edit = self._edit_between(before[-1].version, era[0].version) if before else None
            ledger.add_era(era, edit)
        # The law asks a site for one policy, so it may withdraw any other document.
        gone = disappearances(self.timeline, self.reviews)
        return [*ledger.changes, *(each for each in gone if self.is_main or each.key != GONE)]

    @property
    def suspected(self) -> bool:
        return not self.timeline.gone and any(c.status == "suspected" for c in self.changes)

    @cached_property
    def still_standing(self) -> dict[int, Standing]:
        """By version."""
        return {one.version.number: one.step.still_standing for era in self._eras for one in era}

    def effective(self, version: Version) -> Assessment:
        """The findings that count in its score."""
        return with_standing(self._judged(version)[1], self.still_standing.get(version.number))

    def step_to(self, number: int) -> tuple[Version, Version] | None:
        """That version, after the one that it was compared with."""
        steps = ((old.version, new.version) for era in self._eras for old, new in pairwise(era))
        return next((step for step in steps if step[1].number == number), None)

    def _edit_between(self, old: Version, new: Version) -> tuple[Version, Believed] | None:
        overlap = new.era == old.era + 1 and Overlap.between(self.texts, old.last, new.first)
        if not (overlap and overlap.is_edited):
            return None
        step = self._tracker.only(old, new, overlap.shows)
        return (old, step) if step else None

    def _is_one_version(self, old: Check, new: Check) -> bool:
        return self.texts.same_wording(old, new) or self.rotation.explains(old, new)

    @cached_property
    def _tracker(self) -> Tracker:
        return Tracker(self.timeline, self._judged, self.texts.comparison, self.rotation)

    @cached_property
    def _eras(self) -> list[list[Believed]]:
        return self._tracker.eras()

    def _judged(self, version: Version) -> Judged:
        texts, sha256 = self.texts, version.document
        if version.number not in self._reviewed:
            self._reviewed[version.number] = with_reviews(
                texts.assessment(sha256), sha256, version.first.at, self.reviews, texts.document
            )
        return texts.document(sha256), self._reviewed[version.number]

"""People's decisions, laid over the model's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from classifier.findings import Assessment, Finding
from documents.arabic import words
from documents.document import Document
from documents.snapshot import State
from monitor.history.timeline import REVIEW, Check

Subject = Literal["finding", "regression", "no_policy"]

MAX_NOTE_LENGTH = 5000


class Review(NamedTuple):
    at: datetime
    subject: Subject
    key: str
    holds: bool | None
    evidence: Sequence[str] = ()
    document: str | None = None
    subject_at: datetime | None = None


def in_force(reviews: Iterable[Review]) -> list[Review]:
    """Oldest first, less those that were taken back."""
    kept: list[Review] = []
    for review in reviews:
        if review.holds is not None:
            kept.append(review)
        else:
            kept = [earlier for earlier in kept if not _takes_back(review, earlier)]
    return kept


def _takes_back(withdrawal: Review, earlier: Review) -> bool:
    same_item = (earlier.subject, earlier.key) == (withdrawal.subject, withdrawal.key)
    same_time = earlier.subject != "regression" or earlier.subject_at == withdrawal.subject_at
    return same_item and same_time


def with_reviews(
    assessment: Assessment,
    document: str,
    reviews: Sequence[Review],
    load: Callable[[str], Document],
) -> Assessment:
    """The effective findings, for every score, alert and export. The latest that applies wins."""

    @cache
    def text_of(sha256: str) -> str:
        return _bare(load(sha256).text)

    findings = dict(assessment.findings)
    for review in reviews:
        if review.subject != "finding" or review.document is None:
            continue
        if review.holds:
            quotes = tuple(q for q in review.evidence if _bare(q) in text_of(document))
            if quotes or text_of(review.document) == text_of(document):
                findings[review.key] = Finding(True, 1.0, False, quotes, reviewed=True)
        else:
            evidence = assessment.findings[review.key].evidence
            if all(_bare(quote) in text_of(review.document) for quote in evidence):
                findings[review.key] = Finding(False, 1.0, False, reviewed=True)
    return replace(assessment, findings=findings)


def contains(document: Document, quote: str) -> bool:
    return bool(_bare(quote)) and _bare(quote) in _bare(document.text)


def verdict_on_regression(
    reviews: Sequence[Review], key: str, document: str | None, at: datetime
) -> bool | None:
    """A new reader renames the document and an import moves the time, so either one matches."""
    for review in reversed(reviews):
        same_change = review.subject_at == at or (document and review.document == document)
        if review.subject == "regression" and review.key == key and same_change:
            return review.holds
    return None


def confirmed_absences(reviews: Sequence[Review]) -> list[Check]:
    return [
        Check(review.subject_at or review.at, REVIEW, State.NO_POLICY)
        for review in reviews
        if review.subject == "no_policy" and review.holds
    ]


def _bare(text: str) -> str:
    return "".join(words(text))

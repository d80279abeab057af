"""People's decisions, laid over the model's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from classifier.findings import Assessment, Finding
from documents.arabic import words
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import State
from monitor.history.timeline import REVIEW, Check

Subject = Literal["finding", "regression", "no_policy"]
Standing = Mapping[str, Sequence[str]]  # quotes, by finding: reworded clauses the model misses
Load = Callable[[str], Document]

MAX_NOTE_LENGTH = 5000
_EVEN_CHANCE = 0.5
_LAWS = ("cites_pdpl", "foreign_law")


class Review(NamedTuple):
    at: datetime
    subject: Subject
    key: str
    holds: bool | None
    evidence: Sequence[str] = ()
    document: str | None = None
    subject_at: datetime | None = None
    id: int = 0
    withdraws: int | None = None
    part_of: int | None = None

    def is_about(self, document: str | None, at: datetime) -> bool:
        """A new reader renames the document and an import moves the time, so either matches."""
        return self.subject_at == at or bool(document and self.document == document)


def check_note(text: str) -> None:
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(
            Message(
                "the note is longer than {n} character",
                plural="the note is longer than {n} characters",
                n=MAX_NOTE_LENGTH,
            )
        )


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
    if withdrawal.withdraws:
        return withdrawal.withdraws in (earlier.id, earlier.part_of)
    same_item = (earlier.subject, earlier.key) == (withdrawal.subject, withdrawal.key)
    same_time = earlier.subject != "regression" or earlier.subject_at == withdrawal.subject_at
    return same_item and same_time


def with_reviews(
    model: Assessment, document: str, first_seen: datetime, reviews: Sequence[Review], load: Load
) -> Assessment:
    """One version's findings with the decisions that apply to it."""
    findings = dict(model.findings)
    for key in {review.key for review in reviews if review.subject == "finding"} & findings.keys():
        if decision := decision_on_finding(key, model, document, first_seen, reviews, load):
            quotes = tuple(q for q in decision.evidence if contains(load(document), q))
            found = bool(decision.holds)
            findings[key] = Finding(found, 1.0, False, quotes if found else (), reviewed=True)
        elif _was_looked_for(key, model, reviews, load):
            findings[key] = replace(findings[key], needs_review=False)
    if "cites_pdpl" in findings and any(findings[key].reviewed for key in _LAWS):
        findings["foreign_law"] = _foreign_law(model, *map(findings.__getitem__, _LAWS))
    return replace(model, findings=findings)


def _foreign_law(model: Assessment, saudi: Finding, foreign: Finding) -> Finding:
    """It needs the Saudi law not to be named, so it follows a decision on that, either way."""
    if saudi.present:
        return Finding(False, saudi.confidence, False) if foreign.present else foreign
    chances = {q: c for q, c in model.chances("foreign_law").items() if c >= _EVEN_CHANCE}
    if foreign.reviewed or foreign.present or not chances:
        return foreign
    quote = max(chances, key=chances.__getitem__)
    return Finding(True, chances[quote], True, (quote,))


def decision_on_finding(
    key: str,
    model: Assessment,
    document: str,
    first_seen: datetime,
    reviews: Sequence[Review],
    load: Load,
) -> Review | None:
    """The latest on this very text. Failing that, one that carries from another version."""
    text, own, carried = load(document), None, None
    for review in _on_finding(reviews, key):
        reviewed = load(review.document or "")
        if _bare(reviewed.text) == _bare(text.text):
            own = review
        elif review.holds:
            carried = review if any(contains(text, q) for q in review.evidence) else carried
        elif not (carried and carried.holds):
            carried = review if _has_all(reviewed, model.findings[key].evidence) else carried
        elif first_seen > review.at:  # a person's quote is overruled only in versions yet to come
            quotes = [*model.findings[key].evidence, *carried.evidence]
            in_text = [quote for quote in quotes if contains(text, quote)]
            carried = review if _has_all(reviewed, in_text) else carried
    return own or carried


def with_standing(assessment: Assessment, standing: Standing | None) -> Assessment:
    """A clause that was only reworded still counts, though the model misses it."""
    carried = {
        key: Finding(True, _EVEN_CHANCE, True, tuple(quotes))
        for key, quotes in (standing or {}).items()
    }
    return replace(assessment, findings=assessment.findings | carried) if carried else assessment


def contains(document: Document, quote: str) -> bool:
    return bool(_bare(quote)) and _bare(quote) in _bare(document.text)


def decision_on_regression(
    reviews: Sequence[Review], key: str, document: str | None, at: datetime
) -> Review | None:
    own = (r for r in reversed(reviews) if (r.subject, r.key) == ("regression", key))
    return next((review for review in own if review.is_about(document, at)), None)


def mends_of(reviews: Sequence[Review]) -> Iterator[tuple[Review, Review]]:
    """Each dismissal that mended a finding, and that decision on the finding."""
    by_id = {review.id: review for review in reviews}
    return ((by_id[review.part_of], review) for review in reviews if review.part_of)


def confirmed_absences(reviews: Sequence[Review]) -> list[Check]:
    return [
        Check(review.subject_at or review.at, REVIEW, State.NO_POLICY)
        for review in reviews
        if review.subject == "no_policy" and review.holds
    ]


def _on_finding(reviews: Sequence[Review], key: str) -> Iterator[Review]:
    return (r for r in reviews if (r.subject, r.key) == ("finding", key) and r.document)


def _was_looked_for(key: str, model: Assessment, reviews: Sequence[Review], load: Load) -> bool:
    """Whether a person has already turned down every sentence that the model is unsure of."""
    absent = (load(r.document or "") for r in _on_finding(reviews, key) if not r.holds)
    return any(_has_all(reviewed, list(model.chances(key))) for reviewed in absent)


def _has_all(document: Document, quotes: Sequence[str]) -> bool:
    return bool(quotes) and all(contains(document, quote) for quote in quotes)


@lru_cache(maxsize=256)
def _bare(text: str) -> str:
    return "".join(words(text))

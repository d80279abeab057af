"""Reviewers' decisions as labelled lines, which `marsad train` reads."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Row, select

from db import tables as t
from documents.document import Document
from monitor.history.opinions import is_about
from monitor.history.records import load_reviews
from monitor.history.reviews import Review
from monitor.history.texts import Texts
from monitor.web.marking import marked_blocks

_MARKS = {"heading": "## ", "item": "- ", "row": "| "}


def training_lines(texts: Texts) -> Iterator[str]:
    """Each reviewed policy whole, for its context. `?` leaves what nobody decided unknown."""
    reviewed = select(t.reviews.c.site_id).filter_by(subject="finding").distinct()
    for site_id in sorted(texts.connection.scalars(reviewed)):
        latest: dict[str, dict[str, Review]] = {}
        for review in load_reviews(texts.connection, site_id):
            if review.subject == "finding" and review.document:
                latest.setdefault(review.document, {})[review.key] = review
        for sha256, reviews in latest.items():
            yield f"# site-{site_id}-{sha256[:12]}\n"
            yield from _labelled(texts.document(sha256), list(reviews.values()))


def edit_lines(texts: Texts) -> Iterator[str]:
    """The regression's key, or - if it was dismissed, then the old words and the new."""
    decided = select(t.changes).filter_by(reviewed=True).order_by("site_id", "at", "key")
    labels: dict[tuple[str, ...], list[str]] = {}
    for change in texts.connection.execute(decided).all():
        for edit in _edits_of(texts.of_site(change.site_id), change):
            keys = labels.setdefault(tuple(" ".join(side.split()) for side in edit), [])
            keys += [change.key] if change.status != "dismissed" else []
    for (old, new), keys in labels.items():  # an edit is harmless only if it lost nothing at all
        yield from (f"{key}\t{old}\t{new}\n" for key in dict.fromkeys(keys or "-"))


def _edits_of(texts: Texts, change: Row[Any]) -> list[tuple[str, str]]:
    """A change lists its old and new quotes apart. The stored comparison pairs them."""
    of_site = select(t.versions.c.document).filter_by(site_id=change.site_id)
    numbers = change.from_version, change.version
    old, new = (texts.connection.scalars(of_site.filter_by(number=n)).one() for n in numbers)
    if not texts.is_compared(old, new):
        return []
    rewrites = texts.comparison(texts.document(old), texts.document(new)).rewrites
    edits = [("" if one.is_insertion else one.old, next(iter(one.new), "")) for one in rewrites]
    return [edit for edit in edits if is_about(change, *edit)]


def _labelled(document: Document, reviews: Sequence[Review]) -> Iterator[str]:
    quotes = {review.key: review.evidence for review in reviews if review.holds}
    absent = [f"!{review.key}" for review in reviews if not review.holds]
    for block, marked in zip(document.blocks, marked_blocks(document, quotes), strict=True):
        present = sorted({key for run in marked["runs"] for key in run["findings"]})
        if text := " ".join(block.text.split()):
            yield f"{' '.join([*present, *absent, '?'])}\t{_MARKS.get(block.kind, '')}{text}\n"

"""What a policy commits to, each with its quote: periods, sharing, transfers, its date, blanks."""

from collections.abc import Iterator, Sequence

from classifier.facts.blanks import placeholders
from classifier.findings import Fact
from classifier.verdicts.judged import Judged
from classifier.verdicts.labels import KEEPS_FOR, STANCES
from documents.arabic.periods import periods
from documents.dates import find_dates
from documents.document import Document

# A sentence that lets some data go makes no promise that all of it stays.
_OUTWEIGHED_BY = {"stays_home": ("goes_abroad",), "never_shares": ("shares", "shares_only_if")}


def facts(document: Document, judged: Sequence[Judged]) -> tuple[Fact, ...]:
    found = [fact for sentence in judged for fact in _stated(sentence)]
    return tuple(dict.fromkeys([*found, *placeholders(document)]))


def _stated(judged: Judged) -> Iterator[Fact]:
    text = judged.sentence.text
    if judged.states(KEEPS_FOR):
        lengths = (max(round(period.days), 1) for period in periods(text) if not period.recurs)
        yield from (Fact("retention", str(days), text) for days in lengths)
    if judged.states("indefinite_retention"):
        yield Fact("retention", "indefinite", text)
    for label, (kind, value) in STANCES.items():
        if judged.states(label) and not judged.states(*_OUTWEIGHED_BY.get(label, ())):
            yield Fact(kind, value, text)
    if judged.states("last_updated"):
        yield from (Fact("date", found.date.isoformat(), text) for found in find_dates(text))

"""Checking one decision, and adding it to the record."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import insert

from db import tables as t
from documents.arabic import words
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from monitor.history.records import load_reviews
from monitor.history.reviews import (
    Review,
    check_note,
    contains,
    decision_on_finding,
)
from monitor.history.texts import Texts
from monitor.history.views import load_version

_SHORTEST_QUOTE, _SHORTEST_LINE = 10, 5  # letters


class Decision(NamedTuple):
    reviewer: str
    holds: bool | None  # the finding is present, the regression is real, or there is no policy
    note: str = ""


def about_finding(
    texts: Texts, site_id: int, version: int, key: str, decision: Decision, quotes: Sequence[str]
) -> dict[str, Any]:
    stored = load_version(texts, site_id, version)
    if stored.by_model is None:
        raise InputError(Message("this version is not in Arabic, so it has no findings"))
    row, typed = stored.row, [quote.strip() for quote in quotes if quote.strip()]
    for quote in typed:
        _check_quote(stored.document, quote)
    finding = stored.by_model.findings[key]
    evidence = typed or list(finding.evidence or stored.quotes(key))
    if decision.holds and not evidence:
        raise InputError(Message("to mark a finding as present, quote the sentence that shows it"))
    about = {"subject": "finding", "key": key, "document": row.document, "evidence": evidence}
    if decision.holds is None:
        known = row.first_seen, load_reviews(texts.connection, site_id), texts.document
        about["withdraws"] = to_withdraw(
            decision_on_finding(key, stored.by_model, row.document, *known)
        )
    return about | {"model_holds": finding.present}


def _check_quote(document: Document, quote: str) -> None:
    if not contains(document, quote):
        raise InputError(Message("this quote is not in the policy: {quote}", quote=quote))
    own = words(quote)
    is_a_line = any(words(block.text) == own for block in document.blocks)
    if len("".join(own)) < (_SHORTEST_LINE if is_a_line else _SHORTEST_QUOTE) or not (
        is_a_line or own[1:]
    ):
        raise InputError(
            Message("“{quote}” is too short to show anything; quote its sentence", quote=quote)
        )


def to_withdraw(latest: Review | None) -> int:
    if latest is None:
        raise InputError(Message("there is no decision here to withdraw"))
    return latest.part_of or latest.id


def save_decision(texts: Texts, site_id: int, decision: Decision, about: dict[str, Any]) -> int:
    check_note(decision.note)
    when = {"site_id": site_id, "at": texts.store.clock.now(), "model_id": texts.edition.model_id}
    added = insert(t.reviews).returning(t.reviews.c.id)
    saved: int = texts.connection.execute(added, when | about | decision._asdict()).scalar_one()
    return saved

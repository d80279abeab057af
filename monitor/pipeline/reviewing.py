"""Recording a person's decision. `holds=None` takes earlier ones back; nothing is ever erased."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import insert, select

from classifier.catalogue import FINDINGS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.changes import GONE, WORSE
from monitor.history.reviews import MAX_NOTE_LENGTH, contains
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.views import load_version
from monitor.pipeline.rebuild import rebuild
from monitor.store import Store


class Decision(NamedTuple):
    reviewer: str
    holds: bool | None  # the finding is present, the regression is real, or there is no policy
    note: str = ""


def review_finding(
    store: Store,
    site_id: int,
    version: int,
    key: str,
    decision: Decision,
    quotes: Sequence[str] = (),
) -> None:
    """A finding marked present rests on `quotes`, else on the model's, and lasts while they do."""
    if key not in FINDINGS:
        raise InputError(Message('"{key}" is not a finding', key=key))
    with store.writing() as connection:
        hold_sites(connection, [site_id])
        texts = Texts(store, connection)
        stored = load_version(texts, site_id, version)
        if stored.by_model is None:
            raise InputError(Message("this version is not in Arabic, so it has no findings"))
        finding = stored.by_model.findings[key]
        evidence = [quote.strip() for quote in quotes if quote.strip()] or list(finding.evidence)
        if missing := [quote for quote in evidence if not contains(stored.document, quote)]:
            raise InputError(Message("this quote is not in the policy: {quote}", quote=missing[0]))
        if decision.holds and not evidence:
            raise InputError(
                Message("to mark a finding as present, quote the sentence that shows it")
            )
        about = {"subject": "finding", "key": key, "document": stored.row.document}
        _save(
            texts, site_id, decision, about | {"evidence": evidence, "model_holds": finding.present}
        )


def review_regression(
    store: Store, site_id: int, key: str, at: datetime, decision: Decision
) -> None:
    """`at` is when the regression was first seen."""
    with store.writing() as connection:
        hold_sites(connection, [site_id])
        texts = Texts(store, connection)
        query = select(t.changes).filter_by(site_id=site_id, key=key, at=at)
        change = connection.execute(query.where(t.changes.c.kind.in_(WORSE))).first()
        if change is None:
            raise InputError(Message("this site has no such regression"))
        document = (
            None if key == GONE else load_version(texts, site_id, change.version).row.document
        )
        about = {"subject": "regression", "key": key, "document": document, "subject_at": at}
        _save(
            texts, site_id, decision, about | {"evidence": change.old_quotes, "model_holds": True}
        )


def review_no_policy(store: Store, site_id: int, decision: Decision) -> None:
    """Counts as a check, made now, that found no policy and needs no repeating."""
    with store.writing() as connection:
        hold_sites(connection, [site_id])
        state = connection.scalar(select(t.summaries.c.state).filter_by(site_id=site_id))
        about = {"subject": "no_policy", "key": "", "subject_at": store.clock.now(), "evidence": []}
        _save(
            Texts(store, connection),
            site_id,
            decision,
            about | {"model_holds": state == "no_policy"},
        )


def _save(texts: Texts, site_id: int, decision: Decision, about: dict[str, Any]) -> None:
    if len(decision.note) > MAX_NOTE_LENGTH:
        raise InputError(
            Message(
                "the note is longer than {n} character",
                plural="the note is longer than {n} characters",
                n=MAX_NOTE_LENGTH,
            )
        )
    when = {"site_id": site_id, "at": texts.store.clock.now(), "model_id": texts.edition.model_id}
    texts.connection.execute(insert(t.reviews), when | about | decision._asdict())
    rebuild(texts, site_id)

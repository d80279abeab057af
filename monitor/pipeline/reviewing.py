"""Recording a person's decision. `holds=None` takes the latest one back; nothing is ever erased."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Row, select

from classifier.catalogue import CONCERNS, FINDINGS, ITEMS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.changes import GONE, WORSE
from monitor.history.records import load_reviews
from monitor.history.reviews import (
    decision_on_regression,
)
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.views import load_version, version_at
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.decisions import Decision as Decision
from monitor.pipeline.decisions import about_finding, save_decision, to_withdraw
from monitor.pipeline.editions import bring_site_up_to_date
from monitor.pipeline.rebuild import rebuild
from monitor.store import Store

Misread = Literal["new", "old", "neither"]  # the version that the model got wrong


def review_finding(
    store: Store,
    site_id: int,
    version: int,
    key: str,
    decision: Decision,
    quotes: Sequence[str] = (),
) -> None:
    """A finding marked present rests on `quotes`, else on the model's, and lasts while they do."""
    if key not in ITEMS:
        raise InputError(Message('"{key}" is not a finding', key=key))
    with store.reading() as connection:  # a new reader may be about to renumber the versions
        seen = load_version(Texts(store, connection), site_id, version).row

    def decide(texts: Texts) -> None:
        is_as_it_was = select(t.versions).filter_by(
            site_id=site_id, number=version, first_seen=seen.first_seen
        )
        connection = texts.connection
        same = connection.execute(is_as_it_was).first()
        number = version if same else version_at(connection, site_id, seen.first_seen) or 0
        save_decision(
            texts, site_id, decision, about_finding(texts, site_id, number, key, decision, quotes)
        )

    _record(store, site_id, decide)


def review_regression(
    store: Store,
    site_id: int,
    key: str,
    at: datetime,
    decision: Decision,
    misread: Misread | None = None,
    quotes: Sequence[str] = (),
) -> None:
    """`at` is when it was first seen. A dismissal also mends the finding in the misread version."""

    def decide(texts: Texts) -> None:
        query = select(t.changes).filter_by(site_id=site_id, key=key, at=at)
        change = texts.connection.execute(query.where(t.changes.c.kind.in_(WORSE))).first()
        if change is None:
            raise InputError(Message("this site has no such regression"))
        document = (
            None if key == GONE else load_version(texts, site_id, change.version).row.document
        )
        about = {"subject": "regression", "key": key, "document": document, "subject_at": at}
        about |= {"evidence": change.old_quotes, "model_holds": True}
        earlier = decision_on_regression(load_reviews(texts.connection, site_id), key, document, at)
        if decision.holds is None:
            about["withdraws"] = to_withdraw(earlier)
        elif earlier and not earlier.holds:  # or the finding would stay mended
            save_decision(
                texts, site_id, decision._replace(holds=None), about | {"withdraws": earlier.id}
            )
        saved = save_decision(texts, site_id, decision, about)
        if decision.holds is False and key in ITEMS:
            _mend(
                texts,
                change,
                saved,
                decision,
                misread or _usually_misread(key, change.new_quotes),
                quotes,
            )

    _record(store, site_id, decide)


def _usually_misread(key: str, new_quotes: Sequence[str]) -> Misread:
    """Where a clause was deleted with nothing in its place, only the reviewer can say."""
    return "new" if key in CONCERNS or (key in FINDINGS and new_quotes) else "neither"


def review_no_policy(store: Store, site_id: int, decision: Decision) -> None:
    """Counts as a check, made now, that found no policy and needs no repeating."""

    def decide(texts: Texts) -> None:
        state = texts.connection.scalar(select(t.summaries.c.state).filter_by(site_id=site_id))
        about = {"subject": "no_policy", "key": "", "subject_at": store.clock.now(), "evidence": []}
        save_decision(texts, site_id, decision, about | {"model_holds": state == "no_policy"})

    _record(store, site_id, decide)


def _record(store: Store, site_id: int, decide: Callable[[Texts], None]) -> None:
    def work(texts: Texts) -> None:
        hold_sites(texts.connection, [site_id])
        decide(texts)
        rebuild(texts, site_id)

    bring_site_up_to_date(store, site_id)
    write_judged(store, work)


def _mend(
    texts: Texts,
    change: Row[Any],
    dismissal: int,
    by: Decision,
    misread: Misread,
    quotes: Sequence[str],
) -> None:
    if misread == "neither":
        return
    is_new = misread == "new"
    version, own = (
        (change.version, change.new_quotes) if is_new else (change.from_version, change.old_quotes)
    )
    decision = by._replace(holds=is_new == (change.key in FINDINGS))
    given = (quotes or own[:1]) if decision.holds else ()
    about = about_finding(texts, change.site_id, version, change.key, decision, given)
    save_decision(texts, change.site_id, decision, about | {"part_of": dismissal})

"""Showing recent doubtful edits to the optional second reader. If it fails, nothing changes."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Row, select

from classifier.changes.losses import DOUBT as LEAST_DOUBT
from classifier.second_reader import Remark, remark_on
from db import tables as t
from db.engine import add_if_new
from documents.errors import InputError
from monitor.alerts.events import DOUBT, tell_of
from monitor.history.changes import WORSE, DatedChange
from monitor.history.derive import History
from monitor.history.opinions import is_about
from monitor.history.texts import ReadOnlyTexts, Texts
from monitor.history.timeline import LIVE
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.editions import is_up_to_date
from monitor.pipeline.language_model import language_model
from monitor.pipeline.rebuild import rebuild
from monitor.store import Store

_RECENT = timedelta(days=30)
_STEPS_A_PASS = 20
_MOST_FAILURES = 3  # in a pass; what is left is asked after the next
_EDITS_A_STEP = 5
_NEARLY_A_DOUBT = LEAST_DOUBT - 0.75  # log-odds


class _Question(NamedTuple):
    site_id: int
    old: str
    new: str
    edits: list[tuple[str, str]]


def ask_second_reader(store: Store) -> None:
    """No transaction is open while it is waited for."""
    if not (store.settings.llm.second_reader and is_up_to_date(store)):
        return
    with store.reading() as connection:
        questions = list(islice(_questions(ReadOnlyTexts(store, connection)), _STEPS_A_PASS))
    failures = 0
    for question in questions:
        if failures < _MOST_FAILURES and not _ask(store, question):
            failures += 1


def _ask(store: Store, question: _Question) -> bool:
    try:
        said = [remark_on(language_model(store.settings), *edit) for edit in question.edits]
    except InputError as error:
        logging.getLogger(__name__).warning("The second reader was not heard: %s", error)
        return False
    write_judged(store, partial(_keep, question, list(filter(None, said))))
    return True


def _questions(texts: Texts) -> Iterator[_Question]:
    asked = select(t.opinions).filter_by(site_id=t.versions.c.site_id, new=t.versions.c.document)
    recent = (
        select(*t.versions.c["site_id", "number"])
        .filter_by(origin=LIVE)
        .where(t.versions.c.number > 1, t.versions.c.present.is_not(None), ~asked.exists())
        .where(t.versions.c.first_seen > texts.store.clock.now() - _RECENT)
        .order_by(t.versions.c.first_seen)
    )
    for version in texts.connection.execute(recent).all():
        yield from _about(History.load(texts.afresh(), version.site_id), version)


def _about(history: History, version: Row[Any]) -> Iterator[_Question]:
    """The edits that are in doubt, and those that the model only just let pass."""
    losses = [c for c in history.changes if c.version == version.number and c.kind in WORSE]
    step = history.step_to(version.number)
    if not step or any(loss.status == "suspected" for loss in losses):
        return
    old, new = (history.texts.document(one.document) for one in step)
    edits = []
    for rewrite in sorted(history.texts.comparison(old, new).rewrites, key=lambda r: -r.worse):
        edit = rewrite.old, next(iter(rewrite.new), "")
        statuses = {loss.status for loss in losses if is_about(loss, *edit)}
        if "doubtful" in statuses or (not statuses and rewrite.worse >= _NEARLY_A_DOUBT):
            edits.append(edit)
    if edits:
        yield _Question(version.site_id, old.sha256, new.sha256, edits[:_EDITS_A_STEP])


def _keep(question: _Question, remarks: Sequence[Remark], texts: Texts) -> None:
    site_id, store = question.site_id, texts.store
    known = _doubts(rebuild(texts, site_id))
    step = {"site_id": site_id, "old": question.old, "new": question.new, "at": store.clock.now()}
    said = {"language_model": store.settings.llm.model, "remarks": remarks}
    add_if_new(texts.connection, t.opinions, **step, **said)
    history = rebuild(texts, site_id)
    tell_of(
        history, site_id, DOUBT, [row for key, row in _doubts(history).items() if key not in known]
    )


def _doubts(history: History) -> dict[tuple[int, str], DatedChange]:
    return {(c.version, c.key): c for c in history.changes if c.status == "doubtful" and c.stands}

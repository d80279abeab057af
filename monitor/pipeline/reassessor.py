"""Applying an edition to every site, while others go on writing.

The slow work runs on every core with no write lock, and is stored piece by piece, so it resumes.
The switch is one short transaction, and no alert comes of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, exists, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.editions import Edition, announced_edition
from monitor.history.storing import hold_sites, write_derived
from monitor.history.texts import Texts
from monitor.history.views import IS_SITE, SITES_NOW
from monitor.inspections.storing import follow_policies
from monitor.pipeline.answer_cache import trim_answers
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.drafts import Draft, draft_history, store_made
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.rereading import read_again, select_unread
from monitor.pipeline.sharing import on_every_core
from monitor.runtime.progress import Progress
from monitor.store import Store

_SITES_AT_ONCE = 200
_MOST_ROUNDS = 5  # of drafting; a busy store always has some sites that were written to since
# Copies of one template have like fingerprints, so one process judges the sentences they share.
_REVISIONS = (
    select(t.sites.c.id, t.visits.c.revision)
    .select_from(SITES_NOW.join(t.visits, t.visits.c.site_id == t.sites.c.id))
    .outerjoin(t.documents, t.documents.c.sha256 == t.versions.c.document)
    .where(exists().where(t.checks.c.site_id == t.sites.c.id))
    .order_by(t.documents.c.fingerprint, t.sites.c.id)
)


@dataclass(frozen=True)
class Reassessment:
    model_id: str
    reader: int
    snapshots_read: int
    sites: int


class Reassessor:
    def __init__(self, store: Store, edition: Edition, progress: Progress) -> None:
        self._store, self._edition, self._progress = store, edition, progress
        self._drafts: dict[int, Draft] = {}

    def run(self) -> Reassessment:
        store, edition = self._store, self._edition
        with store.reading() as connection:
            unread = connection.scalars(select_unread(edition)).all()
        if unread:
            read_again(store, edition, unread, self._progress)
        for _ in range(_MOST_ROUNDS):
            with store.reading() as connection:
                stale = self._stale(connection)
            if stale:
                self._draft(stale)
        sites = write_judged(store, self._switch)
        trim_answers(store.settings.data_folder)
        return Reassessment(edition.model_id, edition.reader, len(unread), sites)

    def _stale(self, connection: Connection) -> list[tuple[int, int]]:
        """Each site that has no draft, or was written to since, with its revision."""
        return [
            (site_id, revision)
            for site_id, revision in connection.execute(_REVISIONS)
            if site_id not in self._drafts or self._drafts[site_id].revision != revision
        ]

    def _draft(self, sites: Sequence[tuple[int, int]]) -> None:
        draft_one = partial(draft_history, self._edition)
        drafted = on_every_core(self._store, draft_one, sites, is_slow=not self._drafts)
        with self._progress("Assessing") as report:
            for done, (site, (draft, made)) in enumerate(zip(sites, drafted, strict=True), 1):
                store_made(self._store, made)
                self._drafts[site[0]] = draft
                report(done, len(sites))
                with self._store.reading() as connection:
                    self._require_own(announced_edition(connection))

    def _switch(self, texts: Texts) -> int:
        """Returns the number of sites."""
        connection = texts.connection
        held = select(t.sites.c.id).order_by(t.sites.c.id).with_for_update(key_share=True)
        connection.execute(held)
        self._put_in_force(texts)
        stale = {site_id for site_id, _ in self._stale(connection)}
        drafted = sorted(set(connection.scalars(_REVISIONS)) - stale)
        for start in range(0, len(drafted), _SITES_AT_ONCE):
            some = drafted[start : start + _SITES_AT_ONCE]
            hold_sites(connection, some)
            write_derived(connection, {site_id: self._drafts[site_id].rows for site_id in some})
        for site_id in sorted(stale):
            rebuild(texts.afresh(), site_id)
        for site_id in connection.scalars(select(t.inspected_sites.c.site_id)).all():
            follow_policies(texts.afresh(), [site_id])  # last, as it reads a site's other documents
        return len(connection.execute(_REVISIONS.where(IS_SITE)).all())

    def _require_own(self, announced: Edition | None) -> None:
        if announced != self._edition:
            raise InputError(
                Message(
                    "another process has begun to use another reader, model or `history` "
                    "settings; give both the same, and run `marsad reassess` again"
                )
            )

    def _put_in_force(self, texts: Texts) -> None:
        self._require_own(texts.edition)
        texts.connection.execute(
            update(t.editions).filter_by(id=texts.edition.id), {"applied": True}
        )
        marked = update(t.visits).where(t.visits.c.edition_id.is_not(None))
        texts.connection.execute(marked, {"edition_id": None})

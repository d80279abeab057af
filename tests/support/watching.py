"""Putting checks through the real pipeline without a crawl."""

from datetime import timedelta

from sqlalchemy import insert, select

from crawler.jobs import Result
from db import tables as t
from documents.reading import read_policy
from documents.snapshot import Part, Reading, State
from monitor.history.comparison import compare
from monitor.history.texts import Texts
from monitor.history.views import select_status, site_changes, site_versions, status_of
from monitor.pipeline.editions import bring_up_to_date
from monitor.pipeline.imports import Capture, add_captures
from monitor.pipeline.live import Pass, record
from monitor.sites.registry import Entry, Registry, change_site

DOWN = Reading(State.UNREACHABLE, "maintenance")
NO_POLICY = Reading(State.NO_POLICY, "soft_404")
WEEK = timedelta(days=7)


class WatchedSite:
    """A page is HTML, or a `Reading` such as `DOWN`."""

    rendered = False  # whether its pages come through the browser

    def __init__(self, store, url="https://shop.example.sa", **entry):
        self.store, self.url, self.path = store, url, "/privacy"
        with store.writing() as connection:
            self.id, _ = Registry(store, connection).save(Entry(url, **entry))

    def see(self, *pages, after=WEEK, fuller=False):
        """A live check of each page, with the clock moved on before each."""
        bring_up_to_date(self.store)
        for page in pages:
            self.store.clock.time += after
            reading, parts, url = self._read(page)
            result = Result(self.id, reading, url, parts, fuller=fuller)
            record(self.store, [result], self._new_pass())
        return self

    def pin(self, path):
        self.path = path
        with self.store.writing() as connection:
            change_site(connection, self.id, pinned_url=self.url + path)
        return self

    def diff(self, *numbers):
        with self.store.reading() as connection:
            return compare(Texts(self.store, connection), self.id, numbers or None)

    def backfill(self, page, at, origin="file"):
        return add_captures(self.store, self.id, [Capture(at, origin, *self._read(page))])

    @property
    def status(self):
        with self.store.reading() as connection:
            row = connection.execute(select_status(t.sites.c.id == self.id)).one()
        return status_of(self.store.settings, row)

    @property
    def versions(self):
        with self.store.reading() as connection:
            return list(site_versions(self.store.settings, connection, self.id))

    def changes(self, key):
        with self.store.reading() as connection:
            return [change for change in site_changes(connection, self.id) if change.key == key]

    @property
    def alerts(self):
        return self.told("regression")

    def told(self, kind):
        """The keys of each event of this kind."""
        query = select(t.events.c.details).filter_by(site_id=self.id, kind=kind)
        with self.store.reading() as connection:
            events = connection.scalars(query.order_by(t.events.c.id))
            return [{change["key"] for change in details["changes"]} for details in events]

    def _read(self, page):
        if isinstance(page, Reading):
            return page, (), None
        part = Part(
            self.url + self.path, page.encode(), {"content-type": "text/html"}, self.rendered
        )
        return read_policy([part]), (part,), part.url

    def _new_pass(self):
        added = insert(t.passes).values(started_at=self.store.clock.now(), sites=1)
        with self.store.writing() as connection:
            row = connection.execute(added.returning(t.passes.c.id, t.passes.c.started_at)).one()
        return Pass(*row)

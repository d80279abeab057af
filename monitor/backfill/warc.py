"""WARC files as one archive, and the listed sites' policies in it."""

import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import reduce
from typing import IO
from urllib.parse import urlsplit

from sqlalchemy import Connection, select

from crawler.discovery.labels import address_rank, is_article
from crawler.discovery.leads import Rank
from crawler.reasons import Failure
from crawler.unpacking import unpacked
from crawler.urls import absolute, identity, is_home, origin_of, root_of
from crawler.web import Page
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.reading import read_policy
from documents.snapshot import State
from monitor.backfill.archive import NOT_ARCHIVED, Archive, Copy
from monitor.backfill.totals import Totals
from monitor.backfill.tracing import trace
from monitor.backfill.warc_records import TRUNCATED, Record, WarcError, read_records
from monitor.pipeline.imports import Source
from monitor.runtime.progress import Progress, silent
from monitor.sites.addresses import site_key
from monitor.sites.registry import Site, find_site
from monitor.store import Store

_PAGES_READ = 200  # of one site, when no home page leads to its policy
_FAULTS_NAMED = 5


def import_warcs(
    store: Store,
    files: Iterable[tuple[str, IO[bytes]]],
    progress: Progress = silent,
    author: str = "",
) -> Totals:
    """The policies before any damage are kept, and the damage is then raised."""
    settings, totals = store.settings, Totals()
    files = list(files)
    source = Source(author, ", ".join(name for name, _ in files))
    window = timedelta(days=settings.backfill.window_days)
    with tempfile.TemporaryFile() as spool:
        archive = WarcArchive(spool, settings.crawl.max_bytes)
        for name, file in files:
            try:
                limits = settings.backfill.max_warc_bytes, settings.crawl.max_bytes
                archive.add(read_records(file, *limits))
            except WarcError as error:
                totals.faults.append(Message("{file} {fault}", file=name, fault=error.args[0]))
        with store.reading() as connection:
            archive.match_sites(connection)
            sites = [s for s in connection.execute(select(t.sites)) if s.id in archive.addresses]
        with progress("Importing") as report:
            for done, site in enumerate(sites, 1):
                captures = trace(archive, site, archive.homes(site), window)
                totals.store(store, source, site.id, captures, whole=not totals.faults)
                report(done, len(sites))
    if faults := totals.faults + [*archive.unopened.values()][:_FAULTS_NAMED]:
        raise InputError(_damage(faults, totals if sites else None))
    if not sites:
        raise InputError(
            Message("the archive holds no page of a listed site; see `marsad sites list`")
        )
    return totals


def _damage(faults: list[str], kept: Totals | None) -> str:
    cause = reduce(lambda first, rest: Message("{first}; {rest}", first=first, rest=rest), faults)
    if kept is None:
        return cause
    return Message(
        "{cause}. What could be read was kept. {totals}", cause=cause, totals=kept.message
    )


class WarcArchive(Archive):
    """Bodies wait in a temporary file, so memory grows only with the number of records."""

    origin = "warc"

    def __init__(self, spool: IO[bytes], most_bytes: int) -> None:
        self._spool = spool
        self._most_bytes = most_bytes
        self._copies: dict[str, list[Copy]] = defaultdict(list)
        self._pages: dict[Copy, Page] = {}  # without their bodies
        self._bodies: dict[str, tuple[int, int, str]] = {}  # place and size in the spool, encoding
        self.addresses: dict[int, list[str]] = defaultdict(list)  # by site
        self.unopened: dict[str, str] = {}  # why, by address

    def add(self, records: Iterable[Record]) -> None:
        for at, page, digest, is_revisit in records:
            address = identity(page.url)
            leads_to = absolute(page.url, page.headers.get("location", "")) or ""
            if 300 <= page.status < 400 and identity(leads_to) == address:
                continue  # as from http to https: where it leads has its own record
            copy = Copy(at, page.url, digest or f"#{len(self._pages)}")
            self._copies[address].append(copy)
            headers = dict(page.headers)
            encoding = headers.pop("content-encoding", "")
            self._pages[copy] = replace(page, body=b"", headers=headers)
            if not is_revisit and copy.key not in self._bodies:
                packed = zlib.compress(page.body, 1)
                place = self._spool.seek(0, 2)
                self._bodies[copy.key] = place, self._spool.write(packed), encoding

    def match_sites(self, connection: Connection) -> None:
        hosts = set(connection.scalars(select(t.site_keys.c.host)))
        for url in sorted(min(copies).url for copies in self._copies.values()):
            with suppress(InputError):  # no listed site's, or no address at all
                if site_key(url).host in hosts:
                    self.addresses[find_site(connection, url).id].append(url)

    def homes(self, site: Site) -> list[str]:
        """Each front page that was copied, such as /ar, under any name that the site has had."""
        path = urlsplit(root_of(site.url)).path
        fronts = (url for url in self.addresses[site.id] if is_home(url, origin_of(url) + path))
        return [site.url, *fronts]

    def copies(self, url: str) -> Sequence[Copy]:
        return sorted(set(self._copies.get(identity(url), ())))

    def worth_opening(self, url: str, is_home: bool) -> Sequence[Copy]:
        return self.copies(url)

    def open(self, copy: Copy) -> Page:
        if copy.key not in self._bodies:  # a revisit of a record in another file
            raise Failure(NOT_ARCHIVED, copy.url)
        place, size, encoding = self._bodies[copy.key]
        self._spool.seek(place)
        body = zlib.decompress(self._spool.read(size))
        try:
            return replace(self._pages[copy], body=unpacked(body, encoding, self._most_bytes))
        except Failure as failure:
            if failure.reason == "over_limit":
                why = Message("{url} is larger than crawl.max_bytes", url=copy.url)
                self.unopened[copy.url] = why
            elif self._pages[copy].status != TRUNCATED:
                self.unopened[copy.url] = Message("{url} cannot be unpacked", url=copy.url)
            raise

    def likely_policies(self, site_id: int, found_by_link: bool) -> Sequence[str]:
        """Pages that read as a policy, Arabic ones first."""
        if found_by_link:
            return []
        urls = [url for url in self.addresses[site_id] if not is_article(url)]
        named = [url for url in urls if address_rank(url) >= Rank.LINKED]
        states = {url: self._states(url) for url in sorted(named or urls, key=len)[:_PAGES_READ]}
        found = [url for url in states if states[url] & {State.OK, State.NOT_ARABIC}]
        return sorted(found, key=lambda url: State.OK not in states[url])

    def _states(self, url: str) -> set[State]:
        states = set()
        for copy in self.copies(url):
            with suppress(Failure):
                states.add(read_policy([self.open(copy).as_part()]).state)
            if State.OK in states:
                break
        return states

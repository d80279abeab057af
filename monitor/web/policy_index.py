"""What is held in memory about the policies in force: their words, and their fingerprints."""

import threading
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, ColumnCollection, select

from classifier.copies import copies_among, group_copies
from db import tables as t
from db.engine import add_if_new
from documents.document import Document
from monitor.pipeline.visits import IDS_A_QUERY
from monitor.store import Store
from monitor.web.search import document_hashes
from monitor.web.site_cache import CachedSites


class PolicyIndex:
    """Documents never change, so only those that are new to it are ever read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._hashes: dict[str, bytes] = {}
        self._unsaved: dict[str, bytes] = {}
        self._fingerprints: dict[str, bytes] = {}
        self._groups: tuple[dict[int, str], list[list[int]]] = ({}, [])
        self._indexing, self._grouping = threading.Lock(), threading.Lock()

    def hashes(self, cached: CachedSites) -> dict[str, bytes]:
        """By document."""
        wanted = set(in_force(cached).values())
        with self._indexing:
            stored = self._read(t.search_words.c["document", "hashes"], wanted, self._hashes)
            held = self._hashes | dict(stored)
            for sha256, blocks in self._read(t.documents.c["sha256", "blocks"], wanted, held):
                held[sha256] = self._unsaved[sha256] = document_hashes(Document.from_json(blocks))
            self._hashes = {sha256: held[sha256] for sha256 in wanted}
            return self._hashes

    def save(self) -> None:
        """So that the next start need not work the hashes out again."""
        while batch := list(self._unsaved.items())[:IDS_A_QUERY]:
            with self._store.writing() as connection:
                for sha256, hashes in batch:
                    add_if_new(connection, t.search_words, document=sha256, hashes=hashes)
                    del self._unsaved[sha256]

    def copies_of(self, cached: CachedSites, site_id: int) -> list[int]:
        fingerprints = self._fingerprints_by_site(cached)
        own = fingerprints.pop(site_id, b"")
        return copies_among(fingerprints, [own])

    def groups_of_copies(self, cached: CachedSites) -> list[list[int]]:
        with self._grouping:
            if self._groups[0] != in_force(cached):
                self._groups = in_force(cached), group_copies(self._fingerprints_by_site(cached))
            return self._groups[1]

    def _fingerprints_by_site(self, cached: CachedSites) -> dict[int, bytes]:
        documents, held = in_force(cached), self._fingerprints
        columns = t.documents.c["sha256", "fingerprint"]
        held.update(dict(self._read(columns, set(documents.values()), held)))
        return {site_id: held[sha256] for site_id, sha256 in documents.items() if held[sha256]}

    def _read(
        self, columns: ColumnCollection[str, Column[Any]], wanted: set[str], held: dict[str, bytes]
    ) -> Iterator[tuple[str, Any]]:
        missing = sorted(wanted.difference(held))
        for start in range(0, len(missing), IDS_A_QUERY):
            query = select(*columns).where(columns[0].in_(missing[start : start + IDS_A_QUERY]))
            with self._store.reading() as connection:
                rows = connection.execute(query).all()
            yield from ((row[0], row[1]) for row in rows)


def in_force(cached: CachedSites) -> dict[int, str]:
    """The latest document of each site that has one, and is not archived."""
    sites = cached.sites.values()
    return cached.once(
        in_force, lambda: {s.id: s.document for s in sites if s.document and not s.archived_at}
    )

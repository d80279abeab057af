"""Template families: near-identical texts that two or more sites have used, at any time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, true

from classifier.copies import copies_among, group_copies
from db import tables as t
from monitor.history.views import IS_SITE

Families = dict[tuple[int, int], int]  # by site id and version: from 1, the most used first
_FINGERPRINTS = select(*t.documents.c["sha256", "fingerprint"])
_MOST_READ_BY_NAME = 500
_FEW = 15


class Version(NamedTuple):
    first_seen: datetime
    site_id: int
    number: int
    document: str


BySite = Mapping[int, list[Version]]


def template_families(connection: Connection) -> Families:
    return FamilyIndex().of(connection, arabic_versions(connection, true()))


def arabic_versions(connection: Connection, sites: ColumnElement[bool]) -> BySite:
    query = select(*t.versions.c[Version._fields]).join(t.sites).order_by(t.versions.c.number)
    found = defaultdict(list)
    for row in connection.execute(query.where(IS_SITE, sites, t.versions.c.present.is_not(None))):
        found[row.site_id].append(Version._make(row))
    return found


class FamilyIndex:
    """Each text is a copy of the earliest in its family, so later texts move no earlier one."""

    def __init__(self) -> None:
        self._start_again()

    def _start_again(self) -> None:
        self._known: BySite = {}
        self._latest: list[Version] = []  # at most one
        self._fingerprints: dict[str, bytes] = {}  # of each group's earliest text, oldest first
        self._earliest: dict[str, str] = {}  # of each text's group
        self._texts: dict[str, int] = defaultdict(int)  # the rest are by a group's earliest text
        self._users: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._sites: dict[str, set[int]] = defaultdict(set)

    def of(self, connection: Connection, versions: BySite) -> Families:
        added = self._added(versions)
        if added is None:
            self._start_again()
            added = sorted(chain.from_iterable(versions.values()))
        self._group(connection, [each.document for each in added])
        for _, site_id, number, document in added:
            self._users[self._earliest[document]].append((site_id, number))
            self._sites[self._earliest[document]].add(site_id)
        self._known, self._latest = versions, added[-1:] or self._latest
        shared = [text for text in self._fingerprints if len(self._sites[text]) > 1]
        shared.sort(key=lambda text: (-len(self._sites[text]), -self._texts[text]))
        return {version: n for n, text in enumerate(shared, 1) for version in self._users[text]}

    def _added(self, versions: BySite) -> list[Version] | None:
        """Oldest first. None if the past has changed, as it may by an import."""
        known = self._known
        if any(versions.get(site, [])[: len(own)] != own for site, own in known.items()):
            return None
        added = sorted(v for site, own in versions.items() for v in own[len(known.get(site, ())) :])
        return None if added and added[:1] < self._latest else added

    def _group(self, connection: Connection, documents: Iterable[str]) -> None:
        if not (new := [each for each in dict.fromkeys(documents) if each not in self._earliest]):
            return
        earlier, fingerprints = self._fingerprints, _fingerprints_of(connection, new)
        if len(new) <= _FEW:  # quicker than grouping all the earlier ones again
            earlier = {text: earlier[text] for text in copies_among(earlier, fingerprints.values())}
        groups = group_copies(earlier | fingerprints)
        earliest = {document: group[0] for group in groups for document in group}
        for document in new:
            first = self._earliest[document] = earliest.get(document, document)
            self._texts[first] += 1
            if first == document:
                self._fingerprints[document] = fingerprints[document]


def _fingerprints_of(connection: Connection, documents: Sequence[str]) -> dict[str, bytes]:
    """In the same order."""
    among = documents if len(documents) <= _MOST_READ_BY_NAME else select(t.versions.c.document)
    query = _FINGERPRINTS.where(t.documents.c.sha256.in_(among))
    found: dict[str, bytes] = dict(connection.execute(query).all())
    return {document: found[document] for document in documents}

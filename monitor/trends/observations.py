"""Every site's spans as arrays, from which its standing at any moment is read."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Row, and_, func, select

from classifier.catalogue import ARTICLE_12, CONCERNS, FINDINGS, ITEMS
from db import tables as t
from monitor.history.spans import Lens
from monitor.history.texts import assessed_keys
from monitor.history.timeline import Standing
from monitor.history.views import IS_SITE
from monitor.settings import HistoryRules, Settings

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
NEVER = 2**53
DAY = 86400
_OF_A_VERSION = (
    "era",
    "words",
    "confidence",
    "unknown_words",
    "changed_share",
    "data_clauses",
    "vague_clauses",
)
_PRODUCTS = ("score_squared", "data_squared", "vague_squared", "vague_by_data")  # for intervals
# The columns of `Observations.measures`. The items come first: 0, 1, or NaN if never assessed.
MEASURES = (*ITEMS, "score", "article_12", "any_concern", *_OF_A_VERSION, *_PRODUCTS)


class Moment(NamedTuple):
    """An entry for each site."""

    listed: Mask  # not archived by then
    standing: Integers
    span: Integers  # a row of `measures`, if the site stands as assessed
    read_lately: Mask  # if not, only a later reading tells how it stood
    era: Floats  # of its version. Texts of two eras differ by our doing, and are not compared

    @property
    def assessed(self) -> Mask:
        return np.asarray(self.listed & (self.standing == Standing.ASSESSED))


@dataclass(frozen=True)
class Observations:
    sites: list[Row[Any]]  # id, name, url, sector, organisation, archived_at
    archived: Integers
    rules: HistoryRules
    # An entry for each span:
    site: Integers  # its place in `sites`
    starts: Integers
    ends: Integers
    last_read: Integers
    standing: Integers
    version: Integers
    measures: Floats

    @property
    def first_observed(self) -> datetime | None:
        return datetime.fromtimestamp(int(self.starts.min()), UTC) if len(self.starts) else None

    @cached_property
    def in_order(self) -> Integers:
        """The spans by site, then time."""
        return np.lexsort((self.starts, self.site))

    def ordered(self, kept: Mask) -> Integers:
        """Some of the spans, by site, then time."""
        return np.compress(kept[self.in_order], self.in_order)

    @cached_property
    def _ends_unchanged(self) -> Mask:
        """Which spans end only because a long silence did, after which all was as before."""
        spans, same = self.in_order, np.zeros(len(self.site), bool)
        steps = [np.diff(column[spans]) for column in (self.site, self.standing, self.version)]
        same[spans[:-1]] = ~np.any(steps, axis=0)
        return same & self.rules.known_between_copies

    @cached_property
    def known_until(self) -> Integers:
        """For each span, the last time at which it is known to have held."""
        return np.where(self._ends_unchanged, self.ends, self.last_read)

    def at(self, moment: datetime) -> Moment:
        when, count = int(moment.timestamp()), len(self.sites)
        current = self._current(when)
        recent = when - self.last_read[current] <= self.rules.unread_after_days * DAY
        known, site = recent | self._ends_unchanged[current], self.site[current]
        standing = np.full(count, Standing.NOT_OBSERVED, np.int64)
        standing[site] = np.where(known, self.standing[current], Standing.UNREAD)
        span, read_lately = np.zeros(count, np.int64), np.zeros(count, bool)
        span[site], read_lately[site] = current, recent
        era = np.zeros(count)
        era[site] = self.of("era")[current]
        return Moment(when < self.archived, standing, span, read_lately, era)

    def last_known(self, moment: datetime) -> Integers:
        """Each site's standing, however long ago it was read."""
        current = self._current(int(moment.timestamp()))
        standing = np.full(len(self.sites), Standing.NOT_OBSERVED, np.int64)
        standing[self.site[current]] = self.standing[current]
        return standing

    def _current(self, when: int) -> Integers:
        return np.flatnonzero((self.starts <= when) & (when < self.ends))

    def of(self, measure: str) -> Floats:
        """For each span."""
        return self.measures[:, MEASURES.index(measure)]


def observe(connection: Connection, settings: Settings, lens: Lens) -> Observations:
    columns = t.sites.c["id", "name", "url", "sector", "organisation", "archived_at"]
    sites = list(connection.execute(select(*columns).where(IS_SITE).order_by(t.sites.c.id)))
    return observations_of(sites, load_spans(connection), assessed_keys(connection), settings, lens)


def load_spans(connection: Connection, *conditions: ColumnElement[bool]) -> Floats:
    """A row for each span, under any lens. The first column is its site's id."""
    of_version = t.versions.c["model_present", "present", *_OF_A_VERSION]
    its_version = and_(
        t.versions.c.site_id == t.spans.c.site_id, t.versions.c.number == t.spans.c.version
    )
    query = (
        select(*t.spans.c["site_id", "lenses", "starts"], func.coalesce(t.spans.c.ends, NEVER))
        .add_columns(*t.spans.c["last_read", "standing"])
        .add_columns(*(func.coalesce(column, 0) for column in (t.spans.c.version, *of_version)))
        .select_from(t.spans.outerjoin(t.versions, its_version))
        .where(*conditions)
    )
    cells = np.fromiter(chain.from_iterable(connection.execute(query).all()), np.float64)
    return cells.reshape(-1, len(query.selected_columns))


def observations_of(
    sites: list[Row[Any]], spans: Floats, assessed: frozenset[str], settings: Settings, lens: Lens
) -> Observations:
    """`sites` are in the order of their ids."""
    spans = spans[spans[:, 1].astype(np.int64) & lens.bit != 0]
    site_id, _, *times_and_versions, by_model, reviewed = spans[:, :9].T.astype(np.int64, order="C")
    archived = [int(site.archived_at.timestamp()) if site.archived_at else NEVER for site in sites]
    starts, ends, last_read, standing, version = times_and_versions
    return Observations(
        sites,
        np.array(archived, np.int64),
        settings.history,
        np.searchsorted([site.id for site in sites], site_id).astype(np.int64),
        *(starts, ends, last_read, standing, version),
        _measures(reviewed if lens.reviews else by_model, spans[:, 9:], assessed, settings),
    )


def _measures(
    present: Integers, of_version: Floats, assessed: frozenset[str], settings: Settings
) -> Floats:
    as_bytes = present.astype("<u8").view(np.uint8).reshape(-1, 8)
    measures = np.empty((len(present), len(MEASURES)))
    items, found = measures[:, : len(ITEMS)], measures[:, : len(FINDINGS)]
    items[:] = np.unpackbits(as_bytes, axis=1, count=len(ITEMS), bitorder="little")
    items[:, [key not in assessed for key in ITEMS]] = np.nan
    weights = np.array([settings.weights.get(key, 0.0) for key in FINDINGS])
    score = 100 * np.einsum("ij,j", found, weights) / weights.sum()
    article_12 = np.einsum("ij,j", found, [float(key in ARTICLE_12) for key in FINDINGS])
    totals = (score, article_12, items[:, [key in CONCERNS for key in ITEMS]].max(axis=1))
    *_, data, vague = of_version.T
    products = (score**2, data**2, vague**2, vague * data)
    measures[:, len(ITEMS) :] = np.column_stack([*totals, of_version, *products])
    return measures

"""The tables of one export, all from one unchanging view of the store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from sqlalchemy import Connection, FromClause, func, select

from classifier.catalogue import ITEMS, REGRESSIONS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.editions import models_in_use
from monitor.history.side_documents import documents_by_site, is_of_site
from monitor.history.spans import Lens, OriginFilter
from monitor.history.texts import Texts
from monitor.history.views import select_status
from monitor.research.exports import assessed, inspected, sides
from monitor.research.exports.adoption import adoption
from monitor.research.exports.dictionary import TABLES, Batch, Record, Table, columns_of, dictionary
from monitor.research.exports.formats import Format, write_tables
from monitor.research.exports.records import Records, Site
from monitor.research.exports.word_counts import WordCounts
from monitor.runtime.clock import RIYADH
from monitor.runtime.files import drafts_for
from monitor.runtime.progress import Progress, silent
from monitor.settings.sectors import ALL
from monitor.sites.registry import in_sector
from monitor.store import Store
from monitor.trends.adoption import Scope, observed_periods, points, share_of
from monitor.trends.observations import observe

ALWAYS = ("catalogue", "about", "dictionary")
OPTIONAL = tuple(name for name in TABLES if name not in ALWAYS)
OfSite = Callable[[Site], Iterable[Record]]
_BATCHES_AT_ONCE = 250


@dataclass(frozen=True)
class Selection:
    sector: str | None = None
    origin: OriginFilter = "all"  # for `trends` and `adoption`. Other tables have it as a column
    site_id: int | None = None


def export(
    store: Store,
    folder: Path,
    file_format: Format,
    names: Sequence[str] = (),
    selection: Selection = Selection(),
    progress: Progress = silent,
) -> dict[str, int]:
    """Returns each table's number of rows. No `names` means all."""
    if unknown := [name for name in names if name not in TABLES]:
        raise InputError(
            Message(
                '"{name}" is not a table; they are {known}',
                name=unknown[0],
                known=", ".join(OPTIONAL),
            )
        )
    chosen = [name for name in TABLES if not names or name in (*names, *ALWAYS)]
    with store.reading() as connection:
        dataset = Dataset(store, connection, selection, progress)
        with drafts_for(folder) as drafts:
            return dataset.write(drafts, file_format, chosen)


class Dataset:
    def __init__(
        self,
        store: Store,
        connection: Connection,
        selection: Selection,
        progress: Progress = silent,
    ) -> None:
        self._store = store
        self._connection = connection
        self._selection = selection
        self._progress = progress
        self._edition = Texts(store, connection).edition
        self._chosen = [in_sector(store, selection.sector)]
        self._chosen += [t.sites.c.id == selection.site_id] if selection.site_id else []
        sites = select_status(*self._chosen).add_columns(t.versions.c.words)
        self._sites = connection.execute(sites.order_by(t.sites.c.id)).all()
        self._words = WordCounts()

    def write(self, folder: Path, file_format: Format, names: Sequence[str]) -> dict[str, int]:
        in_cells = file_format in ("csv", "xlsx")
        tables = [
            Table(name, columns_of(name), self._longest(name) if in_cells else 0) for name in names
        ]
        batches = chain(_gathered(self._site_by_site(names)), self._whole(names))
        return write_tables(folder, file_format, tables, batches, self._facts())

    def _site_by_site(self, names: Sequence[str]) -> Iterator[Batch]:
        texts = Texts(self._store, self._connection, self._edition)
        records = Records(texts, with_families=self._selection.site_id is None)
        lens = Lens(self._selection.origin)
        own = [is_of_site(self._selection.site_id)] if self._selection.site_id else []
        listed = documents_by_site(self._connection, *own)
        makers: dict[str, OfSite] = {
            "sites": records.sites,
            "checks": records.checks,
            "versions": records.versions,
            "changes": records.changes,
            "adoption": partial(adoption, self._connection, lens=lens, keys=records.assessed),
            "reviews": records.reviews,
            "documents": partial(sides.documents, listed),
            "side_versions": partial(sides.of_sides, listed, records.versions),
            "side_changes": partial(sides.of_sides, listed, records.changes),
            "inspections": partial(inspected.inspections, self._store.settings, self._connection),
            "observations": partial(inspected.observations, self._connection),
        }
        needed = {*names, "versions"} if "word_counts" in names else set(names)
        visited, reviewed = map(self._sites_in, (t.inspections, t.reviews))
        with self._progress("Sites") as report:
            for done, site in enumerate(self._sites, 1):
                wanted = needed if site.id in visited else needed - {"inspections", "observations"}
                wanted = wanted if site.id in reviewed else wanted - {"reviews"}
                rows = [(name, list(make(site))) for name, make in makers.items() if name in wanted]
                if "word_counts" in needed and site.present is not None and not site.archived_at:
                    self._words.add(site.sector, dict(rows)["versions"][-1]["text"])
                if not needed.isdisjoint(assessed.TABLES):
                    rows += assessed.assessed_rows(
                        records.texts_of(site), site.id, site.id in reviewed
                    )
                yield from (batch for batch in rows if batch[0] in names)
                report(done, len(self._sites))

    def _sites_in(self, table: FromClause) -> set[int]:
        return set(self._connection.scalars(select(table.c.site_id).distinct()))

    def _whole(self, names: Sequence[str]) -> Iterator[Batch]:
        makers: dict[str, Callable[[], Iterable[Record]]] = {
            "word_counts": partial(self._words.records, self._selection.sector in (None, ALL)),
            "trends": self._trends,
            "catalogue": self._catalogue,
            "about": lambda: ({"name": n, "value": value} for n, value in self._facts().items()),
            "dictionary": dictionary,
        }
        return ((name, list(make())) for name, make in makers.items() if name in names)

    def _longest(self, table: str) -> int:
        """A text is shorter than the JSON that holds it."""
        owners = {"versions": t.sites.c.id, "side_versions": t.sites.c.side_of}
        if table not in owners:
            return 0
        chosen = select(t.sites.c.id).where(*self._chosen).correlate(None)
        used = select(t.versions.c.document).join(t.sites).where(owners[table].in_(chosen))
        longest = select(func.max(func.length(t.documents.c.blocks)))
        return self._connection.scalar(longest.where(t.documents.c.sha256.in_(used))) or 0

    def _trends(self) -> Iterator[Record]:
        settings, sector = self._store.settings, self._selection.sector
        sector = self._store.sector_key(sector) if sector and sector != ALL else None
        scope = Scope(sector, lens=Lens(self._selection.origin))
        seen, columns = observe(self._connection, settings, scope.lens), columns_of("trends")
        for period in observed_periods(seen, "month", None, None, self._store.clock.now()):
            for point in points(seen, settings, {period.label: period.end}, scope):
                own = {name: point[name] for name in columns if name in point}
                for key in ITEMS:
                    share, interval = share_of(point, key)
                    low, high = interval or (None, None)
                    yield own | {"key": key, "share": share, "low": low, "high": high}

    def _catalogue(self) -> Iterator[Record]:
        for key, item in (REGRESSIONS | ITEMS).items():
            weight = self._store.settings.weights.get(key)
            names = {
                "english": item.title("en"),
                "arabic": item.title("ar"),
                "citation": item.citation("en"),
            }
            yield {"key": key, "level": item.level, "weight": weight} | names

    def _facts(self) -> dict[str, str]:
        freeze, rules = self._store.freeze, self._store.settings.history
        facts = {
            "as_of": self._store.clock.now().astimezone(RIYADH).isoformat(timespec="seconds"),
            "freeze": freeze.name if freeze else "",
            "freeze_sha256": freeze.sha256 if freeze else "",
            "marsad": version("marsad"),
            "model": models_in_use(self._connection),
            "reader": self._edition.reader,
            "sector": self._selection.sector or ALL,
            "origin": self._selection.origin,
            "unread_after_days": rules.unread_after_days,
            "known_between_copies": rules.known_between_copies,
        }
        return {name: str(value) for name, value in facts.items()}


def _gathered(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Fewer and longer ones, which are quicker to write."""
    while some := list(islice(batches, _BATCHES_AT_ONCE)):
        tables: dict[str, list[Record]] = {}
        for name, records in some:
            tables.setdefault(name, []).extend(records)
        yield from tables.items()

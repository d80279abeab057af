"""The tables of one export, all from one unchanging view of the store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import Connection, func, select

from classifier.catalogue import REGRESSIONS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import Lens, OriginFilter
from monitor.history.texts import Texts
from monitor.history.views import select_status
from monitor.research.exports import records
from monitor.research.exports.adoption import adoption
from monitor.research.exports.dictionary import TABLES, Record, Table, columns_of, dictionary
from monitor.research.exports.formats import Format, write_tables
from monitor.runtime.clock import RIYADH
from monitor.runtime.files import drafts_for
from monitor.runtime.progress import Progress, silent
from monitor.settings.sectors import ALL
from monitor.sites.registry import in_sector
from monitor.store import Store
from monitor.trends.adoption import Scope, observed_periods, points
from monitor.trends.observations import observe

ALWAYS = ("catalogue", "about", "dictionary")
OPTIONAL = tuple(name for name in TABLES if name not in ALWAYS)
OfSite = Callable[[Texts, records.Site], Iterable[Record]]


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
            return write_tables(drafts, file_format, map(dataset.table, chosen))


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
        self._chosen = [in_sector(store.settings, selection.sector)]
        self._chosen += [t.sites.c.id == selection.site_id] if selection.site_id else []
        self._sites = connection.execute(select_status(*self._chosen).order_by(t.sites.c.id)).all()

    def table(self, name: str) -> Table:
        of_site: dict[str, OfSite] = {
            "sites": records.sites,
            "checks": records.checks,
            "versions": records.versions,
            "findings": records.findings,
            "changes": records.changes,
            "adoption": partial(adoption, lens=Lens(self._selection.origin)),
            "data_clauses": records.data_clauses,
            "reviews": partial(records.reviews, numbers=records.reviewer_numbers(self._connection)),
        }
        whole: dict[str, Callable[[], Iterable[Record]]] = {
            "trends": self._trends,
            "catalogue": self._catalogue,
            "about": self._about,
            "dictionary": dictionary,
        }
        rows = self._site_by_site(name, of_site[name]) if name in of_site else whole[name]()
        return Table(name, columns_of(name), rows, self._longest() if name == "versions" else 0)

    def _site_by_site(self, name: str, of_site: OfSite) -> Iterator[Record]:
        with self._progress(name) as report:
            for done, site in enumerate(self._sites, 1):
                # A new `Texts` for each, as it keeps all that it loads.
                for record in of_site(Texts(self._store, self._connection, self._edition), site):
                    yield {**record, "site_id": site.id}
                report(done, len(self._sites))

    def _longest(self) -> int:
        """A text is shorter than the JSON that holds it."""
        used = select(t.versions.c.document).join(t.sites).where(*self._chosen)
        longest = select(func.max(func.length(t.documents.c.blocks)))
        return self._connection.scalar(longest.where(t.documents.c.sha256.in_(used))) or 0

    def _trends(self) -> Iterator[Record]:
        settings, sector = self._store.settings, self._selection.sector
        sector = settings.sector_names().key(sector) if sector and sector != ALL else None
        scope = Scope(sector, lens=Lens(self._selection.origin))
        seen = observe(self._connection, settings, scope.lens)
        for period in observed_periods(seen, "month", None, None, self._store.clock.now()):
            for point in points(seen, settings, {period.label: period.end}, scope):
                for key, share in point["adoption"].items():
                    low, high = point["intervals"][key] or (None, None)
                    yield point | {"key": key, "share": share, "low": low, "high": high}

    def _catalogue(self) -> Iterator[Record]:
        for key, item in REGRESSIONS.items():
            weight = self._store.settings.weights.get(key)
            names = {
                "english": item.title("en"),
                "arabic": item.title("ar"),
                "citation": item.citation("en"),
            }
            yield {"key": key, "level": item.level, "weight": weight} | names

    def _about(self) -> Iterator[Record]:
        freeze, rules = self._store.freeze, self._store.settings.history
        facts = {
            "as_of": self._store.clock.now().astimezone(RIYADH).isoformat(timespec="seconds"),
            "freeze": freeze.name if freeze else "",
            "freeze_sha256": freeze.sha256 if freeze else "",
            "marsad": version("marsad"),
            "model": self._edition.model_id,
            "reader": self._edition.reader,
            "sector": self._selection.sector or ALL,
            "origin": self._selection.origin,
            "unread_after_days": rules.unread_after_days,
            "known_between_copies": rules.known_between_copies,
        }
        return ({"name": name, "value": str(value)} for name, value in facts.items())

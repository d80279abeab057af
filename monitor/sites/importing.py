"""Importing a site list, keeping every row that can be kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from documents.tables import read_sheets
from monitor.settings.sectors import SectorNames
from monitor.sites.columns import titled_columns, untitled_columns
from monitor.sites.registry import Entry, Registry, Site
from monitor.store import Store

MAX_BYTES = 50_000_000
STARTER_LIST = Path(__file__).with_name("starter.csv")


@dataclass(frozen=True)
class Remark:
    sheet: str
    row: int
    cause: str

    def __str__(self) -> str:
        return f"{f'{self.sheet}, ' if self.sheet else ''}row {self.row}: {self.cause}"


@dataclass(frozen=True)
class Edit:
    url: str
    name: str
    field: str
    before: str | None
    after: str


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    duplicates: list[Remark] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    new_sites: list[dict[str, str]] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)  # to sites that were listed before
    applied: bool = False

    @property
    def kept(self) -> int:
        return self.added + self.updated + self.unchanged

    def __str__(self) -> str:
        return (
            f"Sites: {self.added} added, {self.updated} updated, {self.unchanged} unchanged. "
            f"Rows: {len(self.duplicates)} duplicate, {len(self.errors)} bad."
        )


def import_sites(
    store: Store, file: Part, accept: Callable[[ImportReport], bool] = lambda report: True
) -> ImportReport:
    """Nothing is kept unless `accept` agrees to the report, so a preview is the import itself."""
    if len(file.body) > MAX_BYTES:
        raise InputError(
            Message("{file} is larger than {most} MB", file=file.url, most=MAX_BYTES // 10**6)
        )
    entries = list(_entries(file, store.settings.sector_names()))
    if not entries:
        raise InputError(
            Message(
                "{file} lists no sites: it needs addresses under a column titled url or الرابط",
                file=file.url,
            )
        )
    with store.writing() as connection, connection.begin_nested() as trial:
        report = _save_all(Registry(store, connection), entries)
        report.applied = accept(report)
        if not report.applied:
            trial.rollback()
    return report


def _save_all(registry: Registry, entries: Iterable[tuple[str, int, Entry]]) -> ImportReport:
    report = ImportReport()
    first_rows: dict[int, int] = {}
    for sheet, row, entry in entries:
        try:
            site = registry.locate(entry).site
            if site and site.id in first_rows:
                registry.save(_only_what_is_new(entry, site))
                cause = Message("the same site as row {row}", row=first_rows[site.id])
                report.duplicates.append(Remark(sheet, row, cause))
            else:
                site_id, outcome = registry.save(entry)
                first_rows[site_id] = row
                setattr(report, outcome, getattr(report, outcome) + 1)
        except InputError as error:
            report.errors.append(Remark(sheet, row, error.message))
    new = [values for site, values in registry.changes if site is None]
    report.new_sites = [{key: values[key] for key in ("url", "name", "sector")} for values in new]
    new_urls = {site["url"] for site in report.new_sites}
    for site, values in registry.changes:
        report.edits += _edits(site, values) if site and site.url not in new_urls else []
    return report


def _edits(site: Site, values: dict[str, Any]) -> list[Edit]:
    before = site._asdict() | {f"tags.{name}": value for name, value in site.tags.items()}
    after = values | {f"tags.{name}": value for name, value in values.get("tags", {}).items()}
    return [
        Edit(site.url, site.name, key, before.get(key), value)
        for key, value in after.items()
        if key != "tags" and before.get(key) != value
    ]


def _entries(file: Part, sectors: SectorNames) -> Iterator[tuple[str, int, Entry]]:
    sheets = read_sheets(file)
    layouts = {name: titled_columns(rows) for name, rows in sheets.items()}
    if not any(layouts.values()):
        layouts = {name: untitled_columns(rows, sectors) for name, rows in sheets.items()}
    for name, columns in layouts.items():
        if columns is None:
            continue
        header = sheets[name][columns.first_row - 1] if columns.first_row else None
        for number, row in enumerate(sheets[name], 1):
            if number > columns.first_row and any(row) and row != header:
                yield name if len(sheets) > 1 else "", number, columns.entry(row)


def _only_what_is_new(entry: Entry, site: Site) -> Entry:
    """Of two rows for one site the first wins, and the second fills its blanks."""
    return replace(
        entry,
        url=site.url,
        name="",
        sector="",
        organisation="" if site.organisation else entry.organisation,
        policy_url="" if site.pinned_url else entry.policy_url,
        tags=entry.tags | site.tags,
    )

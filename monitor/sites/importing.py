"""Importing a site list, keeping every row that can be kept."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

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


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    duplicates: list[Remark] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)

    @property
    def kept(self) -> int:
        return self.added + self.updated + self.unchanged

    def __str__(self) -> str:
        return (
            f"Sites: {self.added} added, {self.updated} updated, {self.unchanged} unchanged. "
            f"Rows: {len(self.duplicates)} duplicate, {len(self.errors)} bad."
        )


def import_sites(store: Store, file: Part) -> ImportReport:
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
    report = ImportReport()
    first_rows: dict[int, int] = {}
    with store.writing() as connection:
        registry = Registry(store, connection)
        for sheet, row, entry in entries:
            try:
                _, site = registry.locate(entry)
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
    return report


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

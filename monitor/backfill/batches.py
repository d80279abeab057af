"""All the copies that one manifest lists, as one import. A bad row costs only itself."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from documents.errors import InputError
from documents.messages import Message
from monitor.backfill.files import TIE, dated_copy, is_tied
from monitor.backfill.folders import Folder
from monitor.backfill.manifest import Row, read_manifest
from monitor.i18n.typed_dates import parse_moment
from monitor.pipeline.imports import Capture, Source, add_to_sites
from monitor.runtime.progress import Progress, silent
from monitor.sites.registry import find_site
from monitor.store import Store

_SITES_AT_ONCE = 100  # whose files are in memory together


@dataclass
class BatchImport:
    rows: int
    added: int = 0
    already: int = 0
    refused: list[dict[str, Any]] = field(default_factory=list)  # each a `row` and `cause`
    tied: list[int] = field(default_factory=list)  # rows whose very time another text has
    number: int | None = None  # of the import, if it added anything

    def refuse(self, row: Row, error: InputError) -> None:
        self.refused.append({"row": row.number, "cause": error.message})

    @property
    def message(self) -> Message:
        return Message(
            "Copies listed: {rows}. Imported: {added}. Already there: {already}. "
            "Refused: {refused}.",
            rows=self.rows,
            added=self.added,
            already=self.already,
            refused=len(self.refused),
        )

    @property
    def remarks(self) -> list[Message]:
        said = self.refused + [{"row": row, "cause": TIE} for row in self.tied]
        in_order = sorted(said, key=lambda remark: remark["row"])
        return [Message("Row {row}: {cause}", **remark) for remark in in_order]


def import_folder(
    store: Store,
    folder: Folder,
    progress: Progress = silent,
    *,
    author: str = "",
    dates_are_right: bool = False,
) -> BatchImport:
    """Each site is one transaction, so an import that is cut short can be repeated."""
    rows = read_manifest(folder.manifest)
    done, source = BatchImport(len(rows)), Source(author, folder.manifest.url)
    sites = list(_by_site(store, rows, done).items())
    copies_in = partial(_copies, store, folder, dates_are_right, done)
    with progress("Importing") as report:
        for start in range(0, len(sites), _SITES_AT_ONCE):
            read = {site: copies_in(own) for site, own in sites[start : start + _SITES_AT_ONCE]}
            counts = add_to_sites(store, {s: list(c.values()) for s, c in read.items()}, source)
            for count, (site_id, added) in enumerate(zip(read, counts, strict=True), start + 1):
                copies = read[site_id]
                done.added += added
                done.already += len(copies) - added
                done.tied += [n for n, copy in copies.items() if is_tied(store, site_id, copy.at)]
                report(count, len(sites))
    done.refused.sort(key=lambda refusal: refusal["row"])
    done.number = source.number
    return done


def _by_site(store: Store, rows: list[Row], done: BatchImport) -> dict[int, list[Row]]:
    by_site = defaultdict(list)
    with store.reading() as connection:
        for row in rows:
            try:
                if not (row.site and row.file and row.date):
                    raise InputError(Message("its site, file or date is empty"))
                by_site[find_site(connection, row.site).id].append(row)
            except InputError as error:
                done.refuse(row, error)
    return by_site


def _copies(
    store: Store, folder: Folder, dates_are_right: bool, done: BatchImport, rows: list[Row]
) -> dict[int, Capture]:
    """By row."""
    copies = {}
    for row in rows:
        try:
            copies[row.number] = _copy(store, folder, row, dates_are_right)
        except InputError as error:
            done.refuse(row, error)
    return copies


def _copy(store: Store, folder: Folder, row: Row, date_is_right: bool) -> Capture:
    now = store.clock.now()
    at = parse_moment(row.date, now)
    return dated_copy(folder.open(row.file), at, now, row.shows_no_policy, date_is_right)

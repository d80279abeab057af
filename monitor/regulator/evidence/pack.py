"""Putting the pack together."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import unified_diff
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import SiteGaps
from monitor.history.side_documents import is_of_site
from monitor.history.texts import Texts
from monitor.history.views import COUNTED
from monitor.i18n.states import explain_trail
from monitor.i18n.typed_dates import day_of
from monitor.regulator.evidence.fruitless import Search, last_search, take_screenshots
from monitor.regulator.evidence.summary import summary_printout
from monitor.regulator.evidence.warc import Kept, kept_parts, write_record
from monitor.regulator.inspected import inspection_files
from monitor.rendering.printouts.html import as_html
from monitor.rendering.spreadsheets import csv_text
from monitor.research.exports.dataset import ALWAYS, Dataset, Selection
from monitor.runtime.files import drafts_for, sha256_of
from monitor.sites.addresses import site_key
from monitor.sites.registry import Site
from monitor.store import Store

_TABLES = (
    "sites",
    "checks",
    "versions",
    "findings",
    "markers",
    "concerns",
    "changes",
    "reviews",
    "observations",
    *ALWAYS,
)


def pack_name(store: Store, url: str) -> str:
    site = re.sub(r"[^\w.]+", "-", " ".join(site_key(url))).strip("-")
    return f"evidence-{site}-{day_of(store.clock.now())}.zip"


def write_pack(store: Store, site_id: int, file: Path, language: str) -> str:
    """Returns the SHA-256 of the ZIP file."""
    take_screenshots(store, [site_id])
    add_pack(store, site_id, file, language)
    return sha256_of(file)


def add_pack(store: Store, site_id: int, file: Path, language: str) -> None:
    """From what is stored alone."""
    with store.reading() as connection, zipping(file) as folder:
        documents = load_gaps(connection, is_of_site(site_id))
        gaps = documents.pop(site_id)
        site, texts = gaps.site, Texts(store, connection)
        if not site.checked_at:
            raise InputError(
                Message("{site} has not been checked, so there is no evidence yet", site=site.url)
            )
        dataset = Dataset(store, connection, Selection(site_id=site_id))
        dataset.write(folder, "csv", _TABLES)
        shutil.copyfile(Path(__file__).with_name("README.txt"), folder / "README.txt")
        for name, recorded in inspection_files(connection, site_id):
            _put(folder / name, recorded)
        _write_document(texts, site, last_search(connection, gaps), folder, language)
        for side in (each.site for each in documents.values() if _got_worse(each)):
            own = folder / f"documents/{side.document_kind}-{side.id}"
            _write_document(texts, side, None, own, language)


def _got_worse(document: SiteGaps) -> bool:
    return any(each.status in COUNTED for each in document.regressions)


def _write_document(
    texts: Texts, site: Site, search: Search | None, folder: Path, language: str
) -> None:
    summary = summary_printout(texts, site, search, language)
    _put(folder / "summary.html", as_html(summary, with_fonts=False))
    for name, content in _texts(texts, site.id):
        _put(folder / name, content.encode())
    home = [search.home] if search and search.home else []
    _write_pages(chain(kept_parts(texts.connection, site.id), home), folder)
    if search:
        _write_search(search, folder, language)


@contextmanager
def zipping(file: Path) -> Iterator[Path]:
    """Yields a scratch folder, which becomes `file` with a list of its hashes."""
    with TemporaryDirectory() as scratch:
        yield Path(scratch)
        with drafts_for(file.parent) as drafts:
            _zip(Path(scratch), drafts / file.name)


def _write_search(search: Search, folder: Path, language: str) -> None:
    steps = zip(search.trail, explain_trail(search.trail, language), strict=True)
    rows = [(search.at, *step, said["via"], said["outcome"]) for step, said in steps]
    headers = ("at", "url", "via", "outcome", "detail", "why_tried", "answer")
    _put(folder / "tried.csv", csv_text([headers, *rows]).encode())
    if search.screenshot:
        _put(folder / "home-page.jpg", search.screenshot)


def _texts(texts: Texts, site_id: int) -> Iterator[tuple[str, str]]:
    documents = select(t.versions.c.document).filter_by(site_id=site_id).order_by("number")
    previous: list[str] = []
    for number, document in enumerate(texts.connection.scalars(documents).all(), 1):
        lines = [f"{line}\n" for line in texts.document(document).text.split("\n")]
        old, new = (f"versions/{n}.txt" for n in (number - 1, number))
        yield new, "".join(lines)
        if previous:
            changed = unified_diff(previous, lines, old, new)
            yield f"diffs/{number - 1}-{number}.diff", "".join(changed)
        previous = lines


def _write_pages(pages: Iterable[Kept], folder: Path) -> None:
    """They are `.bin`, so that a double click runs none of a site's scripts."""
    rows: list[tuple[object, ...]] = [("snapshot", "at", "origin", "url", "rendered", "sha256")]
    with (folder / "snapshots.warc.gz").open("wb") as warc:
        for kept in pages:
            write_record(warc, kept)
            _put(folder / f"pages/{kept.sha256}.bin", kept.part.body)
            rows.append((*kept[:3], kept.part.url, kept.part.rendered, kept.sha256))
    _put(folder / "pages.csv", csv_text(rows).encode())


def _put(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _zip(folder: Path, target: Path) -> None:
    files = {f.relative_to(folder).as_posix(): f for f in sorted(folder.rglob("*")) if f.is_file()}
    with ZipFile(target, "w", ZIP_DEFLATED) as pack:
        for name, file in files.items():
            pack.write(file, name)
        pack.writestr("SHA256SUMS", "".join(f"{sha256_of(f)}  {n}\n" for n, f in files.items()))

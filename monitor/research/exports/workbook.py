"""An XLSX file of millions of cells.

XlsxWriter makes the workbook, with each sheet's header. It takes five microseconds a cell, so the
rows are put into its sheets as XML, in a fifth of the time.
"""

import io
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from monitor.runtime.clock import RIYADH

SHEET_ROWS = 1_048_575
_DAY_ZERO, _DAY = datetime(1899, 12, 30, tzinfo=RIYADH), timedelta(days=1)
_TIME_STYLE = 2  # styles are numbered as they are first used, and the header's is the first
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _text(text: str) -> bytes:
    safe = escape(text)
    if "_x" in safe or not safe.replace("\n", "").isprintable():  # far quicker than the pattern
        safe = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", safe)
    spaced = ' xml:space="preserve"' if text != text.strip() else ""
    return f'<c t="inlineStr"><is><t{spaced}>{safe}</t></is></c>'.encode()


def _time(moment: datetime) -> bytes:
    days = (moment.astimezone(RIYADH) - _DAY_ZERO) / _DAY
    return b'<c s="%d"><v>%.8f</v></c>' % (_TIME_STYLE, days)


_CELLS: dict[str, Callable[[Any], bytes]] = {
    "integer": b"<c><v>%d</v></c>".__mod__,
    "number": b"<c><v>%.15g</v></c>".__mod__,
    "boolean": b'<c t="b"><v>%d</v></c>'.__mod__,
    "time": _time,
}


def cell_of(kind: str) -> Callable[[Any], bytes]:
    cell = _CELLS.get(kind, _text)
    return lambda value: b"<c/>" if value is None else cell(value)


@dataclass
class _Sheet:
    name: str
    header: Sequence[str]
    xml: IO[bytes]
    rows: int = 0


class Workbook(ExitStack):
    """Rows wait in files beside `file`, which is written on leaving."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file = file
        self._sheets: dict[str, list[_Sheet]] = {}

    def add(self, name: str, header: Sequence[str], rows: Sequence[bytes]) -> None:
        """A row is its cells' XML. A table that is too long for one sheet continues on `NAME 2`."""
        sheet = self._sheets[name][-1] if name in self._sheets else self._new_sheet(name, header)
        while rows:
            sheet = self._new_sheet(name, header) if sheet.rows == SHEET_ROWS else sheet
            room = SHEET_ROWS - sheet.rows
            some, rows = rows[:room], rows[room:]
            numbered = enumerate(some, sheet.rows + 2)
            sheet.xml.write(b"".join(map(b'<row r="%d">%b</row>'.__mod__, numbered)))
            sheet.rows += len(some)

    def save(self) -> None:
        sheets = [sheet for own in self._sheets.values() for sheet in own]
        by_path = {f"xl/worksheets/sheet{n}.xml": sheet for n, sheet in enumerate(sheets, 1)}
        with (
            ZipFile(_headers_only(sheets)) as frame,
            ZipFile(self._file, "w", ZIP_DEFLATED, compresslevel=1) as book,
        ):
            for path in frame.namelist():
                if path in by_path:
                    _fill(book, path, frame.read(path), by_path[path])
                else:
                    book.writestr(path, frame.read(path))

    def _new_sheet(self, name: str, columns: Iterable[str]) -> _Sheet:
        own = self._sheets.setdefault(name, [])
        xml = self.enter_context(TemporaryFile(dir=self._file.parent))  # noqa: SIM115
        own.append(_Sheet(f"{name} {len(own) + 1}" if own else name, list(columns), xml))
        return own[-1]


def _headers_only(sheets: Sequence[_Sheet]) -> IO[bytes]:
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            page.set_column(0, len(sheet.header) - 1, 19)
            page.freeze_panes(1, 0)
            page.write_row(0, 0, sheet.header, bold)
            page.write_blank(1, 0, None, time)  # a row that `_fill` replaces
    return file


def _fill(book: ZipFile, path: str, frame: bytes, sheet: _Sheet) -> None:
    head, tail = re.split(rb'<row r="2".*</row>', frame)
    head = re.sub(rb'(<dimension ref="A1:[A-Z]+)2', rb"\g<1>%d" % (sheet.rows + 1), head)
    with book.open(path, "w", force_zip64=sheet.xml.tell() > 10**9) as filled:
        filled.write(head)
        sheet.xml.seek(0)
        shutil.copyfileobj(sheet.xml, filled)
        filled.write(tail)

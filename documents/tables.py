"""CSV and XLSX files, as people save them, as rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator

from charset_normalizer import from_bytes

from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part

MAX_UNPACKED_BYTES = 500_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_BLANK = "[\\s\u200b-\u200f\u202a-\u202e\ufeff]"
_EDGES = re.compile(f"^{_BLANK}+|(?<!{_BLANK}){_BLANK}++$")


def read_sheets(part: Part) -> dict[str, list[list[str]]]:
    """Each visible sheet's rows, blank ones too, so that a row's index gives its number."""
    if part.body.startswith(_OLD_EXCEL):
        raise InputError(
            Message("{file} is an old or locked Excel file; save it as XLSX or CSV", file=part.url)
        )
    sheets = _workbook(part) if part.body.startswith(b"PK\x03\x04") else {"": _separated(part)}
    return {
        name: [[_EDGES.sub("", cell) for cell in row] for row in rows]
        for name, rows in sheets.items()
    }


def read_rows(part: Part) -> Iterator[list[str]]:
    """The rows of the first sheet that has any."""
    return iter(next((rows for rows in read_sheets(part).values() if any(map(any, rows))), []))


def _separated(part: Part) -> list[list[str]]:
    text = from_bytes(part.body, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise InputError(Message("{file} is neither a CSV nor an XLSX file", file=part.url))
    lines = io.StringIO(str(text), newline="").readlines()
    csv.field_size_limit(max(len(part.body), csv.field_size_limit()))
    reader = csv.reader(lines, delimiter=_delimiter(lines[:200]), skipinitialspace=True)
    rows: list[list[str]] = []
    last_start = 0
    for row in reader:
        rows.append(row)
        last_start, previous_start = reader.line_num, last_start
    if rows and last_start - previous_start > 1 and "".join(lines[previous_start:]).count('"') % 2:
        raise InputError(
            Message(
                "{file}: a quotation mark in row {row} is never closed",
                file=part.url,
                row=len(rows),
            )
        )
    return rows


def _delimiter(lines: list[str]) -> str:
    """The one that splits most rows alike. Title rows mislead `csv.Sniffer`."""

    def rows_alike(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1]
        return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))

    return max(",;\t|؛", key=rows_alike)


def _workbook(part: Part) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    file = io.BytesIO(part.body)
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                Message(
                    "{file} unpacks to more than {most} MB",
                    file=part.url,
                    most=MAX_UNPACKED_BYTES // 10**6,
                )
            )
        sheets = {}
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # many writers state them wrongly
            if sheet.sheet_state == "visible":
                rows = sheet.iter_rows(values_only=True)
                sheets[sheet.title] = [["" if c is None else str(c) for c in row] for row in rows]
        return sheets
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(
            Message("{file} is not a readable XLSX file: {cause}", file=part.url, cause=str(error))
        ) from None

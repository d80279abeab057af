"""The table that lists a folder's dated copies: for each, its site, file and date."""

from collections.abc import Sequence
from typing import NamedTuple

from documents.arabic import fold
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from documents.tables import read_sheets
from monitor.sites.columns import find_fields

_ROWS_SEARCHED = 30
_NEEDED = {"site", "file", "date"}
_TITLES = {
    "site": "site, url, website, site url, domain, الموقع, الموقع الإلكتروني, الرابط, رابط الموقع",
    "file": "file, path, file name, file path, الملف, اسم الملف, المسار, مسار الملف",
    "date": "date, at, captured at, commit date, time, التاريخ, تاريخ النسخة, الوقت",
    "no_policy": "no policy, بلا سياسة, لا سياسة",
}
_YES = {"1", "yes", "y", "true", "x", "نعم"}
_NO = {"", "0", "no", "n", "false", "-", "لا"}
_MIDNIGHT = " 00:00:00"  # how a spreadsheet keeps a day


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    site: str
    file: str
    date: str
    no_policy: str = ""

    @property
    def shows_no_policy(self) -> bool:
        said = fold(self.no_policy).lower()
        if said not in _YES | _NO:
            raise InputError(Message('"{text}" is neither yes nor no', text=self.no_policy))
        return said in _YES


def read_manifest(part: Part) -> list[Row]:
    """From the first sheet that has the header, which may stand under a title."""
    for rows in read_sheets(part).values():
        for number, header in enumerate(rows[:_ROWS_SEARCHED], 1):
            if (columns := find_fields(header, _TITLES)).keys() >= _NEEDED:
                below = enumerate(rows[number:], number + 1)
                listed = [_row(n, row, columns) for n, row in below if any(row) and row != header]
                if not listed:
                    raise InputError(Message("{file} lists no copies", file=part.url))
                return listed
    raise InputError(
        Message("{file} needs a header with the columns site, file and date", file=part.url)
    )


def _row(number: int, cells: Sequence[str], columns: dict[str, int]) -> Row:
    said = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
    return Row(number, **said | {"date": said["date"].removesuffix(_MIDNIGHT)})

"""Working out what each column of a site list holds."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from documents.arabic import words
from documents.errors import InputError
from monitor.i18n.columns import TAG, column_key
from monitor.rendering.spreadsheets import as_typed
from monitor.settings.sectors import SectorNames
from monitor.sites.addresses import clean_url
from monitor.sites.registry import Entry

_ROWS_SEARCHED = 30
_IN_EVERY_DOWNLOAD = {"url", "name", "sector", "state", "checked_at", "versions"}
_OWN_FIELDS = {key: key for key in ("url", "name", "sector", "organisation")} | {
    "pinned_url": "policy_url"
}
_RAW_KEY = re.compile(r"tags|[a-z0-9]+[_.][\w.]+")
# Where a list has two of a field's titles, the earlier one here is used and the other is a tag.
_TITLES = {
    "url": "url, website, website url, site url, web site, web address, home page, domain, link, "
    "الرابط, رابط الموقع, الموقع الإلكتروني, رابط الموقع الإلكتروني, عنوان الموقع, النطاق, "
    "site, الموقع, address, العنوان",
    "name": "name, الاسم, name ar, arabic name, الاسم بالعربية, الاسم العربي, site name, "
    "website name, اسم الموقع, اسم الجهة, اسم المنشأة, اسم الشركة, اسم المتجر, name en, "
    "english name, title, site, الموقع",
    "sector": "sector, القطاع, sector name, اسم القطاع, نوع القطاع, "
    "industry, category, التصنيف, الفئة, المجال",
    "organisation": "organisation, organization, org, company, entity, الجهة, المنظمة, المؤسسة, "
    "المنشأة, الشركة, الجهة المالكة, الجهة الأم, المجموعة",
    "policy_url": "policy url, privacy url, privacy policy url, privacy policy, policy link, "
    "رابط السياسة, رابط سياسة الخصوصية, سياسة الخصوصية",
}


class Columns(NamedTuple):
    first_row: int  # the index of the first row of sites
    fields: dict[str, int]
    tags: dict[str, int]
    is_ours: bool = False  # a download of Marsad's

    def entry(self, row: Sequence[str]) -> Entry:
        row = list(map(as_typed, row)) if self.is_ours else row
        values = {field: _cell(row, column) for field, column in self.fields.items()}
        tags = {tag: value for tag, column in self.tags.items() if (value := _cell(row, column))}
        return Entry(**values, tags=tags)


def titled_columns(rows: Sequence[Sequence[str]]) -> Columns | None:
    """From the header, which may stand under a title. None if there is none."""
    for number, row in enumerate(rows[:_ROWS_SEARCHED]):
        if set(map(column_key, row)) >= _IN_EVERY_DOWNLOAD:
            return _own_columns(row, number)
    candidates = [(find_fields(row, _TITLES), n) for n, row in enumerate(rows[:_ROWS_SEARCHED])]
    headers = [(fields, number) for fields, number in candidates if "url" in fields]
    if not headers:
        return None
    fields, number = max(headers, key=lambda header: len(header[0]))
    tags = {name: i for i, name in enumerate(rows[number]) if name and i not in fields.values()}
    if "organisation" in fields:
        fields.setdefault("name", fields["organisation"])
    return Columns(number + 1, fields, tags)


def _own_columns(header: Sequence[str], number: int) -> Columns:
    """What Marsad found is no part of the list: only a pin is a pin, and only a tag a tag."""
    keys = {column_key(title) or title: column for column, title in enumerate(header) if title}
    fields = {field: keys[key] for key, field in _OWN_FIELDS.items() if key in keys}
    tags = {
        key.removeprefix(TAG): column
        for key, column in keys.items()
        if key.startswith(TAG) or not (column_key(key) or _RAW_KEY.fullmatch(key))
    }
    return Columns(number + 1, fields, tags, is_ours=True)


def untitled_columns(rows: Sequence[Sequence[str]], sectors: SectorNames) -> Columns | None:
    """From the cells themselves, for a list that starts straight away with a site."""
    first = next((row for row in rows if any(row)), [])
    urls = [i for i, cell in enumerate(first) if _passes(clean_url, cell)]
    named_sectors = [i for i, cell in enumerate(first) if cell and _passes(sectors.key, cell)]
    names = [i for i, cell in enumerate(first) if cell and not cell.isdigit()]
    names = [i for i in names if i not in urls + named_sectors]
    fields = dict(zip(("url", "policy_url"), urls, strict=False))
    fields |= {field: at[0] for field, at in (("sector", named_sectors), ("name", names)) if at}
    return Columns(0, fields, {}) if urls else None


def find_fields(row: Sequence[str], known_titles: dict[str, str]) -> dict[str, int]:
    """The column of each field that has one of its titles in this row."""
    titles = [_bare_title(cell) for cell in row]
    fields: dict[str, int] = {}
    for field, known in known_titles.items():
        columns = [titles.index(t) for t in map(_bare_title, known.split(", ")) if t in titles]
        if free := [column for column in columns if column not in fields.values()]:
            fields[field] = free[0]
    return fields


def _bare_title(title: str) -> str:
    return "".join(word.removeprefix("ال") for word in words(title))


def _cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _passes(check: Callable[[str], object], cell: str) -> bool:
    try:
        check(cell)
    except InputError:
        return False
    return True

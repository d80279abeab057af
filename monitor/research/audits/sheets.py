"""An audit as a spreadsheet, for reviewers who work away from the dashboard."""

from pathlib import Path

from classifier.catalogue import FINDINGS
from documents.arabic import fold
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from documents.tables import read_rows
from monitor.history.texts import Texts
from monitor.research.audits.labelling import CRITERIA, blind_items
from monitor.research.audits.sampling import find_audit
from monitor.research.exports.dictionary import Table
from monitor.research.exports.formats import write_csv_table, write_workbook
from monitor.runtime.files import drafts_for
from monitor.store import Store

MOST_BYTES = 50_000_000
_COLUMNS = dict.fromkeys(("item", "present", "finding", "present_when", "site", "policy"), "text")
_YES, _NO = "yes y true 1 present found نعم موجود صواب", "no n false 0 absent لا غائب خطأ"
_ANSWERS = {word: said == _YES for said in (_YES, _NO) for word in fold(said).split()}


def write_sheet(store: Store, audit: str, file: Path, language: str) -> None:
    if file.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(Message("{file} must end in .xlsx or .csv", file=file))
    if file.exists():
        raise InputError(
            Message("{file} exists, and may hold someone's labels; choose another name", file=file)
        )
    with store.reading() as connection:
        texts = Texts(store, connection)
        records = [
            {
                "item": item.id,
                "present": None,
                "finding": FINDINGS[item.key].title(language),
                "present_when": CRITERIA[item.key].say(language),
                "site": item.name,
                "policy": texts.document(item.document).text,
            }
            for item in blind_items(connection, find_audit(connection, audit).id)
        ]
    table = Table("audit", _COLUMNS, records, max(len(record["policy"]) for record in records))
    with drafts_for(file.parent) as drafts:
        if file.suffix.lower() == ".csv":
            write_csv_table(drafts / file.name, table)
        else:
            write_workbook(drafts / file.name, [table])


def read_labels(sheet: Part) -> dict[int, bool]:
    """Rows whose `present` is blank are left for later."""
    if len(sheet.body) > MOST_BYTES:
        raise InputError(
            Message("{file} is larger than {most} MB", file=sheet.url, most=MOST_BYTES // 10**6)
        )
    rows = enumerate(read_rows(sheet), 1)
    headers = ([cell.lower() for cell in row] for _, row in rows)
    if not (header := next((h for h in headers if {"item", "present"} <= set(h)), None)):
        raise InputError(Message('{file} needs the columns "item" and "present"', file=sheet.url))
    labels: dict[int, bool] = {}
    for number, row in rows:
        cells = dict(zip(header, row, strict=False))
        if said := cells.get("present"):
            place = Message("{file}, row {row}", file=sheet.url, row=number)
            item, answer = _label(cells.get("item", ""), said, place)
            if labels.setdefault(item, answer) != answer:
                raise InputError(
                    Message(
                        "{file}, row {row}: item {item} has two answers",
                        file=sheet.url,
                        row=number,
                        item=item,
                    )
                )
    if not labels:
        raise InputError(Message('{file} has no answer in its "present" column', file=sheet.url))
    return labels


def _label(item: str, said: str, place: str) -> tuple[int, bool]:
    item = item.removesuffix(".0").replace(",", "")
    if not (item.isdecimal() and len(item) < 10):
        raise InputError(
            Message('{place}: "{text}" is not an item\'s number', place=place, text=item)
        )
    if (answer := _ANSWERS.get(fold(said).lower().removesuffix(".0"))) is None:
        raise InputError(Message('{place}: "{text}" is neither yes nor no', place=place, text=said))
    return int(item), answer

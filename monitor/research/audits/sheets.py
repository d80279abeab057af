"""An audit as a spreadsheet, for reviewers who work away from the dashboard."""

import re
from pathlib import Path

from classifier.catalogue import ITEMS
from documents.arabic import fold
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from documents.tables import read_rows
from monitor.history.texts import Texts
from monitor.research.audits.labelling import CRITERIA
from monitor.research.audits.questions import blind_items
from monitor.research.audits.sampling import find_audit
from monitor.research.exports.dictionary import Table
from monitor.research.exports.formats import write_tables
from monitor.runtime.files import drafts_for
from monitor.store import Store

MOST_BYTES = 50_000_000
_WORDED = dict.fromkeys(("present", "finding", "present_when", "site"), "text")
_COLUMNS = {"item": "integer", **_WORDED, "policy": "long_text"}
_USUAL_WORDS = {
    True: "yes|y|true|1|✓|✔|نعم|موجود|موجودة|صح|صحيح|صواب",
    False: "no|n|false|0|absent|✗|✘|لا|غير موجود|غير موجودة|غائب|خطأ",
}
_ON_SCREEN = {
    True: (Message("Present"), Message("Found")),
    False: (Message("Not present"), Message("Not found")),
}


def _plain(answer: str) -> str:
    return re.sub(r"[.,]0*$", "", " ".join(fold(answer).lower().split()))


_ANSWERS = {
    _plain(word): held for held, words in _USUAL_WORDS.items() for word in words.split("|")
} | {
    _plain(words.say(language)): held
    for held, each in _ON_SCREEN.items()
    for words in each
    for language in ("en", "ar")
}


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
                "finding": ITEMS[item.key].title(language),
                "present_when": CRITERIA[item.key].say(language),
                "site": item.name,
                "policy": texts.document(item.document).text,
            }
            for item in blind_items(connection, find_audit(connection, audit).id)
        ]
    table = Table("audit", _COLUMNS, max(len(record["policy"]) for record in records))
    with drafts_for(file.parent) as drafts:
        write_tables(
            drafts,
            "csv" if file.suffix.lower() == ".csv" else "xlsx",
            [table],
            [("audit", records)],
        )
        next(drafts.iterdir()).rename(drafts / file.name)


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
    item = re.sub(r"\.0$|[,٬\s'](?=\d{3}\b)", "", item)
    if not (item.isdecimal() and len(item) < 10):
        raise InputError(
            Message('{place}: "{text}" is not an item\'s number', place=place, text=item)
        )
    if (answer := _ANSWERS.get(_plain(said))) is None:
        raise InputError(Message('{place}: "{text}" is neither yes nor no', place=place, text=said))
    return int(item), answer

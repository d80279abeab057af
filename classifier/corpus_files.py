"""The two published layouts: labelled clauses, and whole policies with a column per label."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from classifier.catalogue import CATEGORIES
from documents.arabic import fold, has_arabic
from documents.document import Block
from documents.errors import InputError
from documents.snapshot import Part
from documents.tables import read_rows

CLAUSE_LABELS = dict(enumerate([*CATEGORIES, "other"], 1))
_NUMBERS = {name: number for number, name in CLAUSE_LABELS.items()}
_COLUMN_NAMES = {
    "text": "text clause sentence policy content col2 النص نص البند",
    "label": "label labels class category col1 التصنيف الفيه",
    "template": "template group القالب",
    "synthetic": "synthetic",
    "date": "date التاريخ",
} | {key: f"{key} label{number}" for number, key in enumerate(CATEGORIES, 1)}
_COLUMNS = {name: column for column, names in _COLUMN_NAMES.items() for name in names.split()}
_FLAGS = {"1": True, "1.0": True, "true": True, "yes": True} | dict.fromkeys(
    ["0", "0.0", "false", "no"], False
)
_NO_LABEL = ("", "?", "؟", "-", "na", "n/a", "nan")
_Rows = list[tuple[int, list[str]]]  # each with its number in the file


class Clause(NamedTuple):
    text: str
    label: int | None = None
    template: str | None = None  # near-copies share it


class Section(NamedTuple):
    block: Block
    labels: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Policy:
    text: str
    labels: frozenset[str]
    sections: tuple[Section, ...] = ()  # where each label is stated, if that is known
    template: str | None = None
    synthetic: bool = False
    day: date | None = None
    unknown: frozenset[str] = frozenset()  # disputed labels, which are not scored

    @classmethod
    def of(cls, sections: Iterable[Section], **facts: Any) -> Self:
        parts = tuple(sections)
        labels = frozenset[str]().union(*(section.labels for section in parts))
        text = "\n".join(section.block.text for section in parts)
        return cls(text, facts.pop("labels", labels), parts, **facts)


def read_clauses(path: Path) -> list[Clause]:
    """One clause for each row. The header, the labels and the templates may be missing."""
    return [
        Clause(row["text"], _label(row.get("label", ""), place), row.get("template") or None)
        for place, row in _records(path)
    ]


def read_documents(path: Path) -> list[Policy]:
    records = _records(path)
    if missing := [n for n, key in enumerate(CATEGORIES, 1) if key not in records[0][1]]:
        raise InputError(f"{path} has no column Label{missing[0]}")
    return [_policy(row, place) for place, row in records]


def holds_documents(path: Path) -> bool:
    return not _records(path)[0][1].keys().isdisjoint(CATEGORIES)


def _records(path: Path) -> list[tuple[str, dict[str, str]]]:
    """Each row's place, for messages, and its cells by column."""
    try:
        part = Part(str(path), path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from None
    rows = [(n, row) for n, row in enumerate(read_rows(part), 1) if "".join(row).strip("-")]
    if not any(has_arabic(cell) for _, row in rows for cell in row):
        raise InputError(f"{path} holds no Arabic text")
    if all(has_arabic(cell) for _, row in rows for cell in row if len(row) > 1) and len(rows) > 1:
        rows = [(number, [", ".join(row)]) for number, row in rows]  # sentences with commas
    columns, rows = _named_columns(rows) or _guessed_columns(rows)
    if not rows:
        raise InputError(f"{path} has a header and no rows")
    return [
        (f"{path}, row {number}", {name: _cell(row, at) for name, at in columns.items()})
        for number, row in rows
    ]


def _named_columns(rows: _Rows) -> tuple[dict[str, int], _Rows] | None:
    for index, (_, row) in enumerate(rows[:10]):
        names = [_COLUMNS.get(re.sub(r"[\W_]", "", fold(cell))) for cell in row]
        columns = {name: names.index(name) for name in names if name}
        # A row of data may give its label by name, but then it holds Arabic text too.
        if columns.keys() & {"text", "label"} or (
            "consent" in columns and not has_arabic("".join(row))
        ):
            body = [numbered for numbered in rows[index + 1 :] if numbered[1] != row]
            return {"text": _wordiest(body)} | columns, body
    return None


def _guessed_columns(rows: _Rows) -> tuple[dict[str, int], _Rows]:
    """Without known names, the text is the longest column, and the labels the nearest in range."""
    text = _wordiest(rows)
    numbered = [at for at in _width(rows) if at != text and _holds_labels(rows, at)]
    label = min(numbered, key=lambda at: abs(at - text), default=None)

    def is_data(row: list[str]) -> bool:
        marked = label is not None and _number(_cell(row, label)) is not None
        return marked or has_arabic(_cell(row, text))

    body = list(dropwhile(lambda numbered: not is_data(numbered[1]), rows))
    return {"text": text} | ({} if label is None else {"label": label}), body


def _holds_labels(rows: _Rows, at: int) -> bool:
    cells = [_cell(row, at) for _, row in rows if _cell(row, at).lower() not in _NO_LABEL]
    return 2 * sum(_number(cell) in CLAUSE_LABELS for cell in cells) > len(cells)


def _wordiest(rows: _Rows) -> int:
    return max(_width(rows), key=lambda at: sum(len(_cell(r, at)) for _, r in rows), default=0)


def _width(rows: _Rows) -> range:
    return range(max((len(row) for _, row in rows), default=0))


def _cell(row: Sequence[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def _number(cell: str) -> int | None:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return _NUMBERS.get(cell.lower())
    return int(number) if number.is_integer() else None


def _label(cell: str, place: str) -> int | None:
    if cell.lower() not in _NO_LABEL and _number(cell) not in CLAUSE_LABELS:
        raise InputError(f"{place}: the label {cell[:40]!r} is not a number from 1 to 10")
    return _number(cell)


def _policy(row: dict[str, str], place: str) -> Policy:
    if not row["text"]:
        raise InputError(f"{place} has no text")
    return Policy(
        row["text"],
        frozenset(key for key in CATEGORIES if _flag(row[key], f"{place}, {key}")),
        template=row.get("template") or None,
        synthetic=_flag(row.get("synthetic") or "0", f"{place}, synthetic"),
        day=_day(row["date"], place) if row.get("date") else None,
    )


def _flag(cell: str, place: str) -> bool:
    if fold(cell) not in _FLAGS:
        raise InputError(f"{place}: {cell[:40]!r} is neither 0 nor 1")
    return _FLAGS[fold(cell)]


def _day(cell: str, place: str) -> date:
    try:
        return date.fromisoformat(fold(cell)[:10].replace("/", "-"))
    except ValueError:
        raise InputError(f"{place}: write the date {cell[:40]!r} as YYYY-MM-DD") from None

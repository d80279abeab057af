"""CSV that Excel opens with its Arabic intact, and in which no text runs as a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TextIO

from monitor.runtime.clock import RIYADH

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")
_SEVERAL = (list, tuple)


def safe_cell(value: object) -> object:
    """Numbers stay numbers, negative ones too."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(_STARTS_A_FORMULA) else value
    if isinstance(value, datetime):
        return value.astimezone(RIYADH).isoformat(timespec="seconds")
    return safe_cell(" | ".join(map(str, value))) if isinstance(value, _SEVERAL) else value


def csv_cell(value: object) -> bytes:
    """As `write_csv` writes it. For long texts this is many times quicker than the `csv` module."""
    text = b"" if value is None else str(safe_cell(value)).encode()
    if b'"' in text or b"," in text or b"\n" in text or b"\r" in text:
        return b'"%b"' % text.replace(b'"', b'""')
    return text


def as_typed(cell: str) -> str:
    """Takes off the apostrophe that `safe_cell` put on."""
    return cell[1:] if cell.startswith("'") and safe_cell(cell[1:]) == cell else cell


def write_csv(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """`file` must be open as UTF-8 with `newline=""`."""
    file.write("\ufeff")
    csv.writer(file).writerows(map(safe_cell, row) for row in rows)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    write_csv(file, rows)
    return file.getvalue()


def as_table(records: Iterable[Mapping[str, Any]]) -> list[Sequence[object]]:
    """A header, then a row for each record. What is nested gets columns like `adoption.consent`."""
    flat = [dict(_flattened(record)) for record in records]
    names = dict.fromkeys(chain.from_iterable(flat))
    header = [name for name in names if f"{name}.low" not in names]  # null where it has no ends
    return [header, *(list(map(record.get, header)) for record in flat)]


def _flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, tuple) and len(value) == 2 and "interval" in prefix + name:
            yield from zip((f"{prefix}{name}.low", f"{prefix}{name}.high"), value, strict=True)
        else:
            yield prefix + name, value

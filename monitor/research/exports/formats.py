"""Tables as CSV, XLSX, JSONL and Parquet, a few rows at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any, Literal

from monitor.rendering.spreadsheets import write_csv
from monitor.research.exports.dictionary import Record, Table
from monitor.runtime.clock import RIYADH

Format = Literal["csv", "xlsx", "jsonl", "parquet"]
WORKBOOK = "marsad.xlsx"
CELL_CHARACTERS = 30_000  # Excel holds 32,767, and counts an emoji as two
SHEET_ROWS = 1_048_575
_ROWS_A_GROUP = 20_000
_CHARACTERS_A_GROUP = 10_000_000


def write_tables(folder: Path, file_format: Format, tables: Iterable[Table]) -> dict[str, int]:
    counts: dict[str, int] = {}

    def counted(table: Table) -> Iterator[Record]:
        counts[table.name] = 0
        for record in table.records:
            counts[table.name] += 1
            yield record

    each = (table._replace(records=counted(table)) for table in tables)
    if file_format == "xlsx":
        write_workbook(folder / WORKBOOK, each)
    else:
        for table in each:
            _WRITERS[file_format](folder / f"{table.name}.{file_format}", table)
    return counts


def write_csv_table(file: Path, table: Table) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, _sheet_rows(table))


def write_workbook(file: Path, tables: Iterable[Table]) -> None:
    """A table that is too long for one sheet continues on `NAME 2`."""
    from xlsxwriter import Workbook

    options = {"constant_memory": True, "use_zip64": True, "tmpdir": str(file.parent)}
    with Workbook(str(file), options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
        bold = book.add_format({"bold": True})
        for table in tables:
            header = next(rows := _sheet_rows(table))
            sheet = _add_sheet(book, table.name, header, bold)
            for index, row in enumerate(rows):
                earlier, place = divmod(index, SHEET_ROWS)
                if earlier and not place:
                    sheet = _add_sheet(book, f"{table.name} {earlier + 1}", header, bold)
                _write_row(sheet, place + 1, row)


def _add_sheet(book: Any, name: str, header: list[Any], bold: object) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, len(header) - 1, 19)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, header, bold)
    return sheet


def _write_row(sheet: Any, place: int, row: list[Any]) -> None:
    for column, value in enumerate(row):
        if isinstance(value, str):
            # XlsxWriter would take this for markup of its own.
            sheet.write_string(place, column, value + " " * value.endswith("</r>"))
        elif isinstance(value, datetime):
            sheet.write_datetime(place, column, value.astimezone(RIYADH).replace(tzinfo=None))
        elif value is not None:
            sheet.write(place, column, value)


def _sheet_rows(table: Table) -> Iterator[list[Any]]:
    """The header first. A `long_text` column is the last, and spreads over as many as it needs."""
    *names, last = table.columns
    spread = ceil(table.longest_text / CELL_CHARACTERS) or 1
    yield [*names, last, *(f"{last}_{number}" for number in range(2, spread + 1))]
    starts = range(0, spread * CELL_CHARACTERS, CELL_CHARACTERS)
    for record in table.records:
        rest = record[last]
        pieces = [rest[n : n + CELL_CHARACTERS] for n in starts] if spread > 1 else [rest]
        yield [_cell(value) for value in chain(map(record.__getitem__, names), pieces)]


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = " | ".join(value)
    if isinstance(value, str) and len(value) > CELL_CHARACTERS:
        return value[:CELL_CHARACTERS] + "…"
    return value


def _write_jsonl(file: Path, table: Table) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False, default=_in_riyadh)
    with file.open("w", encoding="utf-8", newline="") as stream:
        for record in table.records:
            line = encoder.encode({name: record[name] for name in table.columns})
            # Some readers end a line at these.
            stream.write(line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n")


def _in_riyadh(moment: datetime) -> str:
    return moment.astimezone(RIYADH).isoformat()


def _write_parquet(file: Path, table: Table) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {
        "text": pa.string(),
        "long_text": pa.string(),
        "texts": pa.list_(pa.string()),
        "integer": pa.int64(),
        "number": pa.float64(),
        "boolean": pa.bool_(),
        "time": pa.timestamp("us", RIYADH.key),
    }
    schema = pa.schema({name: types[kind] for name, kind in table.columns.items()})
    with ParquetWriter(file, schema, compression="zstd") as writer:
        for group in _groups(table):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _groups(table: Table) -> Iterator[list[Record]]:
    group: list[Record] = []
    characters = 0
    for record in table.records:
        group.append({name: record[name] for name in table.columns})
        characters += len(record.get("text", ""))
        if len(group) == _ROWS_A_GROUP or characters > _CHARACTERS_A_GROUP:
            yield group
            group, characters = [], 0
    yield from [group] if group else []


_WRITERS: dict[str, Callable[[Path, Table], None]] = {
    "csv": write_csv_table,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}

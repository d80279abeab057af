"""Tables as CSV, XLSX, JSONL and Parquet. All are open at once, and take a few rows at a time."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from math import ceil
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal

from monitor.rendering.spreadsheets import safe_cell, write_csv
from monitor.research.exports.dictionary import Batch, Record, Table
from monitor.research.exports.workbook import Workbook
from monitor.runtime.clock import RIYADH

Format = Literal["csv", "xlsx", "jsonl", "parquet"]
Add = Callable[[Sequence[Record]], None]
WORKBOOK = "marsad.xlsx"
CELL_CHARACTERS = 30_000  # Excel holds 32,767, and counts an emoji as two
_BYTES_A_GROUP = 8_000_000


def write_tables(
    folder: Path,
    file_format: Format,
    tables: Sequence[Table],
    batches: Iterable[Batch],
    about: Mapping[str, str] | None = None,
) -> dict[str, int]:
    """Returns each table's number of rows. Each Parquet file also holds `about`."""
    counts = {table.name: 0 for table in tables}
    with _opened(folder, file_format, tables, about) as writers:
        for name, records in batches:
            if records:
                writers[name](records)
                counts[name] += len(records)
    return counts


@contextmanager
def _opened(
    folder: Path, file_format: Format, tables: Sequence[Table], about: Mapping[str, str] | None
) -> Iterator[dict[str, Add]]:
    if file_format == "xlsx":
        with Workbook(folder / WORKBOOK) as book:
            yield {table.name: _sheet(book, table) for table in tables}
            book.save()
        return
    with ExitStack() as stack:

        def writer(table: Table) -> Add:
            file = folder / f"{table.name}.{file_format}"
            if file_format == "parquet":
                return stack.enter_context(_parquet(file, table, about))
            return stack.enter_context((_csv if file_format == "csv" else _jsonl)(file, table))

        yield {table.name: writer(table) for table in tables}


def _sheet(book: Workbook, table: Table) -> Add:
    columns = _sheet_columns(table)
    book.add(table.name, columns, ())
    return lambda records: book.add(table.name, columns, _sheet_rows(table, records))


@contextmanager
def _csv(file: Path, table: Table) -> Iterator[Add]:
    with file.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, [_sheet_columns(table)])
        write = csv.writer(stream).writerows
        yield lambda records: write(map(safe_cell, row) for row in _sheet_rows(table, records))


def _sheet_columns(table: Table) -> dict[str, str]:
    """A `long_text` column is the last, and spreads over as many as it needs."""
    *_, last = table.columns
    further = range(2, ceil(table.longest_text / CELL_CHARACTERS) + 1)
    return table.columns | {f"{last}_{number}": "text" for number in further}


def _sheet_rows(table: Table, records: Sequence[Record]) -> Iterator[Sequence[Any]]:
    columns: list[Iterable[Any]] = []
    for name, kind in table.columns.items():
        values: Iterable[Any] = map(itemgetter(name), records)
        if table.longest_text and kind == "long_text":
            starts = range(0, table.longest_text, CELL_CHARACTERS)
            columns += [[each[name][n : n + CELL_CHARACTERS] for each in records] for n in starts]
        elif kind in ("text", "texts", "long_text"):
            texts = [each and " | ".join(each) for each in values] if kind == "texts" else values
            columns.append([_cut(each) if each else None for each in texts])
        else:
            columns.append(values)
    return zip(*columns, strict=True)


def _cut(text: str) -> str:
    return text if len(text) <= CELL_CHARACTERS else text[:CELL_CHARACTERS] + "…"


@contextmanager
def _jsonl(file: Path, table: Table) -> Iterator[Add]:
    encoder = json.JSONEncoder(ensure_ascii=False, default=_in_riyadh)

    def line(record: Record) -> str:
        text = encoder.encode({name: record[name] for name in table.columns})
        # Some readers end a line at these.
        return text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"

    with file.open("w", encoding="utf-8", newline="") as stream:
        yield lambda records: stream.writelines(map(line, records))


def _in_riyadh(moment: datetime) -> str:
    return moment.astimezone(RIYADH).isoformat()


@contextmanager
def _parquet(file: Path, table: Table, about: Mapping[str, str] | None) -> Iterator[Add]:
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
    schema = pa.schema({name: types[kind] for name, kind in table.columns.items()}, about)
    group: list[Any] = []
    size = 0

    def add(records: Sequence[Record]) -> None:
        nonlocal size
        group.append(pa.RecordBatch.from_struct_array(pa.array(records, pa.struct(schema))))
        if (size := size + group[-1].get_total_buffer_size()) > _BYTES_A_GROUP:
            flush()
            size = 0

    def flush() -> None:
        writer.write_table(pa.Table.from_batches(group, schema))
        group.clear()

    with ParquetWriter(file, schema, compression="zstd") as writer:
        yield add
        flush()

"""Tables as CSV, XLSX, JSONL and Parquet. All are open at once, and take a few rows at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic_core import to_json

from monitor.rendering.spreadsheets import csv_cell, csv_text
from monitor.research.exports.cells import column_of, converted, sheet_cells, sheet_columns
from monitor.research.exports.dictionary import Batch, Record, Table
from monitor.research.exports.workbook import Workbook, cell_of
from monitor.runtime.clock import RIYADH

Format = Literal["csv", "xlsx", "jsonl", "parquet"]
Add = Callable[[Sequence[Record]], None]
WORKBOOK = "marsad.xlsx"
_EPOCH = datetime.fromtimestamp(0, UTC)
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
    header = list(sheet_columns(table))
    book.add(table.name, header, ())
    return lambda records: book.add(
        table.name, header, _joined(b"", sheet_cells(table, records, cell_of))
    )


def _joined(between: bytes, columns: Iterable[Iterable[bytes]]) -> list[bytes]:
    return list(map(between.join, zip(*columns, strict=True)))


@contextmanager
def _csv(file: Path, table: Table) -> Iterator[Add]:
    def add(records: Sequence[Record]) -> None:
        rows = _joined(b",", sheet_cells(table, records, lambda kind: csv_cell))
        stream.write(b"\r\n".join([*rows, b""]))

    with file.open("wb") as stream:
        stream.write(csv_text([sheet_columns(table)]).encode())
        yield add


@contextmanager
def _jsonl(file: Path, table: Table) -> Iterator[Add]:
    def add(records: Sequence[Record]) -> None:
        columns = [
            converted(column_of(records, name), kind, partial(_member, to_json(name) + b": "))
            for name, kind in table.columns.items()
        ]
        stream.writelines([b"{", b"}\n{".join(_joined(b", ", columns)), b"}\n"])

    with file.open("wb") as stream:
        yield add


def _member(name: bytes, value: Any) -> bytes:
    if isinstance(value, datetime):
        value = value.astimezone(RIYADH).isoformat()
    text = to_json(value)
    if b"\xe2" in text:  # some readers end a line at these two
        text = text.replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")
    return name + text


def _microseconds(moment: datetime | None) -> int | None:
    return (moment - _EPOCH) // timedelta(microseconds=1) if moment else None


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

    def array(records: Sequence[Record], field: Any) -> Any:
        values = column_of(records, field.name)
        if table.columns[field.name] == "time":
            values = list(converted(values, "time", _microseconds))
        return pa.array(values, field.type)

    def add(records: Sequence[Record]) -> None:
        nonlocal size
        group.append(pa.record_batch([array(records, field) for field in schema], schema))
        if (size := size + group[-1].get_total_buffer_size()) > _BYTES_A_GROUP:
            flush()
            size = 0

    def flush() -> None:
        writer.write_table(pa.Table.from_batches(group, schema))
        group.clear()

    with ParquetWriter(file, schema, compression="zstd") as writer:
        yield add
        flush()

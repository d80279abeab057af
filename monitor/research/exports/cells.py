"""Records as columns of cells. Most values recur, so each is worked on once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from operator import itemgetter
from typing import Any, TypeVar

from monitor.research.exports.dictionary import Record, Table

T = TypeVar("T")
Column = Sequence[Any]
CELL_CHARACTERS = 30_000  # Excel holds 32,767, and counts an emoji as two


def column_of(records: Sequence[Record], name: str) -> Column:
    return list(map(itemgetter(name), records))


def converted(values: Column, kind: str, convert: Callable[[Any], T]) -> Iterable[T]:
    if kind == "long_text":  # seldom the same twice, and slow to look up
        return map(convert, values)
    if kind == "texts":
        values = [each if each is None else tuple(each) for each in values]
    known = {value: convert(value) for value in set(values)}
    return map(known.__getitem__, values)


def sheet_columns(table: Table) -> dict[str, str]:
    """A `long_text` column is the last, and spreads over as many as it needs."""
    *_, last = table.columns
    further = range(2, ceil(table.longest_text / CELL_CHARACTERS) + 1)
    return table.columns | {f"{last}_{number}": "text" for number in further}


def sheet_cells(
    table: Table, records: Sequence[Record], cell_of: Callable[[str], Callable[[Any], T]]
) -> Iterator[Iterable[T]]:
    """Column by column. `cell_of` gives the function that writes a value of a type, or None."""
    for name, kind in table.columns.items():
        values, cell = column_of(records, name), cell_of(kind)
        if table.longest_text and kind == "long_text":
            for start in range(0, table.longest_text, CELL_CHARACTERS):
                yield [cell(text[start : start + CELL_CHARACTERS]) for text in values]
        elif kind in ("text", "texts", "long_text"):
            yield converted(values, kind, _as_one_text(cell))
        else:
            yield converted(values, kind, cell)


def _as_one_text(cell: Callable[[str | None], T]) -> Callable[[Any], T]:
    def convert(value: Any) -> T:
        text = " | ".join(value) if isinstance(value, tuple) else value or ""
        is_cut = len(text) > CELL_CHARACTERS
        return cell(text[:CELL_CHARACTERS] + "…" if is_cut else text or None)

    return convert

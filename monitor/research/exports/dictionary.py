"""The tables and their columns. `dictionary.tsv` is both their definition and their manual."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

from documents.messages import Message

Record = dict[str, Any]  # it may have more keys than its table has columns
Batch = tuple[str, list[Record]]  # some of the named table's rows
_ENTRIES = list(
    csv.DictReader(
        Path(__file__).with_name("dictionary.tsv").read_text("utf-8").splitlines(), delimiter="\t"
    )
)
TABLES = {entry["table"]: entry for entry in _ENTRIES if not entry["column"]}


class Table(NamedTuple):
    name: str
    columns: dict[str, str]  # each name's type
    longest_text: int = 0  # no `long_text` cell has more characters


def columns_of(table: str) -> dict[str, str]:
    return {e["column"]: e["type"] for e in _ENTRIES if e["table"] == table and e["column"]}


def dictionary() -> list[dict[str, str]]:
    """Each table's and column's meaning, in both languages."""
    return [
        entry | {"arabic": Message(entry["english"], context="dictionary").say("ar")}
        for entry in _ENTRIES
    ]

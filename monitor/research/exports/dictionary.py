"""The tables and their columns. `dictionary.tsv` is both their definition and their manual."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

Record = Mapping[str, Any]
DICTIONARY = list(
    csv.DictReader(
        Path(__file__).with_name("dictionary.tsv").read_text("utf-8").splitlines(), delimiter="\t"
    )
)
TABLES = {entry["table"]: entry for entry in DICTIONARY if not entry["column"]}


class Table(NamedTuple):
    name: str
    columns: dict[str, str]  # each name's type
    records: Iterable[Record]  # may have further keys
    longest_text: int = 0  # no `long_text` cell has more characters


def columns_of(table: str) -> dict[str, str]:
    return {e["column"]: e["type"] for e in DICTIONARY if e["table"] == table and e["column"]}

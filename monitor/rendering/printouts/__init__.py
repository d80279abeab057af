"""What a report or letter says. `html`, `pdf` and `docx` each set it in their own way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from monitor.rendering.charts import Chart

# What XML cannot hold, and the marks by which a site's text could reorder ours.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Heading:
    text: str
    level: Literal[1, 2] = 1
    new_page: bool = False


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["body", "lead_in", "note", "strong"] = "body"


@dataclass(frozen=True)
class Quote:
    text: str
    label: str = ""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class KeyFigures:
    figures: Sequence[tuple[str, str]]  # each value, and what it is


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int]  # in proportion. The narrowest columns hold figures
    ends_in_total: bool = False
    figures: bool = True  # false if every column holds words

    @property
    def is_short(self) -> bool:
        """Short enough to keep on one page."""
        return self.figures and len(self.rows) <= 12

    @property
    def shares(self) -> list[float]:
        return [width / sum(self.widths) for width in self.widths]

    def is_figure(self, column: int) -> bool:
        return self.figures and self.widths[column] == min(self.widths) < max(self.widths)


@dataclass(frozen=True)
class ChartBlock:
    chart: Chart


@dataclass(frozen=True)
class Redline:
    pieces: Sequence[tuple[str, str]]  # same, removed or added, and the text


@dataclass(frozen=True)
class Fields:
    """Labelled values, such as references and addresses. Each runs in its own direction."""

    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    description: str


Block = (
    Heading | Text | Quote | Bullets | KeyFigures | Grid | Fields | ChartBlock | Picture | Redline
)


@dataclass(frozen=True)
class Letterhead:
    sender: str
    logo: bytes | None  # PNG


@dataclass(frozen=True)
class Printout:
    language: str
    title: str
    subtitle: str
    footer: str
    made: date
    blocks: Sequence[Block]
    letterhead: Letterhead | None = None  # it stands in place of the title and the subtitle


def printable(text: str) -> str:
    return _UNSAFE.sub("", text)

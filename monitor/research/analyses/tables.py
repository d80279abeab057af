"""A result's tables in words, for the terminal and the page."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from documents.messages import Message
from monitor.i18n.formatter import NOTHING, Formatter
from monitor.research.analyses.inference import Row
from monitor.research.analyses.outcomes import OUTCOMES

_TITLES = {
    "rows": Message("Result"),
    "on_dates": Message("Adopted by each date"),
    "counts": Message("Who is counted"),
    "members": Message("Who had each template first"),
}
COLUMNS = {  # in the order in which they are shown
    "key": Message("Item"),
    "family": Message("Family"),
    "sector": Message("Sector"),
    "effect": Message("Effect"),
    "name": Message("Site"),
    "reached": Message("Share of the sites"),
    "day": Message("Date"),
    "earliest": Message("95% interval: from"),
    "latest": Message("95% interval: to"),
    "before": Message("Before"),
    "after": Message("After"),
    "model_share": Message("By the model"),
    "model_interval": Message("The model's interval"),
    "share": Message("Estimate"),
    "change": Message("Change, in points"),
    "interval": Message("95% interval", context="column heading"),
    "joint_interval": Message("Joint interval"),
    "independent_interval": Message("If sites were independent"),
    "p": Message("p"),
    "p_adjusted": Message("p (Holm)"),
    "up": Message("Rose"),
    "down": Message("Fell"),
    "labels": Message("Labelled"),
    "sites": Message("Sites"),
    "clusters": Message("Clusters"),
    "already": Message("Had it when first read"),
    "adopted": Message("Adopted it"),
    "not_yet": Message("Not yet"),
    "last_without": Message("Last seen without it"),
    "first_with": Message("First seen with it"),
    "surely_first": Message("Surely the first"),
}
WORDS = OUTCOMES | {
    "level": Message("Jump"),
    "slope": Message("Change of slope, a month"),
    "level_against_others": Message("Jump, less other sectors'"),
    "slope_against_others": Message("Change of slope, less other sectors'"),
}
_MOST_MEMBERS = 10  # of a family


class Table(NamedTuple):
    name: str
    title: str
    headers: list[str]
    rows: list[list[str]]


def tables_in_words(result: Row, say: Formatter) -> Iterator[Table]:
    for name, title in _TITLES.items():
        if rows := result.get(name):
            rows = _earliest(rows) if name == "members" else rows
            columns = [column for column in COLUMNS if column in rows[0]]
            headers = [COLUMNS[column].say(say.language) for column in columns]
            cells = [[_cell(say, column, row) for column in columns] for row in rows]
            yield Table(name, title.say(say.language), headers, cells)


def _earliest(members: list[Row]) -> list[Row]:
    return [
        row
        for n, row in enumerate(members)
        if n < _MOST_MEMBERS or members[n - _MOST_MEMBERS]["family"] != row["family"]
    ]


def _cell(say: Formatter, column: str, row: Row) -> str:
    if (value := row[column]) is None:
        return _instead(say, column, row)
    if column in ("key", "effect"):
        return WORDS[value].say(say.language)
    if column in ("p", "p_adjusted"):
        return say.ltr("<0.001" if value < 0.001 else f"{value:.3f}")
    if column == "reached":
        return say.percent(value / 100)
    if column == "sector":
        return say.sector(value)
    return _by_type(say, value, 2 if "slope" in row.get("effect", "") else 1)


def _instead(say: Formatter, column: str, row: Row) -> str:
    if column == "day":
        early = say("Before the first reading")
        return early if row["before_first_reading"] else say("Not reached")
    is_the_figure = column == "before" or (column == "share" and "labels" not in row)
    return say("Not assessed") if is_the_figure and row.get("sites") else NOTHING


def _by_type(say: Formatter, value: Any, digits: int) -> str:
    if isinstance(value, bool):
        return say("Yes") if value else NOTHING
    if isinstance(value, date):
        return say.day(value)
    if isinstance(value, tuple):
        return say.ltr(f"[{value[0]:z.{digits}f}, {value[1]:z.{digits}f}]".replace("-", "−"))
    if isinstance(value, float):
        return say.ltr(f"{value:z.{digits}f}".replace("-", "−"))
    return str(value)

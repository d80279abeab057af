"""Answers about many sites."""

from datetime import datetime
from typing import Any

from pydantic import Field

from documents.snapshot import State
from monitor.web.keys import FindingKey, ItemKey, Measure
from monitor.web.shapes.parts import (
    EditionNote,
    Interval,
    ListedChange,
    ListedSite,
    Paging,
    Point,
    Review,
    Shape,
    Share,
)


class Requirement(Shape):
    sector: str
    key: ItemKey
    assessed: int
    share: Share | None
    interval: Interval | None


class Trend(Shape):
    period_ends: dict[str, datetime]
    points: list[Point]


class Sectors(Shape):
    latest: list[Point]


class Marks(Shape):
    concerns: list[Requirement]
    """The commonest first. A share is null if it was not assessed."""
    markers: list[Requirement]


class Overview(Trend, Sectors, Marks):
    at: datetime
    requirements: list[Requirement]
    states: dict[State, int]
    sites_with_regressions: int
    regressions: list[list[ListedChange]]
    """A list for each edit."""
    improvements: list[list[ListedChange]]


class Sites(Shape):
    filters: dict[str, Any]
    sites: list[ListedSite]
    paging: Paging


class Sector(Trend, Sites, Marks):
    sector: str
    latest: Point
    gaps: list[Requirement]
    """Here `share` is of the policies that lack it."""


class Copy(Shape):
    group: int
    id: int
    name: str
    url: str
    sector: str
    placeholders: list[str]
    """Given for the first of each group."""


class Copies(Shape):
    copies: list[Copy]
    paging: Paging


class Changes(Shape):
    filters: dict[str, Any] | None = None
    changes: list[ListedChange]
    editions: list[EditionNote] | None = None
    paging: Paging


class Reviews(Shape):
    reviews: list[Review]
    paging: Paging


class Adoption(Trend):
    asked: dict[str, Any]


class Reading(Shape):
    value: float | None
    interval: Interval | None
    of: int


class Compared(Shape):
    measure: Measure
    change: float | None
    first: Reading = Field(alias="from")
    to: Reading


class TwoDates(Shape):
    asked: dict[str, Any]
    points: tuple[Point, Point]
    measures: list[Compared]


class DriftPeriod(Shape):
    period: str
    assessed: int
    compared: int
    """The assessed that were read again, so that a change could show. `changed` is of them."""
    edits: int
    changed: Share | None
    changed_interval: Interval | None
    median_edit: Share | None
    mean_words: float | None
    mean_confidence: Share | None
    unknown_words: Share | None


class TimeToAdopt(Shape):
    key: FindingKey
    lacked: int
    adopted: int
    days_to_a_quarter: int | None
    days_to_half: int | None


class Drift(Shape):
    asked: dict[str, Any]
    period_ends: dict[str, datetime]
    periods: list[DriftPeriod]
    ageing: bool | None
    """Null if there are too few policies to say."""
    time_to_adopt: list[TimeToAdopt]

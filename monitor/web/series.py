"""Trend points for a request, and the charts that are made of them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from classifier.catalogue import FINDINGS
from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import Lens, OriginFilter
from monitor.i18n.dates import period_in_words
from monitor.i18n.formatter import percentage
from monitor.rendering.charts import Bars, HeatMap, Interval, Lines, Series
from monitor.runtime.clock import RIYADH
from monitor.trends.adoption import Point, Scope, Unit, observed_periods, points, share_of
from monitor.trends.periods import MILESTONES, By, Period, end_of_day, parse_month
from monitor.web.labels import MEASURES, method
from monitor.web.view import View

CAVEAT = Message(
    "Each site counts with its version in force at the time; intervals are 95%. "
    "The list is not a random sample."
)
_MOST_PERIODS = 400


class Counting(BaseModel):
    """What a trend counts."""

    sector: str | None = Field(None, description="One sector, or `all`. Default: each, and `all`.")
    unit: Unit = "site"
    panel: bool = Field(False, description="Only sites that were read at every point.")
    reviews: bool = Field(True, description="Follow reviewers' decisions.")
    origin: OriginFilter = Field("all", description="Which checks to use.")

    def scope(self, view: View) -> Scope:
        sector = self.sector and view.store.sector_key(self.sector)
        return Scope(sector, self.unit, self.panel, Lens(self.origin, self.reviews))


class OverTime(Counting):
    by: By = "month"
    first: str | None = Field(None, alias="from", description="A month, like 2024-09.")
    last: str | None = Field(None, alias="to", description="A month, like 2024-09.")

    def periods(self, view: View) -> list[Period]:
        first, last = (parse_month(month) if month else None for month in (self.first, self.last))
        seen = view.cached.seen(self.scope(view).lens)
        periods = observed_periods(seen, self.by, first, last, view.now)
        if first and len(periods) > _MOST_PERIODS:
            raise InputError(
                Message("more than {n} periods; choose fewer, or longer ones", n=_MOST_PERIODS)
            )
        return periods[-_MOST_PERIODS:]  # a very old check must not take the page away


def to_the_minute(moments: dict[str, datetime]) -> list[tuple[str, float]]:
    """Between writes only the passing of time changes a figure, so one is kept for its minute."""
    return [(label, moment.timestamp() // 60) for label, moment in moments.items()]


def points_at(view: View, moments: dict[str, datetime], scope: Scope) -> list[Point]:
    key = (scope, *to_the_minute(moments))
    seen = view.cached.seen(scope.lens)
    return view.cached.once(key, lambda: points(seen, view.settings, moments, scope))


def trend(view: View, asked: OverTime) -> dict[str, Any]:
    ends = {period.label: period.end for period in asked.periods(view)}
    return {"period_ends": ends, "points": points_at(view, ends, asked.scope(view))}


def measure_title(view: View, measure: str) -> str:
    return MEASURES[measure].say(view.language) if measure in MEASURES else view.item(measure)


def reading(point: Point, measure: str) -> tuple[float | None, Interval | None, int]:
    """A measure from 0 to 100, its interval and its denominator."""
    if measure in MEASURES:
        value, interval = point[measure], point[f"{measure}_interval"]
    else:
        value, interval = share_of(point, measure)
    scale = 1 if measure == "mean_score" else 100
    others_read = point["not_arabic"] + point["no_policy"] if measure == "has_policy" else 0
    return (
        None if value is None else value * scale,
        interval and (interval[0] * scale, interval[1] * scale),
        point["assessed"] + others_read,
    )


def lines(
    view: View, title: str, ends: dict[str, datetime], series: list[Series], percent: bool = True
) -> Lines:
    """Periods are Gregorian, so in the Hijri calendar each is named by its last day."""
    labels = [
        view.day(end)
        if view.hijri or _is_cut_short(label, end, view.now)
        else period_in_words(label, view.language)
        for label, end in ends.items()
    ]
    times = [end.timestamp() for end in ends.values()]
    marks = {
        f"{name.say(view.language)} ({view.day(day)})": float(
            np.interp(when, times, range(len(times)))
        )
        for day, name in MILESTONES.items()
        if times and times[0] <= (when := end_of_day(day).timestamp()) <= times[-1]
    }
    return Lines(title, labels, series, marks, percent, CAVEAT.say(view.language))


def _is_cut_short(label: str, end: datetime, now: datetime) -> bool:
    """Whether a year or a quarter was ended early, by the last month asked for."""
    months = 3 if "Q" in label else 1 if "-" in label else 12
    return end < now and end.astimezone(RIYADH).month % months != 0


def trend_lines(view: View, data: dict[str, Any], measure: str) -> Lines:
    """A series for each sector in the data."""
    readings: dict[str, list[tuple[float | None, Interval | None, int]]] = {}
    for point in data["points"]:
        readings.setdefault(point["sector"], []).append(reading(point, measure))
    series = [
        Series._make((view.sector(key), *zip(*own, strict=True), "marked"))
        for key, own in readings.items()
    ]
    chart = lines(view, measure_title(view, measure), data["period_ends"], series)
    counted = f" {method(data['asked'], view.language)}" if "asked" in data else ""
    beside = f" {_latest_concerns(view, data['points'])}" if measure == "mean_score" else ""
    return replace(chart, note=chart.note + counted + beside)


def _latest_concerns(view: View, points: Sequence[Point]) -> str:
    """A downloaded chart of scores carries the concerns with it."""
    shares = {point["sector"]: point["any_concern"] for point in points}
    known = [f"{view.sector(k)} {percentage(n)}" for k, n in shares.items() if n is not None]
    said = view.say(", ").join(known) or view.say("Not assessed", context="concerns")
    return view.say("Policies with a concern, at the last point: {shares}.", shares=said)


def requirement_rows(point: Point) -> list[dict[str, Any]]:
    return [
        {
            "sector": point["sector"],
            "key": key,
            "assessed": point["assessed"],
            "share": point["adoption"][key],
            "interval": point["intervals"][key],
        }
        for key in FINDINGS
    ]


def heat_map(view: View, latest: Sequence[Point]) -> HeatMap:
    return HeatMap(
        view.say("Requirements found, by sector"),
        [view.item(key) for key in FINDINGS],
        [f"{view.sector(point['sector'])} ({point['assessed']})" for point in latest],
        [[reading(point, key)[0] for point in latest] for key in FINDINGS],
        CAVEAT.say(view.language),
    )


def share_bars(view: View, title: str, rows: Sequence[dict[str, Any]]) -> Bars:
    return Bars(
        title,
        [view.item(row["key"]) for row in rows],
        [100 * row["share"] for row in rows],
        [(100 * row["interval"][0], 100 * row["interval"][1]) for row in rows],
        CAVEAT.say(view.language),
    )

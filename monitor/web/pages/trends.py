"""Adoption over time, any two dates, and drift."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Query
from pydantic import Field

from classifier.catalogue import ITEMS
from documents.messages import Message
from monitor.rendering.charts import Lines, Series
from monitor.settings.sectors import ALL
from monitor.trends.drift import drift
from monitor.trends.periods import By, moment_of, two_days
from monitor.web import keys
from monitor.web.labels import MEASURES
from monitor.web.section import Data, Section
from monitor.web.series import (
    Counting,
    OverTime,
    lines,
    points_at,
    reading,
    to_the_minute,
    trend,
    trend_lines,
)
from monitor.web.view import View

section = Section()
_DRIFT = {
    "changed": Message("Sites whose text changed"),
    "median_edit": Message("Words changed in the median edit (%)"),
    "mean_words": Message("Mean length, in words"),
    "mean_confidence": Message("The model's mean confidence"),
    "unknown_words": Message("Words the model never saw (%)"),
}
_DRIFT_COUNTS = {"changed": "compared", "median_edit": "edits"}


class Adoption(OverTime):
    measure: keys.Measure = Field("mean_score", description="What the chart shows.")


class TwoDates(Counting):
    first: keys.Day | None = Field(None, alias="from", description="Default: the first reading.")
    last: keys.Day | None = Field(None, alias="to", description="Default: today.")


class Drift(OverTime):
    by: By = "quarter"


@section.page(
    "/trends",
    "trends/adoption.html",
    tables=["points"],
    charts={
        "trend": lambda view, data: trend_lines(view, data, data["asked"]["measure"]),
        "concerns": lambda view, data: trend_lines(view, data, "any_concern"),
    },
)
def trends(view: View, asked: Annotated[Adoption, Query()]) -> Data:
    """`points` are those of `marsad trends`: every measure, with intervals and counts."""
    return {"asked": asked.model_dump(by_alias=True)} | trend(view, asked)


@section.page("/trends/compare", "trends/compare.html", tables=["measures", "points"])
def compare_dates(view: View, asked: Annotated[TwoDates, Query()]) -> Data:
    """Every measure at the end of two days. `measures` run from 0 to 100."""
    scope = asked.model_copy(update={"sector": asked.sector or ALL}).scope(view)
    began = view.cached.seen(scope.lens).first_observed
    first, last = two_days(asked.first, asked.last, began, view.now)
    days = {"from": first, "to": last}
    moments = {label: moment_of(day, view.now) for label, day in days.items()}
    points = points_at(view, moments, scope)
    measures = [_compared(measure, *points) for measure in (*MEASURES, *ITEMS)]
    return {"asked": asked.model_dump(by_alias=True) | days, "points": points, "measures": measures}


def _compared(measure: str, *points: Data) -> Data:
    sides = [reading(point, measure) for point in points]
    before, after = (value for value, *_ in sides)
    change = None if before is None or after is None else round(after - before, 2)
    return {"measure": measure, "change": change} | {
        label: {
            "value": value and round(value, 2),
            "interval": interval and tuple(round(end, 2) for end in interval),
            "of": count,
        }
        for label, (value, interval, count) in zip(("from", "to"), sides, strict=True)
    }


def _drift_lines(view: View, data: Data, measure: str) -> Lines:
    rows, scale = data["periods"], 1 if measure == "mean_words" else 100
    intervals = [row.get(f"{measure}_interval") for row in rows]
    series = Series(
        view.sector(data["asked"]["sector"] or ALL),
        [row[measure] and scale * row[measure] for row in rows],
        [each and (scale * each[0], scale * each[1]) for each in intervals],
        [row[_DRIFT_COUNTS.get(measure, "assessed")] for row in rows],
    )
    percent = measure in ("changed", "mean_confidence")
    return lines(view, _DRIFT[measure].say(view.language), data["period_ends"], [series], percent)


_DRIFT_CHARTS: dict[str, Callable[[View, Data], Lines]] = {
    measure: partial(_drift_lines, measure=measure) for measure in _DRIFT
}


@section.page(
    "/trends/drift", "trends/drift.html", tables=["periods", "time_to_adopt"], charts=_DRIFT_CHARTS
)
def text_drift(view: View, asked: Annotated[Drift, Query()]) -> Data:
    """How often and how much texts change, time to adopt, and signs that the model is ageing."""
    periods, scope = asked.periods(view), asked.scope(view)
    ends = {period.label: period.end for period in periods}
    work = partial(drift, view.cached.seen(scope.lens), periods, scope)
    found = view.cached.once((drift, scope, *to_the_minute(ends)), work)
    return {"asked": asked.model_dump(by_alias=True), "period_ends": ends} | found

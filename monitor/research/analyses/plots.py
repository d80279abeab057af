"""Each analysis's plot."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

import numpy as np

from monitor.i18n.dates import period_in_words
from monitor.i18n.formatter import Formatter
from monitor.rendering.charts import Lines, Ranges, Series
from monitor.research.analyses.inference import Row
from monitor.research.analyses.outcomes import OUTCOMES
from monitor.trends.periods import MILESTONES

_MOST_LINES = 8
_POINTS_OF_A_CURVE = 120


def changes(say: Formatter, rows: Sequence[Row], days: Mapping[str, date]) -> Ranges:
    title = say(
        "Change on the same sites, from {first} to {last}",
        first=say.day(days["from"]),
        last=say.day(days["to"]),
    )
    series = {say("Change in points, with its 95% interval"): ("change", "interval")}
    return _ranges(say, title, rows, series, percent=False)


def shares(say: Formatter, rows: Sequence[Row], day: date) -> Ranges:
    series = {
        say("95% interval, by cluster"): ("share", "interval"),
        say("Joint interval"): ("share", "joint_interval"),
    }
    return _ranges(say, say("Shares on {day}", day=say.day(day)), rows, series)


def corrected(say: Formatter, rows: Sequence[Row], day: date) -> Ranges:
    series = {
        say("By the model"): ("model_share", "model_interval"),
        say("Corrected"): ("share", "interval"),
    }
    return _ranges(say, say("Shares on {day}", day=say.day(day)), rows, series)


def _ranges(
    say: Formatter,
    title: str,
    rows: Sequence[Row],
    columns: Mapping[str, tuple[str, str]],
    percent: bool = True,
) -> Ranges:
    first_value = next(iter(columns.values()))[0]
    rows = [row for row in rows if row[first_value] is not None]
    series = [
        Series(name, [row[value] for row in rows], [row[interval] for row in rows])
        for name, (value, interval) in columns.items()
    ]
    return Ranges(title, [OUTCOMES[row["key"]].say(say.language) for row in rows], series, percent)


def interrupted(say: Formatter, key: str, curve: Sequence[Row], day: date) -> Lines:
    def within(name: str, after_only: bool = False) -> list[float | None]:
        shown = (None if after_only and row["day"] < day else row[name] for row in curve)
        return [value if value is None else min(max(value, 0), 100) for value in shown]

    series = [
        Series(say("Readings, by month"), within("observed"), style="points"),
        Series(say("Fitted"), within("fitted"), style="solid"),
        Series(say("Had the earlier trend gone on"), within("earlier_trend", True), style="dashed"),
    ]
    days = [row["day"] for row in curve]
    return Lines(
        OUTCOMES[key].say(say.language),
        _months(say, days),
        series,
        _marks({say.day(day): day}, days),
    )


def adoption(say: Formatter, title: str, curve: Sequence[Row]) -> Lines:
    """The knots are unevenly spaced, so the curve is read off at even steps."""
    knots = [(row["day"] - curve[0]["day"]).days for row in curve]
    steps = np.linspace(0, knots[-1], _POINTS_OF_A_CURVE)
    days = [curve[0]["day"] + timedelta(step) for step in steps.tolist()]

    def along(values: Sequence[float]) -> list[float]:
        return list(np.interp(steps, knots, values))

    band = zip(*(row["interval"] for row in curve if row["interval"]), strict=True)
    series = Series(
        say("Sites that had adopted it, with the 95% interval"),
        along([row["share"] for row in curve]),
        list(zip(*map(along, band), strict=True)),
        style="solid",
    )
    milestones = {name.say(say.language): day for day, name in MILESTONES.items()}
    return Lines(title, _months(say, days), [series], _marks(milestones, days))


def spread(say: Formatter, curve: Sequence[Row]) -> Lines:
    families = list(dict.fromkeys(row["family"] for row in curve))[:_MOST_LINES]
    series = [
        Series(
            say("Family {n}", n=family), [row["share"] for row in curve if row["family"] == family]
        )
        for family in families
    ]
    labels = [
        period_in_words(period, say.language)
        for period in dict.fromkeys(row["period"] for row in curve)
    ]
    return Lines(say("Policies in each template family (%)"), labels, series, percent=False)


def _months(say: Formatter, days: Sequence[date]) -> list[str]:
    return [period_in_words(f"{day:%Y-%m}", say.language) for day in days]


def _marks(named: Mapping[str, date], days: Sequence[date]) -> dict[str, float]:
    places = [day.toordinal() for day in days]
    return {
        name: float(np.interp(day.toordinal(), places, range(len(days))))
        for name, day in named.items()
        if days[0] <= day <= days[-1]
    }

"""Time to adoption, by an estimator for interval-censored times."""

from datetime import date, timedelta

import numpy as np

from documents.messages import Message
from monitor.history.timeline import Standing
from monitor.research.analyses.inference import (
    FEWEST_CLUSTERS,
    Row,
    count_of,
    interval_of_share,
)
from monitor.research.analyses.outcomes import outcome
from monitor.research.analyses.study import Study
from monitor.trends.censoring import Bounds, Turnbull, bounds_of, first_reaching
from monitor.trends.observations import NEVER, Integers, Mask

SHOWS = Message(
    "This shows the share of sites that had first adopted the item by each date, given that each "
    "did so between two readings. It does not show whether they kept it, and it assumes that the "
    "times of readings have nothing to do with adoption."
)
_EPOCH = date(1970, 1, 1)


def adoption_bounds(study: Study, key: str, at_least: float, chosen: Mask) -> Bounds:
    """A site with no policy lacks the item. One in another language shows nothing."""
    seen = study.seen
    telling = np.isin(seen.standing, [Standing.ASSESSED, Standing.NO_POLICY])
    spans = seen.ordered(telling & chosen[seen.site])
    return bounds_of(seen, spans, outcome(seen, key, spans) >= at_least - 1e-9)


def censoring(bounds: Bounds) -> Row:
    already, not_yet = bounds.last_without == -NEVER, bounds.first_with == NEVER
    counts = {"already": already, "adopted": ~already & ~not_yet, "not_yet": not_yet}
    return {"sites": len(already)} | {name: int(mask.sum()) for name, mask in counts.items()}


def adoption_curve(bounds: Bounds, clusters: Integers, also_on: list[date]) -> list[Row]:
    """At the estimator's knots, and on those of `also_on` that lie among the readings."""
    fitted, clusters = Turnbull(bounds.last_without, bounds.first_with), clusters[bounds.site]
    asked = np.array([(day - _EPOCH).days for day in also_on], np.int64)
    days = np.union1d(fitted.days, asked[(fitted.days[0] <= asked) & (asked <= fitted.days[-1])])
    shares, enough = 100 * fitted.share_by(days), count_of(clusters) >= FEWEST_CLUSTERS
    return [
        {
            "day": _EPOCH + timedelta(day),
            "share": round(share, 4),
            "interval": interval_of_share(values, clusters) if enough else None,
        }
        for day, share, values in zip(
            days.tolist(), shares.tolist(), 100 * fitted.pseudo_values(days), strict=True
        )
    ]


def when_reached(curve: list[Row], share: float) -> Row:
    """The interval holds the days whose own interval holds `share`. An end may be out of sight."""
    days = np.array([(row["day"] - _EPOCH).days for row in curve])

    def crossing(shares: list[float]) -> date | None:
        day = first_reaching(days, np.array(shares), share)
        return None if day is None or shares[0] > share else _EPOCH + timedelta(day)

    band = [row["interval"] for row in curve if row["interval"]]
    latest, earliest = (
        (crossing(list(edge)) for edge in zip(*band, strict=True)) if band else (None, None)
    )
    day = crossing([row["share"] for row in curve])
    return {
        "reached": share,
        "before_first_reading": curve[0]["share"] > share,
        "day": day,
        "earliest": earliest,
        "latest": latest,
    }

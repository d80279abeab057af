"""How the texts change, how soon requirements are taken up, and signs that the model is ageing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifier.catalogue import FINDINGS
from monitor.history.timeline import Standing
from monitor.settings.sectors import ALL
from monitor.trends.adoption import Scope, in_panel
from monitor.trends.intervals import share_interval
from monitor.trends.observations import MEASURES, NEVER, Integers, Observations
from monitor.trends.periods import Period

Mask = NDArray[np.bool_]
_DAY = 86400
# Compared with the first period that has this many policies, a model is ageing when its
# confidence has fallen, or its share of unknown words has risen, by these amounts.
_FEWEST_POLICIES, _CONFIDENCE_FALL, _UNKNOWN_RISE = 20, 0.02, 0.03


def drift(seen: Observations, periods: Sequence[Period], scope: Scope) -> dict[str, Any]:
    """Always counted by site."""
    moments = [seen.at(period.end) for period in periods]
    chosen = in_panel(seen, moments if scope.panel else ())
    if scope.sector not in (None, ALL):
        chosen &= np.array([site.sector == scope.sector for site in seen.sites], bool)
    spans = _assessed_in_order(seen, chosen)
    follows_another = (np.diff(seen.site[spans]) == 0) & (np.diff(seen.version[spans]) != 0)
    edits = spans[1:][follows_another]
    rows = []
    for period, moment in zip(periods, moments, strict=True):
        assessed = chosen & moment.listed & (moment.standing == Standing.ASSESSED)
        rows.append(
            {"period": period.label}
            | _editing(seen, edits, period, assessed)
            | _means(seen, moment.span[assessed])
        )
    return {"periods": rows, "ageing": _is_ageing(rows), "time_to_adopt": _adoption(seen, spans)}


def missing_since(seen: Observations, key: str) -> Integers:
    """For each site, when it was first read without `key` after it last had it. Else NEVER."""
    assessed = seen.standing == Standing.ASSESSED
    found = assessed & (seen.measures[:, MEASURES.index(key)] > 0)
    last_found = np.full(len(seen.sites), -NEVER)
    np.maximum.at(last_found, seen.site[found], seen.starts[found])
    without = assessed & (seen.starts > last_found[seen.site])
    since = np.full(len(seen.sites), NEVER)
    np.minimum.at(since, seen.site[without], seen.starts[without])
    return since


def _assessed_in_order(seen: Observations, chosen: Mask) -> Integers:
    spans = np.flatnonzero((seen.standing == Standing.ASSESSED) & chosen[seen.site])
    return spans[np.lexsort((seen.starts[spans], seen.site[spans]))]


def _editing(seen: Observations, edits: Integers, period: Period, assessed: Mask) -> dict[str, Any]:
    when = seen.starts[edits]
    within = (period.start.timestamp() <= when) & (when <= period.end.timestamp())
    edits = edits[within & assessed[seen.site[edits]]]
    count, changed = int(assessed.sum()), len(np.unique(seen.site[edits]))
    sizes = seen.measures[edits, MEASURES.index("changed_share")]
    return {
        "assessed": count,
        "edits": len(edits),
        "changed": round(changed / count, 6) if count else None,
        "changed_interval": share_interval(changed / count, count) if count else None,
        "median_edit": round(float(np.median(sizes)), 4) if len(edits) else None,
    }


def _means(seen: Observations, spans: Integers) -> dict[str, float | None]:
    def mean(measure: str, digits: int) -> float | None:
        values = seen.measures[spans, MEASURES.index(measure)]
        return round(float(values.mean()), digits) if len(spans) else None

    return {
        "mean_words": mean("words", 0),
        "mean_confidence": mean("confidence", 4),
        "unknown_words": mean("unknown_words", 4),
    }


def _is_ageing(rows: Sequence[dict[str, Any]]) -> bool | None:
    """None if there are too few policies to say."""
    telling = [row for row in rows if row["assessed"] >= _FEWEST_POLICIES]
    if len(telling) < 2:
        return None
    first, last = telling[0], telling[-1]
    return bool(
        first["mean_confidence"] - last["mean_confidence"] >= _CONFIDENCE_FALL
        or last["unknown_words"] - first["unknown_words"] >= _UNKNOWN_RISE
    )


def _adoption(seen: Observations, spans: Integers) -> list[dict[str, Any]]:
    """Of the sites first read without a finding: the days until they had it, if they ever did."""
    if not len(spans):
        return []
    firsts = np.flatnonzero(np.diff(seen.site[spans], prepend=-1))
    starts = seen.starts[spans]
    first_read, last_read = starts[firsts], np.maximum.reduceat(seen.last_read[spans], firsts)
    found = np.ascontiguousarray((seen.measures[:, : len(FINDINGS)] > 0)[spans].T)
    rows = []
    for key, has_it in zip(FINDINGS, found, strict=True):
        adopted_at = np.minimum.reduceat(np.where(has_it, starts, NEVER), firsts)
        lacked = adopted_at > first_read
        waited = (np.minimum(adopted_at, last_read) - first_read)[lacked]
        adopted = adopted_at[lacked] < NEVER
        quarter, half = days_until((0.25, 0.5), waited, adopted)
        counts = {"key": key, "lacked": int(lacked.sum()), "adopted": int(adopted.sum())}
        rows.append(counts | {"days_to_a_quarter": quarter, "days_to_half": half})
    return rows


def days_until(shares: Sequence[float], seconds: Integers, adopted: Mask) -> list[int | None]:
    """Kaplan-Meier: a site that has not adopted counts for as long as it was watched."""
    order = np.lexsort((~adopted, seconds))
    still_without = np.cumprod(1 - adopted[order] / np.arange(len(order), 0, -1))
    reached = (seconds[order][still_without <= 1 - share + 1e-9] for share in shares)
    return [round(int(times[0]) / _DAY) if len(times) else None for times in reached]

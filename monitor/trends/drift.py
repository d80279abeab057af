"""How the texts change, how soon requirements are taken up, and signs that the model is ageing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classifier.catalogue import FINDINGS
from monitor.history.timeline import Standing
from monitor.trends.adoption import Scope, in_panel, in_sector
from monitor.trends.censoring import Turnbull, bounds_of
from monitor.trends.intervals import share_interval
from monitor.trends.observations import MEASURES, NEVER, Integers, Mask, Observations
from monitor.trends.periods import Period

# Compared with the first period that has this many policies, a model is ageing when its
# confidence has fallen, or its share of unknown words has risen, by these amounts.
_FEWEST_POLICIES, _CONFIDENCE_FALL, _UNKNOWN_RISE = 20, 0.02, 0.03


def drift(seen: Observations, periods: Sequence[Period], scope: Scope) -> dict[str, Any]:
    """Always counted by site."""
    moments = [seen.at(period.end) for period in periods]
    chosen = in_panel(seen, moments if scope.panel else ()) & in_sector(seen, scope.sector)
    spans = _assessed_in_order(seen, chosen)
    edits = _edits(seen, spans)
    rows = []
    for period, moment in zip(periods, moments, strict=True):
        assessed = chosen & moment.assessed
        rows.append(
            {"period": period.label}
            | _editing(seen, edits, period, assessed, _seen_unchanged(seen, spans, period))
            | _means(seen, moment.span[assessed])
        )
    return {"periods": rows, "ageing": _is_ageing(rows), "time_to_adopt": _adoption(seen, spans)}


def _assessed_in_order(seen: Observations, chosen: Mask) -> Integers:
    return seen.ordered((seen.standing == Standing.ASSESSED) & chosen[seen.site])


def _edits(seen: Observations, spans: Integers) -> Integers:
    """The spans that began with the site's own change."""
    site, era, version = (np.diff(of[spans]) for of in (seen.site, seen.of("era"), seen.version))
    return np.compress((site == 0) & (era == 0) & (version != 0), spans[1:])


def _seen_unchanged(seen: Observations, spans: Integers, period: Period) -> Mask:
    """Which sites are known to have kept a wording for some of the period."""
    since = np.maximum(seen.starts[spans], period.start.timestamp())
    overlaps = since < np.minimum(seen.known_until[spans], period.end.timestamp())
    return np.bincount(seen.site[spans[overlaps]], minlength=len(seen.sites)) > 0


def _editing(
    seen: Observations, edits: Integers, period: Period, assessed: Mask, unchanged: Mask
) -> dict[str, Any]:
    """A site that was read once, or not at all, could not have shown a change."""
    when = seen.starts[edits]
    within = (period.start.timestamp() <= when) & (when <= period.end.timestamp())
    edits = edits[within & assessed[seen.site[edits]]]
    edited = np.bincount(seen.site[edits], minlength=len(seen.sites)) > 0
    count, changed = int((assessed & (unchanged | edited)).sum()), int(edited.sum())
    sizes = seen.measures[edits, MEASURES.index("changed_share")]
    return {
        "assessed": int(assessed.sum()),
        "compared": count,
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
    import scipy.optimize  # noqa: F401 (only a library that is loaded can be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):  # on small matrices, threads mostly wait for each other
        return [{"key": key} | _waits(seen, spans, key) for key in FINDINGS if len(spans)]


def _waits(seen: Observations, spans: Integers, key: str) -> dict[str, int | None]:
    bounds = bounds_of(seen, spans, seen.of(key)[spans] > 0)
    lacked = bounds.last_without > -NEVER
    after, by = (
        (time - bounds.first_read)[lacked] for time in (bounds.last_without, bounds.first_with)
    )
    adopted = int((bounds.first_with[lacked] < NEVER).sum())
    quarter, half = map(Turnbull(after, by).day_of, (0.25, 0.5)) if adopted else (None, None)
    return {
        "lacked": len(by),
        "adopted": adopted,
        "days_to_a_quarter": quarter,
        "days_to_half": half,
    }

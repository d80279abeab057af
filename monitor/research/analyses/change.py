"""The change between two dates, on the same sites."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

import numpy as np

from documents.messages import Message
from monitor.research.analyses.inference import (
    FEWEST_CLUSTERS,
    Row,
    count_of,
    mean_of,
    with_gain_and_loss,
    with_holm,
)
from monitor.research.analyses.outcomes import outcome
from monitor.research.analyses.study import Study
from monitor.trends.observations import Floats, Integers, Mask, Moment

SHOWS = Message(
    "This shows how the same sites' policies changed between the two dates. It does not show why, "
    "and it leaves out sites that gained or lost their Arabic policy between them, or of which "
    "Marsad began to read another page."
)


def paired_changes(
    study: Study, keys: Iterable[str], first: datetime, last: datetime, chosen: Mask
) -> list[Row]:
    old, new = study.seen.at(first), study.seen.at(last)
    sites = chosen & comparable(old, new)
    before, after, clusters = old.span[sites], new.span[sites], study.clusters[sites]
    value = partial(outcome, study.seen)
    return with_holm(
        [{"key": key} | paired(value(key, before), value(key, after), clusters) for key in keys]
    )


def read_at_both(old: Moment, new: Moment) -> Mask:
    """Across a long gap only unchanged policies are known, so to count them would hide change."""
    return old.assessed & old.read_lately & new.assessed & new.read_lately


def comparable(old: Moment, new: Moment) -> Mask:
    """After a new pin, address or way of reading, the difference is not the site's doing."""
    return np.asarray(read_at_both(old, new) & (old.era == new.era))


def paired(before: Floats, after: Floats, clusters: Integers) -> Row:
    steps = (after - before).round(9)
    row: Row = {"sites": len(steps), "clusters": count_of(clusters)}
    row |= dict.fromkeys(("before", "after", "up", "down", "change", "interval", "p"))
    if not len(steps) or np.isnan(steps).any():
        return row
    row |= {
        "before": float(before.mean()),
        "after": float(after.mean()),
        "change": float(steps.mean()),
    }
    row |= {"up": int((steps > 0).sum()), "down": int((steps < 0).sum())}
    if row["clusters"] < FEWEST_CLUSTERS:
        return row
    estimate = mean_of(*with_gain_and_loss(steps, clusters, clusters.max() + 1))
    return row | {"interval": estimate.interval(-100, 100), "p": estimate.p}

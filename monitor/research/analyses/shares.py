"""Shares on one date, with intervals for sites that are alike and for many items at once."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np

from documents.messages import Message
from monitor.research.analyses.inference import (
    FEWEST_CLUSTERS,
    Row,
    count_of,
    interval_of_share,
    mean_of,
)
from monitor.research.analyses.outcomes import SCORES, outcome
from monitor.research.analyses.study import Study
from monitor.trends.intervals import Interval
from monitor.trends.observations import Floats, Integers, Mask

SHOWS = Message(
    "This shows how sure each share is when sites with one organisation or template count as one "
    "source; the joint intervals all hold together 95% of the time. It does not speak for sites "
    "unlike those listed, or allow for the model's errors."
)


def shares(
    study: Study, keys: Sequence[str], when: datetime, chosen: Mask, only_plain: bool = False
) -> list[Row]:
    """With `only_plain`, there is no joint interval, nor one for independent sites."""
    moment = study.seen.at(when)
    sites = chosen & moment.assessed
    spans, clusters = moment.span[sites], study.clusters[sites]
    kinds = {"interval": (clusters, 0.05)}
    if not only_plain:
        kinds["joint_interval"] = clusters, 0.05 / max(len(keys), 1)  # Bonferroni's
        kinds["independent_interval"] = np.arange(len(spans)), 0.05
    return [_share(key, outcome(study.seen, key, spans), kinds) for key in keys]


def _share(key: str, values: Floats, kinds: Mapping[str, tuple[Integers, float]]) -> Row:
    """`kinds` has each interval's clusters and alpha."""
    row: Row = {"key": key, "sites": len(values), "clusters": count_of(kinds["interval"][0])}
    row |= dict.fromkeys(("share", *kinds))
    if not len(values) or np.isnan(values).any():
        return row
    row["share"] = float(values.mean())
    if row["clusters"] < FEWEST_CLUSTERS:
        return row
    return row | {name: interval_of(key, values, *kind) for name, kind in kinds.items()}


def interval_of(key: str, values: Floats, clusters: Integers, alpha: float = 0.05) -> Interval:
    if key in SCORES:
        return mean_of(values, clusters).interval(0, 100, alpha)
    return interval_of_share(values, clusters, alpha)

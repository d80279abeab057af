"""Shares corrected for the model's errors, as an audit measured them.

It is the difference estimator of survey sampling: the model's figure on all the sites, plus the
mean by which reviewers differed from it on the sample.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import numpy as np

from classifier.catalogue import ARTICLE_12
from documents.messages import Message
from monitor.research.analyses.inference import (
    FEWEST_CLUSTERS,
    Estimate,
    Row,
    Rows,
    condensed,
    contrasts_of,
    count_of,
    freedom_of,
    groups_of,
    with_gain_and_loss,
)
from monitor.research.analyses.outcomes import outcome
from monitor.research.analyses.shares import shares
from monitor.research.analyses.study import Study
from monitor.research.audits.results import Judged
from monitor.trends.intervals import Interval
from monitor.trends.observations import Floats, Integers, Mask

SHOWS = Message(
    "This shows what reviewers would have found on the day of the audit, had they read every "
    "policy. It does not correct other dates, and it takes the reviewers' majority to be right."
)


def parts_of(key: str, weights: Mapping[str, float]) -> Mapping[str, float]:
    """The items that an outcome is a weighted mean of."""
    sums = {"score": weights, "article_12": dict.fromkeys(ARTICLE_12, 1.0)}
    return {part: weight for part, weight in sums.get(key, {key: 1.0}).items() if weight}


def corrected_shares(
    study: Study,
    outcomes: Mapping[str, Mapping[str, float]],
    when: datetime,
    judged: Collection[Judged],
    chosen: Mask,
) -> list[Row]:
    """`outcomes` have their parts. The study must be of the model's own findings."""
    moment, rows = study.seen.at(when), []
    sites = np.flatnonzero(chosen & moment.assessed)
    cluster_of = {study.seen.sites[site].id: study.clusters[site] for site in sites}
    for plain in shares(study, list(outcomes), when, chosen, only_plain=True):
        parts = outcomes[plain["key"]]
        sample = [each for each in judged if each.key in parts and each.site_id in cluster_of]
        row: Row = {name: plain[name] for name in ("key", "sites", "clusters")} | {
            "labels": len(sample)
        }
        row |= {
            "model_share": plain["share"],
            "model_interval": plain["interval"],
            "share": None,
            "interval": None,
        }
        audited = np.array([cluster_of[each.site_id] for each in sample], np.int64)
        if count_of(audited) >= FEWEST_CLUSTERS:
            values = outcome(study.seen, plain["key"], moment.span[sites])
            row |= _corrected(values, study.clusters[sites], *_gaps(sample, parts), audited)
            row["interval"] = _no_narrower(row["interval"], plain["interval"])
        rows.append(row)
    return rows


def _no_narrower(corrected: Interval, plain: Interval) -> Interval:
    """A correction adds no certainty, whatever the two methods allow for small samples."""
    width = max(corrected[1] - corrected[0], plain[1] - plain[0])
    low = min(max((sum(corrected) - width) / 2, 0), 100 - width)
    return low, low + width


def _gaps(sample: Sequence[Judged], parts: Mapping[str, float]) -> tuple[Floats, Floats]:
    """What each label says should be added to the outcome, and its weight."""
    scale = 100 * len(parts) / sum(parts.values())  # each part is as likely to be drawn
    gaps = [(each.truth - each.model_present) * parts[each.key] * scale for each in sample]
    return np.array(gaps), np.array([each.weight for each in sample])


def _corrected(
    values: Floats, clusters: Integers, gaps: Floats, weights: Floats, audited: Integers
) -> Row:
    share = values.mean() + np.average(gaps, weights=weights)
    gaps, audited = with_gain_and_loss(gaps, audited, clusters.max() + 1)
    weights = np.append(weights / weights.mean(), [1, 1])
    is_label = np.arange(len(values) + len(gaps)) >= len(values)
    roots = np.sqrt(np.append(np.ones(len(values)), weights))
    design = roots[:, None] * np.column_stack([~is_label, is_label])
    rows = Rows(np.append(values, gaps) * roots, design, groups_of(np.append(clusters, audited)))
    ((value, error),) = contrasts_of(condensed(rows), np.ones((1, 2)))
    estimate = Estimate(value, error, freedom_of(audited, weights))
    return {"share": float(np.clip(share, 0, 100)), "interval": estimate.interval(0, 100)}

"""How templates spread: which families grow, and who had each first."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import numpy as np

from documents.messages import Message
from monitor.history.timeline import Standing
from monitor.research.analyses.change import comparable, paired
from monitor.research.analyses.inference import Row, with_holm
from monitor.research.analyses.study import Study
from monitor.trends.censoring import bounds_of
from monitor.trends.observations import NEVER, Mask

SHOWS = Message(
    "This shows which shared texts gained sites between the two dates, and the order in which "
    "sites were seen with each. It does not show who copied from whom: all may have had it from a "
    "supplier, or from a site that is not listed."
)
MOST_FAMILIES = 30


def largest_families(study: Study, chosen: Mask) -> list[int]:
    used = np.column_stack([study.family, study.seen.site])[
        (study.family > 0) & chosen[study.seen.site]
    ]
    families, sites = np.unique(np.unique(used, axis=0)[:, 0], return_counts=True)
    return [int(family) for family in families[np.argsort(-sites, kind="stable")][:MOST_FAMILIES]]


def growth(
    study: Study, families: Sequence[int], first: datetime, last: datetime, chosen: Mask
) -> list[Row]:
    """The template is the outcome here, so only an organisation ties sites together."""
    old, new = study.seen.at(first), study.seen.at(last)
    sites = chosen & comparable(old, new)
    before, after = (study.family[moment.span[sites]] for moment in (old, new))
    clusters = study.tied_by("organisation" if study.ties in ("both", "organisation") else "none")[
        sites
    ]
    return with_holm(
        [
            {"family": family}
            | paired(100.0 * (before == family), 100.0 * (after == family), clusters)
            for family in families
        ]
    )


def members(study: Study, family: int) -> list[Row]:
    """In all sectors, in the order in which they were seen with it."""
    seen = study.seen
    its_sites = np.isin(seen.site, seen.site[study.family == family])
    spans = seen.ordered(its_sites & (seen.standing < Standing.UNREAD))
    bounds = bounds_of(seen, spans, study.family[spans] == family)
    first, *others = np.argsort(bounds.first_with, kind="stable")
    # Being seen first is not being first, unless the others were seen without it later.
    is_sure = bool((bounds.last_without[others] >= bounds.first_with[first]).all())
    return [
        {
            "family": family,
            "site_id": seen.sites[bounds.site[n]].id,
            "name": seen.sites[bounds.site[n]].name,
            "last_without": _time(bounds.last_without[n]),
            "first_with": _time(bounds.first_with[n]),
            "surely_first": is_sure and bool(n == first),
        }
        for n in (first, *others)
    ]


def spread(
    study: Study, families: Sequence[int], moments: Mapping[str, datetime], chosen: Mask
) -> list[Row]:
    """The share of the assessed in each family, at each labelled moment."""
    rows = []
    for period, when in moments.items():
        moment = study.seen.at(when)
        used = study.family[moment.span[chosen & moment.assessed]]
        rows += [
            {
                "period": period,
                "family": family,
                "assessed": len(used),
                "share": 100 * float((used == family).mean()) if len(used) else None,
            }
            for family in families
        ]
    return rows


def _time(seconds: int) -> datetime | None:
    return None if seconds == -NEVER else datetime.fromtimestamp(int(seconds), UTC)

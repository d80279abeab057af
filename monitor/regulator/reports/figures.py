"""Every number in a report. Those that `marsad trends` also gives come from the same code."""

from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import compress
from types import SimpleNamespace
from typing import Any

import numpy as np

from classifier.catalogue import ARTICLE_12, CONCERNS, FINDINGS, MARKERS
from documents.errors import InputError
from documents.messages import Message
from monitor.history.editions import models_in_use
from monitor.history.spans import Lens, OriginFilter
from monitor.history.texts import Texts
from monitor.history.timeline import Standing
from monitor.history.views import load_version
from monitor.i18n.typed_dates import day_of
from monitor.regulator.reports.period import choose_period
from monitor.regulator.reports.regression_figures import period_regressions, regression_totals
from monitor.regulator.reports.small_groups import (
    COMBINED,
    is_hidden_among,
    refuse_a_hidden_sector,
    sectors_to_combine,
)
from monitor.research.analyses.change import comparable, paired_changes
from monitor.research.analyses.study import Study
from monitor.research.audits.results import latest_audit
from monitor.settings import Settings
from monitor.settings.sectors import ALL
from monitor.store import Store
from monitor.trends.adoption import Scope, in_sector, observed_periods, points
from monitor.trends.observations import Mask, Observations, observe
from monitor.trends.periods import Period

Figures = dict[str, Any]
_QUARTERS_SHOWN = 24
# What the paired change's 100 points stand for, where they are not a share.
_SCALES = {"score": 100, "article_12": len(ARTICLE_12)}
_AUDIT = ("items", "error_rate", "interval", "kappa")


@dataclass(frozen=True)
class Request:
    period: str | None = None
    first: str | None = None
    last: str | None = None
    sector: str | None = None
    names: bool = False
    origin: OriginFilter = "all"


def report_figures(store: Store, request: Request) -> Figures:
    """Without `request.names`, they name and quote no site, and no sector's row gives one away."""
    settings, now, lens = store.settings, store.clock.now(), Lens(request.origin)
    sector = store.sector_key(request.sector)
    with store.reading() as connection:
        seen, texts = observe(connection, settings, lens), Texts(store, connection)
        period = choose_period(
            request.period, request.first, request.last, now, seen.first_observed
        )
        if not seen.first_observed or seen.first_observed > period.end:
            raise InputError(Message("no site had been checked by {day}", day=day_of(period.end)))
        chosen = seen.at(period.end).listed & in_sector(seen, sector)
        sites = {site.id: site for site, kept in zip(seen.sites, chosen, strict=True) if kept}
        regressions = period_regressions(connection, sites, period, request.origin)
        model_id = models_in_use(connection)
        audit = latest_audit(connection, model_id)
        named_sites = _sites(texts, seen, chosen, period) if request.names else None
    overall, *sectors = _standing(seen, settings, period, sector, request.names)
    guarded = None if request.names or sector == ALL else sector
    sure = [each for each in regressions if not each["unreviewed_doubt"]]
    return {
        "period": period._asdict(),
        "sector": sector,
        "origin": request.origin,
        "as_of": now,
        "freeze": store.freeze and store.freeze.name,
        "freeze_sha256": store.freeze and store.freeze.sha256,
        "model": model_id,
        "unread_after_days": settings.history.unread_after_days,
        "known_between_copies": settings.history.known_between_copies,
        "overall": overall,
        "sectors": sectors,
        "quarters": _quarters(seen, settings, period, sector, request.names),
        "same_sites": _same_sites(Study(store, seen), chosen, period, guarded),
        **regression_totals(regressions),
        "audit": audit and {key: audit[key] for key in _AUDIT},
        "named_regressions": sure if request.names else None,
        "named_sites": named_sites,
    }


def _standing(
    seen: Observations, settings: Settings, period: Period, sector: str, names: bool
) -> list[Figures]:
    """The whole, then each sector."""
    moment = {period.label: period.end}
    found = points(seen, settings, moment, Scope())
    if sector != ALL:
        if not names:
            refuse_a_hidden_sector(sector, found[1:])
        found = points(seen, settings, moment, Scope(sector))
    elif not names and (hidden := sectors_to_combine(found[1:])):
        labels = (COMBINED if site.sector in hidden else site.sector for site in seen.sites)
        relabelled: list[Any] = [SimpleNamespace(sector=label) for label in labels]
        found = points(replace(seen, sites=relabelled), settings, moment, Scope())
        found = found if found[2:] else found[:1]
    return list(map(_unrounded, found))


def _quarters(
    seen: Observations, settings: Settings, period: Period, sector: str, names: bool
) -> list[Figures]:
    """Less those at whose end the sector would have had no row."""
    quarters = observed_periods(seen, "quarter", None, None, period.end)[-_QUARTERS_SHOWN:]
    ends = {quarter.label: quarter.end for quarter in quarters}
    if sector != ALL and not names:
        rows = {label: points(seen, settings, {label: ends[label]}, Scope())[1:] for label in ends}
        ends = {
            label: ends[label] for label in ends if sector not in sectors_to_combine(rows[label])
        }
    return list(map(_unrounded, points(seen, settings, ends, Scope(sector))))


def _unrounded(point: Figures) -> Figures:
    """A trend gives this mean to two places, and to round that again would misprint some."""
    if not point["assessed"]:
        return point
    met = sum(round(point["adoption"][key] * point["assessed"]) for key in ARTICLE_12)
    return point | {"mean_article_12": met / point["assessed"]}


def _same_sites(study: Study, chosen: Mask, period: Period, guarded: str | None) -> Figures:
    """Those assessed both as the last period ended and as this one does.

    `guarded` is the report's one sector, if it names no site.
    """
    then, seen = period.start - timedelta(seconds=1), study.seen
    paired = compress(seen.sites, comparable(seen.at(then), seen.at(period.end)))
    if guarded and is_hidden_among(guarded, (site.sector for site in paired)):
        return {"since": then, "sites": 0, "withheld": True}
    keys = ["article_12", "any_concern", "score", *FINDINGS, *MARKERS, *CONCERNS]
    rows = paired_changes(study, keys, then, period.end, chosen)
    if not rows[0]["sites"]:
        return {"since": then, "sites": 0}
    found = {row["key"]: _in_own_units(row) for row in rows}
    groups = {"findings": FINDINGS, "markers": MARKERS, "concerns": CONCERNS}
    return (
        {"since": then, "sites": rows[0]["sites"]}
        | {key: found[key] for key in keys[:3]}
        | {name: {key: found[key] for key in items} for name, items in groups.items()}
    )


def _in_own_units(row: Figures) -> Figures:
    def scaled(points: float | None) -> float | None:
        return None if points is None else round(points * _SCALES.get(row["key"], 1) / 100, 9)

    return (
        {name: scaled(row[name]) for name in ("before", "after", "change")}
        | {"interval": row["interval"] and tuple(map(scaled, row["interval"]))}
        | {name: row[name] for name in ("up", "down", "p", "p_adjusted")}
    )


def _sites(texts: Texts, seen: Observations, chosen: Mask, period: Period) -> list[Figures]:
    moment, listed = seen.at(period.end), []
    for place in np.flatnonzero(chosen):
        site, standing = seen.sites[place], Standing(moment.standing[place])
        row = {"name": site.name, "url": site.url, "sector": site.sector}
        scores: Figures = {"score": None, "article_12": None, "concerns": None}
        if standing is Standing.ASSESSED:
            span = moment.span[place]
            scores = {
                "score": round(float(seen.of("score")[span]), 1),
                "article_12": round(seen.of("article_12")[span]),
                "concerns": _concerns(texts, seen, site.id, span),
            }
        listed.append(row | {"standing": standing.name.lower()} | scores)
    return sorted(listed, key=lambda row: (row["sector"], row["name"]))


def _concerns(texts: Texts, seen: Observations, site_id: int, span: int) -> dict[str, str] | None:
    """Each with its quote. None if the model did not assess them."""
    if np.isnan(has_any := seen.of("any_concern")[span]):
        return None
    found = load_version(texts, site_id, int(seen.version[span])).effective if has_any else None
    present = [key for key in CONCERNS if key in found.present] if found else []
    return {key: "\n".join(found.findings[key].evidence[:1]) for key in present if found}

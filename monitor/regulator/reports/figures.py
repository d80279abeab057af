"""Every number in a report. Those that `marsad trends` also gives come from the same code."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from classifier.catalogue import FINDINGS, gravity
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import Lens, OriginFilter
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE, Standing
from monitor.history.views import COUNTED
from monitor.i18n.typed_dates import day_of
from monitor.regulator.reports.period import choose_period
from monitor.research.audits.results import audit_results
from monitor.research.audits.sampling import list_audits
from monitor.settings.sectors import ALL
from monitor.store import Store
from monitor.trends.adoption import Scope, observed_periods, points
from monitor.trends.observations import MEASURES, Observations, observe
from monitor.trends.periods import Period

Figures = dict[str, Any]
_SCORE, _ARTICLE_12 = MEASURES.index("score"), MEASURES.index("article_12")
_QUARTERS_SHOWN = 24


@dataclass(frozen=True)
class Request:
    period: str | None = None
    first: str | None = None
    last: str | None = None
    sector: str | None = None
    names: bool = False
    origin: OriginFilter = "all"
    freeze: str | None = None  # its name, if the store is one


def report_figures(store: Store, request: Request) -> Figures:
    """Without `request.names`, they name and quote no site."""
    settings, now, lens = store.settings, store.clock.now(), Lens(request.origin)
    sector = ALL if request.sector in (None, ALL) else settings.sector_names().key(request.sector)
    with store.reading() as connection:
        seen = observe(connection, settings, lens)
        period = choose_period(
            request.period, request.first, request.last, now, seen.first_observed
        )
        if not seen.first_observed or seen.first_observed > period.end:
            raise InputError(Message("no site had been checked by {day}", day=day_of(period.end)))
        chosen = seen.at(period.end).listed & [sector in (ALL, site.sector) for site in seen.sites]
        regressions = _regressions(connection, seen, chosen, period, request.origin)
        edition = Texts(store, connection).edition
        audit = _latest_audit(connection, edition.model_id)
    scope = Scope(None if sector == ALL else sector, lens=lens)
    sectors = points(seen, settings, {period.label: period.end}, scope)
    quarters = observed_periods(seen, "quarter", None, None, period.end)[-_QUARTERS_SHOWN:]
    history = points(seen, settings, {q.label: q.end for q in quarters}, Scope(sector, lens=lens))
    return {
        "period": period._asdict(),
        "sector": sector,
        "origin": request.origin,
        "as_of": now,
        "freeze": request.freeze,
        "model": edition.model_id,
        "unread_after_days": edition.rules["unread_after_days"],
        "overall": sectors[0],
        "sectors": sectors[1:],
        "quarters": history,
        "same_sites": _same_sites(seen, chosen, period),
        "regressions": _regression_counts(regressions),
        "sites_with_regressions": len({each["url"] for each in regressions}),
        "audit": audit,
        "named_regressions": regressions if request.names else None,
        "named_sites": _sites(seen, chosen, period) if request.names else None,
    }


def _same_sites(seen: Observations, chosen: Any, period: Period) -> Figures:
    """Those assessed both as the last period ended and as this one does."""
    then = period.start - timedelta(seconds=1)
    old, new = seen.at(then), seen.at(period.end)
    both = chosen & (old.standing == Standing.ASSESSED) & (new.standing == Standing.ASSESSED)
    before, after = seen.measures[old.span[both]], seen.measures[new.span[both]]
    if not both.any():
        return {"since": then, "sites": 0}

    def compared(column: int) -> Figures:
        step = (after[:, column] - before[:, column]).round(6)
        means = (round(float(side[:, column].mean()), 6) for side in (before, after))
        moved = {"up": int((step > 0).sum()), "down": int((step < 0).sum())}
        return dict(zip(("before", "after"), means, strict=True)) | moved

    findings = {key: compared(column) for column, key in enumerate(FINDINGS)}
    return {"since": then, "sites": len(before), "score": compared(_SCORE), "findings": findings}


def _regressions(
    connection: Connection, seen: Observations, chosen: Any, period: Period, origin: OriginFilter
) -> list[Figures]:
    """Those first seen in the period, as they stood at its end."""
    sites = {site.id: site for site, kept in zip(seen.sites, chosen, strict=True) if kept}
    query = select(t.changes).where(
        t.changes.c.status.in_(COUNTED), t.changes.c.at.between(period.start, period.end)
    )
    return [
        {
            "name": sites[change.site_id].name,
            "url": sites[change.site_id].url,
            "key": change.key,
            "last_seen_old": change.after,
            "first_seen_new": change.at,
            "restored": bool(change.restored_at and change.restored_at <= period.end),
            "unreviewed_doubt": change.kind == "weakened" and not change.reviewed,
        }
        for change in connection.execute(query.order_by("site_id", "at", "key"))
        if change.site_id in sites
        if origin == "all" or (change.origin == LIVE) == (origin == "live")
    ]


def _regression_counts(regressions: list[Figures]) -> list[Figures]:
    counts, restored, doubtful = (
        Counter(each["key"] for each in regressions if each[flag])
        for flag in ("key", "restored", "unreviewed_doubt")
    )
    return [
        {"key": key, "count": counts[key], "restored": restored[key], "doubtful": doubtful[key]}
        for key in sorted(counts, key=lambda key: (-counts[key], gravity(key)))
    ]


def _sites(seen: Observations, chosen: Any, period: Period) -> list[Figures]:
    moment, listed = seen.at(period.end), []
    for place in np.flatnonzero(chosen):
        site, standing = seen.sites[place], Standing(moment.standing[place])
        row = {"name": site.name, "url": site.url, "sector": site.sector}
        scores: Figures = {"score": None, "article_12": None}
        if standing is Standing.ASSESSED:
            score, met = seen.measures[moment.span[place], [_SCORE, _ARTICLE_12]].tolist()
            scores = {"score": round(score, 1), "article_12": round(met)}
        listed.append(row | {"standing": standing.name.lower()} | scores)
    return sorted(listed, key=lambda row: (row["sector"], row["name"]))


def _latest_audit(connection: Connection, model_id: str) -> Figures | None:
    """One of this model in which every item has a label."""
    for audit in list_audits(connection):
        if audit["model_id"] == model_id and audit["labelled"] == audit["items"]:
            results = audit_results(connection, audit["name"])
            return {key: results[key] for key in ("items", "error_rate", "interval", "kappa")}
    return None

"""The worklist, all sites, one sector, and copied policies."""

from functools import partial
from typing import Annotated

from fastapi import HTTPException, Query

from documents.errors import InputError
from monitor.history.texts import Texts
from monitor.rendering.charts import Bars
from monitor.trends.adoption import Point, Scope
from monitor.web.filters import Filters
from monitor.web.findings import mark_shares
from monitor.web.listing import list_sites
from monitor.web.paging import PageNumber, page_of
from monitor.web.section import Data, Section
from monitor.web.series import (
    OverTime,
    points_at,
    requirement_rows,
    share_bars,
    trend,
    trend_lines,
)
from monitor.web.view import View

section = Section()
Asked = Annotated[Filters, Query()]
_COMMONEST = 10


@section.page("/worklist", "worklist.html", tables=["sites"])
def worklist(view: View, asked: Asked) -> Data:
    """Sites with an open regression, no Arabic policy, a concern, a weak rank or a failed check.

    Asking for `missing`, `concern`, `marker`, `state`, `standing`, `regression` or `doubt`
    replaces that rule.
    """
    return list_sites(view, asked, needing_attention=True)


@section.page("/sites", "sites.html", tables=["sites"])
def sites(view: View, asked: Asked) -> Data:
    """Every site, ranked by score. Each has the fields of `marsad status`."""
    return list_sites(view, asked)


@section.page("/sectors", "sectors.html", tables=["latest"])
def sectors(view: View) -> Data:
    """Each sector as it stands now."""
    return {"latest": points_at(view, {"now": view.now}, Scope())}


def _gap_bars(view: View, data: Data) -> Bars:
    title = view.say("Not found in the policy")
    return share_bars(view, f"{title}: {view.sector(data['sector'])}", data["gaps"][:_COMMONEST])


@section.page(
    "/sectors/{key}",
    "sector.html",
    tables=["sites", "points", "gaps", "concerns", "markers"],
    charts={
        "score": partial(trend_lines, measure="mean_score"),
        "concerns": partial(trend_lines, measure="any_concern"),
        "vague": partial(trend_lines, measure="vague_share"),
        "gaps": _gap_bars,
    },
)
def sector(view: View, key: str, asked: Asked) -> Data:
    """A sector's trend, its gaps (commonest first) and its ranked sites."""
    try:
        key = view.store.sector_key(key)
    except InputError:
        raise HTTPException(404) from None
    (latest,) = points_at(view, {"now": view.now}, Scope(key))
    return (
        {"sector": key, "latest": latest, "gaps": _gaps(latest)}
        | mark_shares(latest)
        | trend(view, OverTime.model_validate({"sector": key}))
        | list_sites(view, asked.model_copy(update={"sector": key}))
    )


def _gaps(point: Point) -> list[Data]:
    rows = [row for row in requirement_rows(point) if row["assessed"] and row["share"] < 1]
    for row in rows:
        low, high = row["interval"]
        row["share"] = round(1 - row["share"], 6)
        row["interval"] = round(1 - high, 6), round(1 - low, 6)
    return sorted(rows, key=lambda row: -row["share"])


@section.page("/sites/copies", "copies.html", api="/api/copies", tables=["copies"])
def copies(view: View, page: PageNumber = 1) -> Data:
    """Sites whose latest policies are near-identical: a row a site, and fifty groups a page."""
    groups, paging = page_of(view, view.app_state.policy_index.groups_of_copies(view.cached), page)
    rows = []
    with view.store.reading() as connection:
        for number, group in enumerate(groups, paging["skipped"] + 1):
            members = [view.cached.sites[site_id] for site_id in group]
            first, texts = members[0], Texts(view.store, connection).of_site(group[0])
            facts = () if first.present is None else texts.assessment(first.document).facts
            blanks = sorted({fact.value for fact in facts if fact.kind == "placeholder"})
            rows += [
                {"group": number, "id": site.id, "name": site.name, "url": site.url}
                | {"sector": site.sector, "placeholders": blanks if site is first else []}
                for site in members
            ]
    return {"copies": rows, "paging": paging}

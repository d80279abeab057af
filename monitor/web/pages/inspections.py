"""What inspections saw: the observations of all sites, their trend, and one site in full."""

from typing import Annotated, Literal

from fastapi import Form, HTTPException, Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, func, select

from db import tables as t
from documents.errors import InputError
from monitor.i18n.typed_dates import day_of
from monitor.inspections import catalogue, views
from monitor.inspections.storing import review_observation
from monitor.rendering.charts import Lines, Series
from monitor.settings.sectors import ALL
from monitor.trends.inspected import observation_shares
from monitor.trends.periods import By, periods
from monitor.web import keys
from monitor.web.one_site import known_site, one_site
from monitor.web.paging import fetch_page
from monitor.web.section import Data, Section
from monitor.web.site_cache import SITE_OR_SIDE
from monitor.web.view import View

section = Section()
_SITE = "/sites/{site_id}/inspection"
_HOLDS = {"yes": True, "no": False, "withdraw": None}


class Chosen(BaseModel):
    sector: str | None = None
    key: keys.ObservationKey | None = None
    status: Literal["open", "suspected", "ended", "dismissed"] = "open"
    unreviewed: bool = Field(False, description="Only those that nobody has decided on.")
    page: int = Field(1, ge=1, description="Fifty observations to a page.")

    def sites(self, view: View) -> list[ColumnElement[bool]]:
        sector, listed = view.store.sector_key(self.sector or ALL), t.sites.c.archived_at.is_(None)
        return [listed] if sector == ALL else [listed, t.sites.c.sector == sector]

    def conditions(self) -> list[ColumnElement[bool]]:
        own = t.observations.c
        chosen = [own.status == self.status]
        chosen += [own.key == self.key] if self.key else []
        return chosen + ([~own.reviewed] if self.unreviewed else [])


@section.page("/inspections", "inspections/list.html", tables=["observations"])
def observations(view: View, chosen: Annotated[Chosen, Query()]) -> Data:
    """What sites were seen to do, held against their policies. Newest first."""
    sites = chosen.sites(view)
    query = views.select_observations(*sites, *chosen.conditions())
    visited = select(func.count()).select_from(t.inspected_sites.join(t.sites)).where(*sites)
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, query, chosen.page)
        inspected = connection.scalar(visited)
    found = [views.describe_observation(row, view.language) for row in rows]
    return {
        "filters": chosen.model_dump(),
        "inspected": inspected,
        "observations": list(map(_as_a_row, found))
        if "csv" in view.request.query_params
        else found,
        "paging": paging,
    }


def _as_a_row(observation: Data) -> Data:
    seen = [f"{each['page']} {each['text']}" for each in observation["seen"]]
    repeated = {"subjects", "seen", "title"}
    return {k: v for k, v in observation.items() if k not in repeated} | {"evidence": seen}


def _trend_chart(view: View, data: Data) -> Lines:
    rows = [row for row in data["shares"] if row["key"] == data["key"]]
    labels = list(dict.fromkeys(row["period"] for row in rows))
    series = []
    for sector in dict.fromkeys([ALL, *(row["sector"] for row in rows)]):
        own = {row["period"]: row for row in rows if row["sector"] == sector}
        counts = [own[label]["looked_for"] if label in own else 0 for label in labels]
        values = [100 * own[x]["share"] if n else None for x, n in zip(labels, counts, strict=True)]
        series.append(Series(view.sector(sector), values, counts=counts))
    return Lines(catalogue.OBSERVATIONS[data["key"]].title(view.language), labels, series)


@section.page(
    "/inspections/trends",
    "inspections/trends.html",
    tables=["shares"],
    charts={"trend": _trend_chart},
)
def observation_trends(
    view: View, key: keys.ObservationKey = "undisclosed_tracking", by: By = "month"
) -> Data:
    """Of the sites on which each observation could be looked for, the share on which it stood."""
    seen = view.cached.seen()
    with view.store.reading() as connection:
        began = connection.scalar(select(func.min(t.inspected_sites.c.first_at))) or view.now
        ends = {p.label: p.end for p in periods(by, day_of(began), day_of(view.now), view.now)}
        return {"key": key, "by": by, "shares": list(observation_shares(connection, seen, ends))}


@section.page(_SITE, "inspections/site.html", tables=["third_parties"])
def site_inspection(view: View, site_id: keys.Id) -> Data:
    """The latest inspection of one site, with every observation and review that it has had."""
    with view.store.reading() as connection:
        site_id = known_site(connection, site_id, SITE_OR_SIDE).side_of or site_id
    reviews = select(t.observation_reviews).filter_by(site_id=site_id).order_by("id")
    pictured = select(t.inspections.c.id, t.inspections.c.at).join(t.screenshots)
    with one_site(view, site_id) as site:
        connection, own = site.connection, t.inspections.c.site_id == site_id
        return (
            views.latest_inspection(view.settings, connection, site.row, view.language)
            | site.data
            | {
                "evidence": views.site_observations(connection, site_id, view.language),
                "reviews": [row._asdict() for row in connection.execute(reviews)],
                "screenshots": [r._asdict() for r in connection.execute(pictured.where(own))],
                "under_way": site_id in view.app_state.inspections.pending,
            }
        )


@section.get("/inspections/{number}/screenshot.jpg")
def screenshot(view: View, number: keys.Id) -> Response:
    with view.store.reading() as connection:
        if not (picture := views.screenshot_of(connection, number)):
            raise HTTPException(404)
    return Response(picture, media_type="image/jpeg")


@section.post(_SITE, role="admin")
def inspect_site(view: View, site_id: keys.Id) -> Response:
    with view.store.reading() as connection:
        if known_site(connection, site_id).archived_at:
            raise InputError(view.say("An archived site is not checked."))
    view.app_state.inspections.ask_for([site_id])
    return view.redirect(_SITE.format(site_id=site_id))


@section.post(_SITE + "/{key}", role="reviewer")
def review(
    view: View,
    site_id: keys.Id,
    key: keys.ObservationKey,
    verdict: Annotated[Literal["yes", "no", "withdraw"], Form()],
    subjects: Annotated[list[str], Form()],
    note: Annotated[str, Form(max_length=5000)] = "",
) -> Response:
    holds, reviewer = _HOLDS[verdict], view.user_name
    review_observation(
        view.store, site_id, key, subjects, reviewer=reviewer, holds=holds, note=note
    )
    return view.redirect(_SITE.format(site_id=site_id), view.say("Saved.", context="case"))

"""The first page: how the whole list stands, and what changed lately."""

from collections import Counter
from functools import partial

from sqlalchemy import ColumnElement

from monitor.i18n.states import STATES
from monitor.trends.adoption import Scope
from monitor.web.change_log import BETTER, WORSE, by_edit, describe_change, select_changes
from monitor.web.findings import mark_shares
from monitor.web.section import Data, Section
from monitor.web.series import OverTime, heat_map, points_at, requirement_rows, trend, trend_lines
from monitor.web.view import View

section = Section()
_RECENT_EDITS = 6


@section.page(
    "/",
    "overview.html",
    api="/api/overview",
    tables=["points", "latest", "requirements", "concerns", "markers"],
    charts={
        "score": partial(trend_lines, measure="mean_score"),
        "concerns": partial(trend_lines, measure="any_concern"),
        "has_policy": partial(trend_lines, measure="has_policy"),
        "requirements": lambda view, data: heat_map(view, data["latest"]),
    },
)
def overview(view: View) -> Data:
    """Each sector now and by month, the sites' states, and the latest changes."""
    sites = [site for site in view.cached.sites.values() if not site.archived_at]
    latest = points_at(view, {"now": view.now}, Scope())
    return trend(view, OverTime.model_validate({})) | {
        "at": view.now,
        "latest": latest,
        "requirements": [row for point in latest for row in requirement_rows(point)],
        **mark_shares(latest[0]),
        "states": dict.fromkeys(STATES, 0) | Counter(site.state or "pending" for site in sites),
        "sites_with_regressions": sum(site.id in view.cached.regressed for site in sites),
        "regressions": _recent_edits(view, WORSE),
        "improvements": _recent_edits(view, BETTER),
    }


def _recent_edits(view: View, kind: ColumnElement[bool]) -> list[list[Data]]:
    with view.store.reading() as connection:
        rows = connection.execute(select_changes(kind).limit(20 * _RECENT_EDITS)).all()
    latest = list(dict.fromkeys((row.site_id, row.at) for row in rows))[:_RECENT_EDITS]
    shown = (row for row in rows if (row.site_id, row.at) in latest)
    return by_edit([describe_change(row, view.language) for row in shown])

"""When most policies of a pass seem to vanish at once, it is our own network that answers."""

from collections import Counter

from sqlalchemy import bindparam, func, insert, select, update

from db import tables as t
from documents.snapshot import State
from monitor.alerts.notices import FEWEST_FOR_AN_OUTAGE
from monitor.history.changes import GONE
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE
from monitor.history.views import IS_SITE
from monitor.pipeline.live import Pass
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.visits import FAILURES
from monitor.sites.due import next_due

# A page that stands in for every site answers every address. These are a site's own answers.
_REALLY_MISSING = ("not_found", "soft_404")
_WITH_A_POLICY = (
    select(*t.sites.c["id", "sector"], *t.summaries.c["state", "reason"])
    .select_from(t.sites.join(t.visits).join(t.summaries))
    .where(IS_SITE, t.visits.c.pass_id == bindparam("pass"), t.summaries.c.versions > 0)
    .where(~t.summaries.c.regressions.contains(GONE))
    .order_by(t.sites.c.id)
)


def excuse_outage(texts: Texts, during: Pass) -> None:
    """Count those checks as failed, so that they bring no site nearer to `policy_gone`."""
    sites = texts.connection.execute(_WITH_A_POLICY, {"pass": during.id}).all()
    lost = [s for s in sites if s.state == State.NO_POLICY and s.reason not in _REALLY_MISSING]
    alike = max(Counter(site.reason for site in lost).values(), default=0)
    answered = sum(site.state not in FAILURES for site in sites)
    if alike >= FEWEST_FOR_AN_OUTAGE and 2 * alike > answered:
        hold_sites(texts.connection, [site.id for site in lost])
        for site in lost:
            _excuse(texts, site.id, site.sector, during)


def _excuse(texts: Texts, site_id: int, sector: str, during: Pass) -> None:
    latest = select(func.max(t.checks.c.id)).filter_by(site_id=site_id, origin=LIVE)
    texts.connection.execute(insert(t.outage_checks).from_select(["check_id"], latest))
    states = [check.state for check in reversed(rebuild(texts, site_id).checks)]
    failures = next((n for n, state in enumerate(states) if state not in FAILURES), len(states))
    due_at = next_due(texts.store.settings, sector, during.started_at, failures, False)
    visit = update(t.visits).filter_by(site_id=site_id)
    texts.connection.execute(visit, {"failures": failures, "due_at": due_at})

"""Loading what is on record about one site."""

from sqlalchemy import Connection, and_, bindparam, case, func, select

from classifier.second_reader import Remark
from db import tables as t
from documents.snapshot import State
from monitor.history.clocks import with_true_times
from monitor.history.opinions import Opinions
from monitor.history.reviews import Review, in_force
from monitor.history.timeline import LIVE, Check
from monitor.i18n.states import OUTAGE

_IN_OUTAGE = t.outage_checks.c.check_id.is_not(None)
_READING = and_(
    t.readings.c.snapshot == t.checks.c.snapshot, t.readings.c.reader == bindparam("reader")
)
# A snapshot's current reading outranks what an earlier reader made of it at the time.
_CHECKS = (
    select(
        t.checks.c.at,
        t.checks.c.origin,
        case(
            (_IN_OUTAGE, State.UNREACHABLE.value),
            else_=func.coalesce(t.readings.c.state, t.checks.c.state),
        ),
        t.checks.c.id,
        case((_IN_OUTAGE, OUTAGE), else_=func.coalesce(t.readings.c.reason, t.checks.c.reason)),
        func.coalesce(t.readings.c.detail, t.checks.c.detail),
        t.checks.c.policy_url,
        t.checks.c.snapshot,
        t.readings.c.document,
        t.readings.c.wording,
        t.documents.c.language,
        t.checks.c.aim,
        t.checks.c.fuller,
    )
    .select_from(
        t.checks.outerjoin(t.readings, _READING).outerjoin(t.documents).outerjoin(t.outage_checks)
    )
    .where(t.checks.c.site_id == bindparam("site"))
    .order_by(t.checks.c.id)
)
_REVIEWS = (
    select(*(t.reviews.c[name] for name in Review._fields))
    .where(t.reviews.c.site_id == bindparam("site"))
    .order_by(t.reviews.c.id)
)
_OPINIONS = select(*t.opinions.c["old", "new", "remarks"]).filter_by(site_id=bindparam("site"))
_SIDE_OF = select(t.sites.c.side_of).filter_by(id=bindparam("site"))


def is_main(connection: Connection, site_id: int) -> bool:
    return connection.scalar(_SIDE_OF, {"site": site_id}) is None


def load_checks(connection: Connection, site_id: int, reader: int) -> list[Check]:
    """Oldest first."""
    rows = connection.execute(_CHECKS, {"site": site_id, "reader": reader}).all()
    checks = [Check(*row) for row in rows]
    imported = [check for check in checks if check.origin != LIVE]
    live = with_true_times([check for check in checks if check.origin == LIVE])
    return sorted(imported + live, key=lambda check: check.order) if imported else live


def load_reviews(connection: Connection, site_id: int) -> list[Review]:
    """Those in force, oldest first."""
    return in_force(map(Review._make, connection.execute(_REVIEWS, {"site": site_id})))


def load_opinions(connection: Connection, site_id: int) -> Opinions:
    rows = connection.execute(_OPINIONS, {"site": site_id})
    return Opinions({(old, new): list(map(Remark._make, remarks)) for old, new, remarks in rows})

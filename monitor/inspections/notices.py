"""A site's cookie notice may tell of trackers, and its applicants' notice of their data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from classifier.practices import DATA, TRACKING, practices_of
from db import tables as t
from monitor.history.texts import Texts
from monitor.inspections.judging import Policy

_SPEAKS_FOR = {"cookies": TRACKING, "applicants": DATA}


def with_notices(
    texts: Texts, site_id: int, policies: Sequence[tuple[datetime, Policy]]
) -> Iterator[tuple[datetime, Policy]]:
    """A notice's first version counts from the start: that we found it late is our change."""
    if not policies:
        return
    start = policies[0][0]
    notices = list(_notices(texts, site_id, start))
    edits = {since for since, _, _ in notices if since > start}
    for at in sorted(edits | {since for since, _ in policies}):
        policy = [policy for since, policy in policies if since <= at][-1]
        if said := policy.practices:
            in_force = {notice: named for since, notice, named in notices if since <= at}
            named = said.named.union(*in_force.values())
            policy = replace(policy, practices=replace(said, named=named))
        yield at, policy


def _notices(
    texts: Texts, site_id: int, start: datetime
) -> Iterator[tuple[datetime, int, set[str]]]:
    query = (
        select(
            *t.versions.c["site_id", "number", "first_seen", "document"], t.sites.c.document_kind
        )
        .join(t.sites)
        .where(t.sites.c.side_of == site_id, t.sites.c.document_kind.in_(_SPEAKS_FOR))
        .where(t.versions.c.present.is_not(None))
    )
    for row in texts.connection.execute(query.order_by(t.versions.c.number)).all():
        own = texts.of_site(row.site_id)
        if own.is_assessed(row.document):  # a new model may not have reached it yet
            said = practices_of(own.document(row.document), own.assessment(row.document))
            since = start if row.number == 1 else row.first_seen
            yield since, row.site_id, said.named.intersection(_SPEAKS_FOR[row.document_kind])

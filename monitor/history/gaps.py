"""What a site could be asked to put right, and whether it has been."""

from collections.abc import Iterator
from typing import Any, Literal

from sqlalchemy import Connection, Row, select

from classifier.catalogue import ARTICLE_12, FINDINGS, REGRESSIONS, Item, gravity
from db import tables as t
from documents.messages import Message
from documents.snapshot import State
from monitor.history.bits import to_keys
from monitor.history.changes import ARABIC_GONE, GONE
from monitor.history.views import select_status

Status = Row[Any]  # from `standings`
Outcome = Literal["fixed", "remains", "unread"]
# A site that never had a policy has the same gap as one that lost it.
ITEMS = REGRESSIONS | {GONE: Item(GONE, "policy", "L12", Message("Privacy policy"))}


def standings(connection: Connection, *conditions: Any) -> list[Status]:
    query = select_status(*conditions).add_columns(*t.versions.c["needs_review", "last_seen"])
    return list(connection.execute(query.order_by(t.sites.c.id)))


def gap_keys(site: Status) -> list[str]:
    """All that is open or not found, gravest first. Without a policy, that is the only gap."""
    keys = set((site.regressions or "").split())
    if GONE in keys or (site.state == State.NO_POLICY and not site.versions):
        return [GONE]
    if site.present is not None:
        keys |= FINDINGS.keys() - to_keys(site.present)
    return sorted(keys, key=gravity)


def usual_keys(site: Status) -> list[str]:
    """What the law asks of the policy itself, and regressions."""
    regressions = (site.regressions or "").split()
    return [key for key in gap_keys(site) if key in (*ARTICLE_12, GONE, *regressions)]


def gap_rows(connection: Connection, site: Status, keys: list[str]) -> Iterator[dict[str, Any]]:
    still_open = select(t.changes).filter_by(site_id=site.id, status="open").order_by("at")
    changes = connection.execute(still_open).all()
    for key in keys:
        own = [change for change in changes if change.key == key]
        yield {
            "site_id": site.id,
            "key": key,
            "seen_at": site.checked_at if key == GONE else site.last_seen,
            "policy_url": site.policy_url,
            "old_quotes": own[0].old_quotes if own else [],
            "new_quotes": own[-1].new_quotes if own else [],
        }


def outcome_of(site: Status, key: str) -> Outcome:
    """By the latest check alone: the last good version proves nothing about a site that is down."""
    if site.state == State.NO_POLICY:
        return "remains"
    if key == ARABIC_GONE and key in gap_keys(site) and site.state == State.NOT_ARABIC:
        return "remains"
    if key == GONE and site.state == State.NOT_ARABIC and key not in gap_keys(site):
        return "fixed" if site.versions else "unread"
    if site.state != State.OK or site.present is None:
        return "unread"
    return "remains" if key in gap_keys(site) else "fixed"


def in_doubt(site: Status, key: str) -> bool:
    return key in to_keys(site.needs_review or 0)

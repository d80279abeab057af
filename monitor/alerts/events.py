"""Deciding which regressions are news. Only a live check that confirms one gets here."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, insert

from classifier.catalogue import CONCERNS, gravity, score
from db import tables as t
from monitor.alerts.repeats import Told
from monitor.history.changes import GONE, DatedChange
from monitor.history.derive import History
from monitor.history.timeline import Version

REGRESSION = "regression"
DOUBT = "doubt"  # a doubtful regression, which only the weekly digest tells of
OF_A_POLICY = (REGRESSION, DOUBT)
OBSERVATION = "observation"  # an inspection's, which a second visit confirmed
OF_A_SITE = (*OF_A_POLICY, OBSERVATION)


def add_event(
    connection: Connection, kind: str, at: datetime, site_id: int | None, **details: Any
) -> None:
    row = {"kind": kind, "at": at, "site_id": site_id, "details": details}
    connection.execute(insert(t.events), row)


def raise_regressions(live: History, site_id: int, was_awaiting: bool) -> bool:
    """Add events for what the latest check confirmed. True if a loss awaits confirmation now.

    A regression that a new model finds in an old version was never awaited, so it is no event.
    """
    for kind in OF_A_POLICY:
        standing = [c for c in live.changes if c.stands and c.sure == (kind == REGRESSION)]
        if standing:
            told = Told(live, site_id, kind)
            news = [c for c in standing if told.is_news(c, _just_confirmed(live, c, was_awaiting))]
            tell_of(live, site_id, kind, news)
    return live.suspected if _has_just_read(live) else was_awaiting


def tell_of(history: History, site_id: int, kind: str, news: Sequence[DatedChange]) -> None:
    """One event for each version."""
    for _, of_one_step in groupby(sorted(news, key=lambda c: c.at), lambda c: c.at):
        changes = sorted(of_one_step, key=lambda change: gravity(change.key))
        first, versions, latest = changes[0], history.timeline.versions, history.checks[-1]
        version = versions[first.version - 1]
        add_event(
            history.texts.connection,
            kind,
            latest.at,
            site_id,
            check=latest.id,
            wording=version.first.wording,
            policy_url=version.last.policy_url,
            last_seen_before=first.after.isoformat(),
            first_seen=first.at.isoformat(),
            score_before=_score(history, versions[first.from_version - 1]),
            score_after=None if first.key == GONE else _score(history, version),
            concerns=None if first.key == GONE else _concerns(history, version),
            changes=[
                {"key": c.key, "kind": c.kind, "before": c.old_quotes, "after": c.new_quotes}
                for c in changes
            ],
        )


def _has_just_read(live: History) -> bool:
    return bool(live.timeline.versions) and live.timeline.versions[-1].last == live.checks[-1]


def _just_confirmed(live: History, change: DatedChange, was_awaiting: bool) -> bool:
    timeline, latest = live.timeline, live.checks[-1]
    if change.key == GONE:
        return timeline.gone and timeline.absences[-1].settled_by == latest
    # The fetch that bears a loss out may bring a version of its own.
    awaited = timeline.versions[-1].number - (timeline.versions[-1].first == latest)
    return was_awaiting and _has_just_read(live) and change.version == awaited


def _score(live: History, version: Version) -> float | None:
    weights = live.texts.store.settings.weights
    return score(live.effective(version).present, weights) if version.in_arabic else None


def _concerns(live: History, version: Version) -> list[str] | None:
    if not version.in_arabic:
        return None
    return list(filter(live.effective(version).present.__contains__, CONCERNS))

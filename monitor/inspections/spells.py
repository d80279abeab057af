"""When each observation began and ended: a pure function of a site's visits and policies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from monitor.inspections.catalogue import OBSERVATIONS
from monitor.inspections.judging import Evidence, Judged, Policy, Visit, judge

# Advertisers take turns, so these must be gone for so many visits before their return is news.
_VISITS_TO_BE_GONE = {"undisclosed_tracking": 3, "tracking_before_consent": 3}


class Moment(NamedTuple):
    """A visit, or a change of policy after one."""

    at: datetime
    visit: Visit
    policy: Policy
    is_visit: bool


@dataclass
class Spell:
    key: str
    first: Moment
    last: Moment
    evidence: list[Evidence]
    is_new: bool  # it was looked for before in the same way, and was not there
    confirmed_by: int | None = None  # the next visit, which showed it too
    ended_at: datetime | None = None

    @property
    def status(self) -> str:
        if self.ended_at:
            return "ended"
        return "suspected" if self.is_new and not self.confirmed_by else "open"


def spells_of(visits: Sequence[Visit], policies: Sequence[tuple[datetime, Policy]]) -> list[Spell]:
    moments = list(_moments(visits, policies))
    judged = [judge(moment.visit, moment.policy) for moment in moments]
    return [spell for key in OBSERVATIONS for spell in _of_one_key(key, moments, judged)]


def _moments(
    visits: Sequence[Visit], policies: Sequence[tuple[datetime, Policy]]
) -> Iterator[Moment]:
    for visit, following in pairwise([*visits, None]):
        assert visit
        yield Moment(visit.at, visit, visit.policy, is_visit=True)
        for at, policy in policies:
            if at > visit.at and (not following or at <= following.at):
                yield Moment(at, visit, policy, is_visit=False)


def _of_one_key(key: str, moments: Sequence[Moment], judged: Sequence[Judged]) -> Iterator[Spell]:
    spell: Spell | None = None
    clear: Moment | None = None  # the last moment, if it showed that the thing was not there
    visits_owed = 0
    for moment, found in zip(moments, judged, strict=True):
        evidence = found.get(key)
        if evidence and spell:
            spell.last, spell.evidence = moment, evidence
            spell.confirmed_by = spell.confirmed_by or (
                moment.visit.id if moment.is_visit else None
            )
        elif evidence:
            is_new = clear is not None and visits_owed <= 0 and _differs(clear, moment, evidence)
            spell = Spell(key, moment, moment, evidence, is_new)
        elif not (spell and _is_only_out_of_sight(spell, moment)):
            if spell and spell.status == "open":
                spell.ended_at = moment.at
                visits_owed = _VISITS_TO_BE_GONE.get(key, 0) if moment.is_visit else 0
                yield spell
            spell, clear = None, None if evidence is None else moment
            visits_owed -= moment.is_visit
    if spell:
        yield spell


def _differs(before: Moment, now: Moment, evidence: Sequence[Evidence]) -> bool:
    """Whether the site changed, and not our address for it, our method or our luck."""
    ours = [(m.visit.url, m.visit.seen.method, m.visit.seen.rendered) for m in (before, now)]
    eras = {moment.policy.era for moment in (before, now)} - {None}
    return ours[0] == ours[1] and len(eras) < 2 and not _missed(before.visit, now.visit, evidence)


def _is_only_out_of_sight(spell: Spell, moment: Moment) -> bool:
    evidence = judge(spell.last.visit, moment.policy).get(spell.key)
    return bool(evidence and _missed(moment.visit, spell.last.visit, evidence))


def _missed(visit: Visit, witness: Visit, evidence: Sequence[Evidence]) -> bool:
    """Whether `visit` failed to get the pages on which `witness` found the evidence."""
    failed = set(visit.seen.failed) - set(witness.seen.failed)
    lost = {page.url for page in witness.seen.pages if {page.url, page.asked_as} & failed}
    return all(each.page in lost for each in evidence)

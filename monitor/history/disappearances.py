"""The two regressions that no model is needed for: the policy went, or its Arabic text did."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from classifier.findings import Change
from monitor.history.changes import ARABIC_GONE, GONE, DatedChange
from monitor.history.reviews import Review
from monitor.history.timeline import CHOSEN_BY_A_PERSON, LIVE, Absence, Timeline, Version


def disappearances(timeline: Timeline, reviews: Sequence[Review]) -> Iterator[DatedChange]:
    for absence in timeline.absences:
        if not absence.is_our_doing:
            yield from _policy_gone(absence, reviews)
    runs = [list(run) for _, run in groupby(timeline.versions, lambda one: one.in_arabic)]
    for place, run in enumerate(runs):
        if place and not run[0].in_arabic and runs[place - 1][-1].era == run[0].era:
            back = runs[place + 1][0] if runs[place + 1 :] else None
            yield from _arabic_gone(runs[place - 1][-1], run, back, reviews)


def _policy_gone(absence: Absence, reviews: Sequence[Review]) -> Iterator[DatedChange]:
    number, missed, back = absence.version.number, absence.first_missed, absence.found_again
    gone = DatedChange(
        number, number, GONE, "regression", absence.last_found.at, missed.at, missed.origin
    )
    gone.judge(reviews, None, is_confirmed=True)
    yield gone
    if back and gone.stands:
        gone.restore(back.at)
        yield DatedChange(
            number, number, GONE, "restored", absence.settled_by.at, back.at, back.origin
        )


def _arabic_gone(
    arabic: Version, others: Sequence[Version], back: Version | None, reviews: Sequence[Review]
) -> Iterator[DatedChange]:
    is_confirmed = others[0].confirmed or len(others) > 1
    if back and not is_confirmed:
        return
    # An archive's robot may simply have been served another language.
    sure = any(
        check.origin in (LIVE, *CHOSEN_BY_A_PERSON) for one in others for check in one.checks
    )
    gone = DatedChange.between(arabic, others[0], Change(ARABIC_GONE, "regression", sure=sure))
    gone.judge(reviews, others[0].document, is_confirmed)
    yield gone
    if back and gone.stands:
        gone.restore(back.first.at)
    if back and gone.status == "restored":
        yield DatedChange.between(others[-1], back, Change(ARABIC_GONE, "restored"))

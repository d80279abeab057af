"""From a question to each analysis's tables, plot and notes."""

from datetime import date, datetime

from classifier.catalogue import FINDINGS
from documents.errors import InputError
from documents.messages import Message
from monitor.i18n.formatter import Formatter
from monitor.research.analyses import (
    adoption_time,
    change,
    correction,
    interruption,
    plots,
    shares,
    templates,
)
from monitor.research.analyses.outcomes import NOT_ASSESSED, OUTCOMES, SCORES, is_assessed
from monitor.research.analyses.question import Answer, Question
from monitor.research.analyses.study import Study
from monitor.research.audits.results import audit_to_correct_by, judged_items
from monitor.runtime.clock import RIYADH
from monitor.settings.sectors import ALL
from monitor.trends.adoption import in_sector, observed_periods
from monitor.trends.observations import Mask
from monitor.trends.periods import GRACE_ENDED, LAW_IN_FORCE, moment_of, two_days

_MOST_PERIODS = 120


def of_change(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    days, moments = _two_dates(study, asked)
    rows = change.paired_changes(study, asked.outcomes(), *moments, chosen)
    notes = _pairing_notes(study, moments, chosen, say) + _unassessed(study, asked.outcomes(), say)
    return Answer(days, {"rows": rows}, plots.changes(say, rows, days), notes)


def of_shares(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    now = study.store.clock.now()
    day = asked.at or now.astimezone(RIYADH).date()
    rows = shares.shares(study, asked.outcomes(), moment_of(day, now), chosen)
    return Answer(
        {"at": day},
        {"rows": rows},
        plots.shares(say, rows, day),
        _unassessed(study, asked.outcomes(), say),
    )


def of_interruption(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    key, day = _assessed_key(study, asked, "score"), asked.at or LAW_IN_FORCE
    moment_of(day, study.store.clock.now())
    when = datetime(day.year, day.month, day.day, tzinfo=RIYADH)
    panel = interruption.panel_of(study, key, when, asked.months, chosen, asked.origin)
    overall = asked.sector or ALL
    names = dict.fromkeys(site.sector for site in study.seen.sites) if overall == ALL else {}
    sectors = {name: in_sector(study.seen, name) for name in names}
    rows = interruption.effects(panel, sectors, overall) if len(panel.site) else []
    if not rows or rows[0]["change"] is None:
        raise InputError(
            Message(
                "too few sites were read both before and after {day}; import earlier copies, or "
                "choose another date or more months",
                day=day,
            )
        )
    curve = interruption.curve(panel, when)
    few = say(
        "No interval is given where the item changed in fewer than {n} clusters of sites.",
        n=interruption.FEWEST_MOVED,
    )
    notes = [few] if any(row["interval"] is None for row in rows) else []
    chart = plots.interrupted(say, key, curve, day)
    return Answer({"key": [key], "at": day}, {"rows": rows, "curve": curve}, chart, notes)


def of_adoption(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    key = _assessed_key(study, asked, "rights")
    bounds = adoption_time.adoption_bounds(
        study, key, asked.at_least if key in SCORES else 100, chosen
    )
    if not len(bounds.site):
        raise InputError(Message("none of these sites has been read"))
    days = [day for day in (LAW_IN_FORCE, GRACE_ENDED, asked.at) if day]
    curve = adoption_time.adoption_curve(bounds, study.clusters, days)
    tables = {
        "rows": [adoption_time.when_reached(curve, share) for share in (25, 50, 75)],
        "on_dates": [row for row in curve if row["day"] in days or row is curve[-1]],
        "counts": [adoption_time.censoring(bounds)],
        "curve": curve,
    }
    title = OUTCOMES[key].say(say.language) + (f" ≥ {asked.at_least:g}" if key in SCORES else "")
    return Answer({"key": [key]}, tables, plots.adoption(say, title, curve))


def of_correction(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    with study.store.reading() as connection:
        audit = audit_to_correct_by(connection, asked.audit)
        judged = judged_items(connection, audit["id"])
    drawn = set(audit["only_keys"] or FINDINGS)
    parts = {
        key: correction.parts_of(key, study.store.settings.weights) for key in asked.outcomes()
    }
    outcomes = {key: own for key, own in parts.items() if drawn >= own.keys()}
    if missing := [key for key in asked.key if key not in outcomes]:
        raise InputError(
            Message(
                'the audit "{name}" was not drawn from what {key} needs',
                name=audit["name"],
                key=missing[0],
            )
        )
    rows = correction.corrected_shares(study, outcomes, audit["drawn_at"], judged, chosen)
    few = say(
        "An item is corrected once five clusters of sites have labels for it. An audit of that "
        "item alone gives a narrower interval."
    )
    notes = [few] if any(row["share"] is None for row in rows) else []
    used = {"audit": audit["name"], "at": audit["drawn_at"].astimezone(RIYADH).date()}
    return Answer(used, {"rows": rows}, plots.corrected(say, rows, used["at"]), notes)


def of_templates(study: Study, asked: Question, chosen: Mask, say: Formatter) -> Answer:
    (days, moments), seen = _two_dates(study, asked), study.seen
    families = templates.largest_families(study, chosen)
    periods = observed_periods(seen, "month", days["from"], days["to"], moments[1])
    ends = {period.label: period.end for period in periods[-_MOST_PERIODS:]}
    tables = {
        "rows": templates.growth(study, families, *moments, chosen),
        "members": [row for family in families for row in templates.members(study, family)],
        "curve": templates.spread(study, families, ends, chosen),
    }
    none = say("No two sites have used the same text.")
    notes = _pairing_notes(study, moments, chosen, say) if families else [none]
    return Answer(days, tables, plots.spread(say, tables["curve"]), notes)


def _two_dates(study: Study, asked: Question) -> tuple[dict[str, date], tuple[datetime, datetime]]:
    now = study.store.clock.now()
    first, last = two_days(asked.first, asked.last, study.seen.first_observed, now)
    return {"from": first, "to": last}, (moment_of(first, now), moment_of(last, now))


def _pairing_notes(
    study: Study, moments: tuple[datetime, datetime], chosen: Mask, say: Formatter
) -> list[str]:
    old, new = map(study.seen.at, moments)
    read = change.read_at_both(old, new)
    unread = int((chosen & (old.assessed | new.assessed) & ~read).sum())
    replaced = int((chosen & read & ~change.comparable(old, new)).sum())
    of_unread = say(
        "Sites left out, as their Arabic policy was read in the {days} days before only one of "
        "the dates, or neither: {n}.",
        days=study.seen.rules.unread_after_days,
        n=unread,
    )
    of_replaced = say("Sites left out, as Marsad began to read another page: {n}.", n=replaced)
    return [said for said, count in ((of_unread, unread), (of_replaced, replaced)) if count]


def _unassessed(study: Study, keys: list[str], say: Formatter) -> list[str]:
    return (
        []
        if all(is_assessed(study.seen, key) for key in keys)
        else [NOT_ASSESSED.say(say.language)]
    )


def _assessed_key(study: Study, asked: Question, usual: str) -> str:
    if not is_assessed(study.seen, key := asked.one_key(usual)):
        raise InputError(NOT_ASSESSED)
    return key

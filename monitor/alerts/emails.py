"""The words of an email, in Arabic or English, as plain text and HTML."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Row

from classifier.catalogue import LEVELS, REGRESSIONS, gravity
from documents.messages import Message
from monitor.alerts.events import DOUBT, OBSERVATION, OF_A_SITE, REGRESSION
from monitor.history.losses import what_was_lost
from monitor.history.side_documents import side_title
from monitor.i18n.states import explain_reason
from monitor.inspections.wording import describe
from monitor.runtime.clock import on_screen
from monitor.settings import Settings

if TYPE_CHECKING:
    from jinja2 import Environment

Event = tuple[Row[Any], dict[str, Any]]  # the event with its site, and the details to tell of
QUOTES_SHOWN = 3

_ONE_SITE = Message("Marsad: privacy policy regression at {name}")
_SITES = Message(
    "Marsad: privacy policy regressions at {n} site",
    plural="Marsad: privacy policy regressions at {n} sites",
)
_DOUBTS = Message("Marsad: policy changes that wait for review")
_OBSERVED = Message("Marsad: new observations from inspections")
_NOTICES = Message("Marsad: notices for the operator")
_TEST = Message("Marsad: test message")
_TEST_BODY = Message("Alerts can reach this address.")
_NOTICE = {
    "failing": Message(
        "{name} ({url}) has failed {n} check: {why}",
        plural="{name} ({url}) has failed {n} checks running: {why}",
    ),
    "recovered": Message("{name} ({url}) answers again."),
    "outage": Message(
        "{failed} of {sites} sites failed in one pass, so the fault is probably ours. "
        "Check this server's network and proxy, and run `marsad doctor`."
    ),
}


class Email(NamedTuple):
    subject: str
    text: str
    html: str


def write_email(settings: Settings, language: str, events: Sequence[Event]) -> Email:
    regressions = [event for event in events if event[0].kind == REGRESSION]
    regressions.sort(key=lambda event: gravity(event[1]["changes"][0]["key"]))
    names = {row.side_of or row.site_id: row.name for row, _ in regressions}
    doubts = [event for event in events if event[0].kind == DOUBT]
    inspected = [_inspected(settings, language, *e) for e in events if e[0].kind == OBSERVATION]
    subject = (_OBSERVED if inspected else _DOUBTS if doubts else _NOTICES).say(language)
    if len({row.site_id for row, _ in regressions}) == 1:
        subject = _ONE_SITE.say(language, name=_name_of(regressions[0][0], language))
    elif len(names) == 1:
        subject = _ONE_SITE.say(language, name=next(iter(names.values())))
    elif names:
        subject = _SITES.say(language, n=len(names))
    sites = [_site(settings, language, *event) for event in (*regressions, *doubts)]
    notices = [_notice(language, *event) for event in events if event[0].kind not in OF_A_SITE]
    return _render(language, subject, sites, notices, inspected)


def trial_email(language: str) -> Email:
    return _render(language, _TEST.say(language), [], [_TEST_BODY.say(language)])


def _name_of(site: Row[Any], language: str) -> str:
    return ": ".join(filter(None, (site.name, side_title(site, language))))


def _site(
    settings: Settings, language: str, site: Row[Any], told: dict[str, Any]
) -> dict[str, Any]:
    return told | {
        "is_doubtful": site.kind == DOUBT,
        "name": _name_of(site, language),
        "url": site.url,
        "page": settings.web.public_url
        and f"{settings.web.public_url}/sites/{site.site_id}?lang={language}",
        "sector": settings.sector_title(site.sector, language),
        "last_seen_before": on_screen(datetime.fromisoformat(told["last_seen_before"])),
        "first_seen": on_screen(datetime.fromisoformat(told["first_seen"])),
        "changes": [_change(language, **change) for change in told["changes"]],
    }


def _inspected(
    settings: Settings, language: str, site: Row[Any], told: dict[str, Any]
) -> dict[str, Any]:
    return {
        "name": site.name,
        "sector": settings.sector_title(site.sector, language),
        "page": settings.web.public_url
        and f"{settings.web.public_url}/sites/{site.site_id}/inspection?lang={language}",
        "observations": [
            describe(key, seen, language) for key, seen in told["observations"].items()
        ],
    }


def _change(
    language: str, key: str, kind: str, before: list[str], after: list[str]
) -> dict[str, Any]:
    item = REGRESSIONS[key]
    return {
        "title": item.title(language),
        "lost": what_was_lost(key, kind, before, after, language),
        "key": key,
        "level": LEVELS[item.level].say(language),
        "citation": item.citation(language),
        "before": before[:QUOTES_SHOWN],
        "after": after[:QUOTES_SHOWN],
    }


def _notice(language: str, event: Row[Any], told: dict[str, Any]) -> str:
    why = explain_reason(told["reason"], told["detail"], language) if "reason" in told else ""
    values = told | {"name": event.name, "url": event.url, "why": why, "n": told.get("failures")}
    return _NOTICE[event.kind].say(language, **values)


def _render(
    language: str,
    subject: str,
    sites: list[dict[str, Any]],
    notices: list[str],
    inspected: Sequence[dict[str, Any]] = (),
) -> Email:
    subject = " ".join("".join(c if c.isprintable() else " " for c in subject).split())
    values = {
        "language": language,
        "say": lambda text, **values: Message(text, **values).say(language),
        "title": lambda key: REGRESSIONS[key].title(language),
        "subject": subject,
        "sites": sites,
        "notices": notices,
        "inspected": inspected,
    }
    text, html = (
        _templates().get_template(f"alert.{kind}").render(values) for kind in ("txt", "html")
    )
    return Email(subject, text, html)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    return Environment(
        loader=PackageLoader("monitor.alerts"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

"""Downloads from a page, in its language. The API's keep their keys, for programs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from classifier.catalogue import ITEMS, LEVELS, RANKS, REGRESSIONS
from classifier.vagueness import labels as clauses
from documents.messages import Message
from monitor.alerts.faults import WORDS as MAIL_FAULTS
from monitor.i18n.column_titles import TITLES
from monitor.i18n.columns import column_title
from monitor.i18n.states import ORIGINS, STATES
from monitor.i18n.typed_dates import day_of
from monitor.inspections import catalogue as inspected
from monitor.regulator.cases import views as cases
from monitor.regulator.cases.progress import PROGRESS
from monitor.rendering.spreadsheets import as_table
from monitor.research.analyses import tables as analyses
from monitor.sites.addresses import site_key
from monitor.web import labels
from monitor.web.view import View

_ANSWER = "answer"  # keeps True apart from 1
_YES_NO = {True: Message("Yes"), False: Message("No")}
_FOR_PROGRAMS = {
    "reason_key",
    "fault",
    "error",
    "audience",
    "notice",
}  # another column says the same
_OF_ITEMS = (
    "key measure regressions needs_review suspected doubtful improvements concerns lost gaps"
)
_OF_ITEMS += " markers side_regressions"
_WORDS: dict[str, Mapping[Any, Message]] = {
    "state": {**STATES, **MAIL_FAULTS, "sent": Message("Sent"), "waiting": Message("Waiting")},
    "standing": labels.STANDINGS,
    "origin": ORIGINS,
    "rank": RANKS,
    "kind": labels.CHANGES | labels.FACTS | cases.NOTE_KINDS,
    "status": inspected.STATUSES | cases.STATUSES | labels.STATUSES,
    "category": inspected.CATEGORIES,
    "progress": PROGRESS,
    "key": analyses.WORDS,
    "effect": analyses.WORDS,
    "outcome": cases.OUTCOMES,
    "now": cases.OUTCOMES,
    "level": {**LEVELS, **clauses.LEVELS},
    "kinds": clauses.KINDS,
    "sensitive": clauses.KINDS,
    "reason": clauses.REASONS,
    "value": labels.FACT_VALUES,
    "measure": labels.MEASURES,
    "language": {"ar": Message("Arabic"), "en": Message("English")},
    "period": {"now": Message("Now"), "from": TITLES["from"], "to": TITLES["to"]},
    "subject": {
        "finding": Message("Finding"),
        "regression": labels.CHANGES["regression"],
        "no_policy": labels.STANDINGS["no_policy"],
    },
}
_TITLED = ITEMS | REGRESSIONS | inspected.OBSERVATIONS
_NOT_FILTERS = {"csv", "svg", "png", "lang", "calendar", "page", "sort"}
_LONGEST_NAME = 100


def worded_table(view: View, records: Iterable[Mapping[str, Any]]) -> list[Sequence[object]]:
    header, *rows = as_table(records)
    if view.is_api:
        return [header, *rows]
    shown = {n: str(key) for n, key in enumerate(header) if key not in _FOR_PROGRAMS}
    words = {n: _words_for(view, key) for n, key in shown.items()}
    own = analyses.COLUMNS if "/analyses/" in view.path else {}
    titles = [column_title(key, view.language, own) for key in shown.values()]
    return [titles, *([_worded(row[n], words[n]) for n in shown] for row in rows)]


def download_name(view: View, what: str, data: Mapping[str, Any]) -> str:
    """The page or its site, the table or chart, the filters and the day."""
    if view.is_api:
        return f"marsad-{what}"
    page = view.path.split("/")
    if page[1] == "sites" and "site" in data:
        page[1:3] = site_key(data["site"]["url"])
    asked = view.request.query_params.items()
    filters = [f"{name}-{value}" for name, value in asked if value and name not in _NOT_FILTERS]
    parts = dict.fromkeys(re.sub(r"[^\w.]+", "-", part) for part in [*page, what, *filters] if part)
    return f"marsad-{'-'.join(parts)[:_LONGEST_NAME]}-{day_of(view.now)}"


def _words_for(view: View, column: str) -> dict[object, str]:
    words = {key: said.say(view.language) for key, said in _WORDS.get(column, {}).items()}
    if column in ("sector", "sectors"):
        words |= view.sectors() | {"all": view.sector("all")}
    if column in _OF_ITEMS.split():
        words |= {key: item.title(view.language) for key, item in _TITLED.items()}
    return words | {(_ANSWER, answer): said.say(view.language) for answer, said in _YES_NO.items()}


def _worded(value: object, words: Mapping[object, str]) -> object:
    if isinstance(value, list | tuple):
        return [_worded(each, words) for each in value]
    if isinstance(value, bool):
        return words[_ANSWER, value]
    return words.get(value, value) if isinstance(value, str | int) else value

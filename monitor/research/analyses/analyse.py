"""The analyses by name, and the one way to run them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import Lens
from monitor.i18n.formatter import Formatter
from monitor.rendering.charts import Chart
from monitor.research.analyses import (
    adoption_time,
    answers,
    change,
    correction,
    interruption,
    shares,
    templates,
)
from monitor.research.analyses.question import Answer, Question
from monitor.research.analyses.study import Study, Ties
from monitor.settings.sectors import ALL
from monitor.store import Store
from monitor.trends.adoption import in_sector
from monitor.trends.observations import Mask


class Analysis(NamedTuple):
    title: Message
    shows: Message
    answer: Callable[[Study, Question, Mask, Formatter], Answer]
    fields: tuple[str, ...]  # of the question, beside sector, ties and origin


ANALYSES = {
    "change": Analysis(
        Message("Change on the same sites"),
        change.SHOWS,
        answers.of_change,
        ("key", "from", "to", "reviews"),
    ),
    "interruption": Analysis(
        Message("Interrupted time series"),
        interruption.SHOWS,
        answers.of_interruption,
        ("key", "at", "months", "reviews"),
    ),
    "adoption": Analysis(
        Message("Time to adopt"),
        adoption_time.SHOWS,
        answers.of_adoption,
        ("key", "at", "at_least", "reviews"),
    ),
    "shares": Analysis(
        Message("Shares, by cluster"), shares.SHOWS, answers.of_shares, ("key", "at", "reviews")
    ),
    "corrected": Analysis(
        Message("Shares corrected by an audit"),
        correction.SHOWS,
        answers.of_correction,
        ("key", "audit"),
    ),
    "templates": Analysis(
        Message("How templates spread"), templates.SHOWS, answers.of_templates, ("from", "to")
    ),
}
COMMON_FIELDS = ("sector", "ties", "origin")


def analyse(
    name: str,
    asked: Question,
    store: Store,
    study_of: Callable[[Lens, Ties], Study],
    language: str,
) -> tuple[dict[str, Any], Chart]:
    """The result as plain values, and its plot."""
    analysis, say = ANALYSES[name], Formatter(store.settings, language)
    study = study_of(Lens(asked.origin, asked.reviews and "reviews" in analysis.fields), asked.ties)
    seen = study.seen
    if not seen.first_observed:
        raise InputError(
            Message("there is nothing to analyse: no site has been checked or imported")
        )
    if asked.sector:
        asked = asked.model_copy(update={"sector": store.sector_key(asked.sector)})
    answer = analysis.answer(study, asked, in_sector(seen, asked.sector), say)
    given, shows = asked.model_dump(by_alias=True), analysis.shows.say(language)
    result = {
        "analysis": name,
        "asked": {field: given[field] for field in (*analysis.fields, *COMMON_FIELDS)}
        | answer.used,
        "as_of": store.clock.now(),
        "freeze": store.freeze and store.freeze.name,
        "freeze_sha256": store.freeze and store.freeze.sha256,
        "shows": shows,
        "notes": answer.notes,
    }
    title = f"{answer.chart.title} · {say.sector(asked.sector or ALL)}"
    return result | answer.tables, replace(answer.chart, title=title, note=shows)

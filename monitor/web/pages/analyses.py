"""The analyses of `marsad analyse`."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from documents.errors import InputError
from documents.messages import translated
from monitor.i18n.formatter import Formatter
from monitor.rendering.charts import Chart
from monitor.research.analyses.analyse import ANALYSES, analyse
from monitor.research.analyses.outcomes import OUTCOMES
from monitor.research.analyses.question import Question
from monitor.research.analyses.tables import tables_in_words
from monitor.research.audits.sampling import list_audits
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()
_TEMPLATE = "trends/analysis.html"
_MORE_TABLES = {
    "interruption": ["curve"],
    "adoption": ["on_dates", "counts", "curve"],
    "templates": ["members", "curve"],
}


def _answered(view: View, name: str, asked: Question) -> tuple[Data, Chart]:
    """A page and its plot are two requests, which share the work."""

    def work() -> tuple[Data, Chart]:
        study_of = partial(view.app_state.studies.of, cached)
        return analyse(name, asked, view.store, study_of, view.language)

    cached = view.cached
    if name == "corrected":  # a label does not change the cached sites
        return work()
    return cached.once(
        (name, asked.model_dump_json(), view.language, view.now.date(), view.now.hour),
        work,
        wait=False,
    )


def _page(view: View, name: str, asked: Question) -> Response:
    """A question with no answer keeps its form, to be asked another way."""
    form = {
        "name": name,
        "analyses": ANALYSES,
        "outcomes": OUTCOMES,
        "given": asked.model_dump(by_alias=True),
    }
    with view.store.reading() as connection:
        form["audits"] = {audit["name"]: audit["name"] for audit in list_audits(connection)}
    try:
        result, chart = _answered(view, name, asked)
    except InputError as error:
        return view.render(_TEMPLATE, **form, refusal=translated(error.message, view.language))
    tables = tables_in_words(result, Formatter(view.settings, view.language))
    return view.render(_TEMPLATE, **form, result=result, chart=chart, tables=tables)


def _add(name: str) -> None:
    def analysis(view: View, asked: Annotated[Question, Query()]) -> Data | Response:
        is_download = not {"csv", "svg", "png"}.isdisjoint(view.request.query_params)
        view.request.state.asked = asked
        return (
            _answered(view, name, asked)[0]
            if view.is_api or is_download
            else _page(view, name, asked)
        )

    def plot(view: View, _: Data) -> Chart:
        return _answered(view, name, view.request.state.asked)[1]

    analysis.__name__, analysis.__doc__ = f"analyse_{name}", ANALYSES[name].shows
    tables = ["rows", *_MORE_TABLES.get(name, ())]
    section.page(f"/trends/analyses/{name}", _TEMPLATE, tables=tables, charts={name: plot})(
        analysis
    )


for _name in ANALYSES:
    _add(_name)

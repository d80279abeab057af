"""Stored laws: each one's articles, two side by side, and the articles that findings cite."""

from typing import Annotated

from fastapi import Form, HTTPException, Response, UploadFile

from documents.messages import Message
from documents.snapshot import Part
from monitor.laws import citations, side_by_side
from monitor.laws.export import comparison_rows
from monitor.laws.library import StoredLaw, add_law, remove_law, stored_laws
from monitor.rendering.charts import HeatMap
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()


@section.page("/laws", "laws/index.html", tables=["laws"])
def laws(view: View) -> Data:
    """The stored laws."""
    return {"laws": [stored.summary() for stored in stored_laws(view.store)]}


@section.post("/laws/add", role="admin")
def add(view: View, file: UploadFile, name: Annotated[str, Form()] = "") -> Response:
    from classifier.laws.parse import parse_law

    law = parse_law(Part(file.filename or "", file.file.read()))
    name = name.strip() or (file.filename or "").rsplit(".", 1)[0]
    add_law(view.store, name, law, citations.recognise(law))
    return view.redirect(view.url("/laws/text", law=name))


@section.post("/laws/remove", role="admin")
def remove(view: View, name: Annotated[str, Form()]) -> Response:
    remove_law(view.store, name)
    return view.redirect("/laws", view.say("The law was removed."))


@section.page("/laws/text", "laws/text.html", tables=["articles"])
def law_text(view: View, law: str) -> Data:
    """One stored law's articles."""
    stored = _named(stored_laws(view.store), law)
    articles = [article.row() for article in stored.law.articles]
    return {"law": law, "notes": [_note(note) for note in stored.law.notes], "articles": articles}


def _similarity(view: View, data: Data) -> HeatMap:
    rows, columns = data["heat"]["rows"], data["heat"]["columns"]
    values = [[0.0] * len(columns) for _ in rows]
    for row, column, score in data["heat"]["cells"]:
        values[row][column] = 100 * score
    note = view.say("Rows: {a}. Columns: {b}.", **data)
    return HeatMap(view.say("Similarity"), rows, columns, values, note)


@section.page(
    "/laws/compare", "laws/compare.html", tables=["matches"], charts={"similarity": _similarity}
)
def compare_laws(view: View, a: str, b: str) -> Data:
    """The counterparts in law `b` of each article of law `a`; for two editions, what changed."""
    everything = stored_laws(view.store)
    source, target = (_named(everything, name).law for name in (a, b))
    comparison = side_by_side.compared(view.store, source, target)
    pairs = side_by_side.pairs(comparison)
    return {
        "a": a,
        "b": b,
        "note": comparison.note,
        "pairs": pairs,
        "matches": comparison_rows(comparison),
        "unmatched": {
            "a": [pair["article"] for pair in pairs if not pair["has_counterpart"]],
            "b": side_by_side.unmatched(view.store, target, source),
        },
        "heat": side_by_side.heat(comparison),
        "amendments": side_by_side.amendments(comparison),
    }


@section.page("/laws/article", "laws/article.html")
def law_article(view: View, law: str, number: str, paragraph: str = "") -> Data:
    """One article, and the nearest articles in each of the other stored laws."""
    everything = stored_laws(view.store)
    stored = _named(everything, law)
    if not (article := stored.law.article(number)):
        raise HTTPException(404)
    others = (other for other in everything if other.name != law)
    return {
        "law": law,
        "article": article.row() | {"paragraphs": [p._asdict() for p in article.paragraphs]},
        "cited": paragraph,
        "nearest": [side_by_side.nearest(view.store, stored, number, other) for other in others],
    }


@section.get("/laws/cited/{citation}")
def cited(view: View, citation: str) -> Response:
    if not (found := citations.look_up(citation, stored_laws(view.store), view.language)):
        missing = view.say("The cited law is not stored.")
        return view.redirect("/laws", missing, failed=True)
    where = {"law": found.stored.name, "number": found.article.number}
    return view.redirect(view.url("/laws/article", **where, paragraph=found.paragraph or None))


def _named(everything: list[StoredLaw], name: str) -> StoredLaw:
    for stored in everything:
        if stored.name == name:
            return stored
    raise HTTPException(404)


def _note(stored: str) -> Message:
    """A law's note is stored as the English of a message, a colon, and the articles' numbers."""
    subject, _, numbers = stored.partition(": ")
    return Message("{subject}: {detail}", subject=Message(subject), detail=numbers)

"""`marsad laws`: parse, compare and store privacy laws."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from classifier.laws.methods import Method
from monitor.cli.model_hub import settings_for_models
from monitor.cli.shared import (
    JsonFlag,
    answer,
    group,
    plain,
    print_table,
    store_of,
    tell,
)

if TYPE_CHECKING:
    from classifier.laws.comparison import Ranking
    from classifier.laws.law import Law

laws = group("Parse, compare and store privacy laws.")

LawFile = Annotated[Path, typer.Argument(help="PDF, DOCX, HTML, Markdown, text, CSV or XLSX.")]
LawName = Annotated[str, typer.Argument(help="A file, or a stored law's name.")]
ModelName = Annotated[
    str | None,
    typer.Option(help="A Hugging Face name or folder; for word-vectors, also a GloVe text file."),
]
CsvFlag = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
_FILE_TYPES = (".pdf", ".docx", ".html", ".htm", ".md", ".txt", ".csv", ".xlsx")
_QUOTED = 110  # characters of a paragraph, on a terminal


class CitedAs(StrEnum):
    PDPL = "pdpl"
    REGULATION = "regulation"
    NONE = "none"


@laws.command()
def parse(
    context: typer.Context, file: LawFile, as_csv: CsvFlag = False, as_json: JsonFlag = False
) -> None:
    """Show a law's chapters, sections, articles and paragraphs."""
    from monitor.laws.export import law_csv, law_json
    from monitor.laws.files import read_law

    law = _noted(str(file), read_law(file))
    answer(
        context, as_json, law_json(law), lambda: _write(law_csv(law)) if as_csv else _outline(law)
    )


@laws.command()
def compare(
    context: typer.Context,
    first: LawName,
    second: LawName,
    top: Annotated[int, typer.Option(min=1, help="Matches for each article.")] = 3,
    paragraphs: Annotated[
        bool, typer.Option("--paragraphs", help="Match paragraphs, not articles.")
    ] = False,
    method: Annotated[Method, typer.Option(help="The last four are the paper's.")] = Method.DEFAULT,
    model: ModelName = None,
    as_csv: CsvFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Rank the second law's articles for each article of the first."""
    from classifier.laws.compare import compare as compare_laws
    from classifier.laws.passages import Level
    from monitor.laws.export import comparison_rows, rankings_json
    from monitor.laws.files import cache_folder_in
    from monitor.rendering.spreadsheets import as_table, csv_text

    cache = cache_folder_in(settings_for_models(context).data_folder)
    source, target = (open_law(context, name, cache) for name in (first, second))
    comparison = compare_laws(source, target, method, model, cache)
    if comparison.note:
        tell(comparison.note)
    level: Level = "paragraph" if paragraphs else "article"
    rankings = comparison.rankings(level, top)

    def show() -> None:
        if as_csv:
            _write(csv_text(as_table(comparison_rows(comparison, level, top))))
        else:
            _matches(rankings, source, target)

    answer(context, as_json, rankings_json(rankings, level), show)


@laws.command()
def add(
    context: typer.Context,
    file: LawFile,
    name: Annotated[str | None, typer.Option(help="Default: the file's name.")] = None,
    cited_as: Annotated[
        CitedAs | None,
        typer.Option(help="Which of the findings' citations open it. Default: judged by its text."),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a law so named.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Store a law for the dashboard."""
    from classifier.laws.compare import prepare
    from documents.errors import InputError
    from monitor.laws.citations import recognise
    from monitor.laws.files import cache_folder_in, read_law
    from monitor.laws.library import add_law

    store, law, name = store_of(context), _noted(str(file), read_law(file)), name or file.stem
    role = None if cited_as is CitedAs.NONE else cited_as or recognise(law)
    add_law(store, name, law, role, replace)
    try:
        prepare(law, cache_folder_in(settings_for_models(context).data_folder))
    except InputError as error:
        tell(f"Stored, but not yet encoded. {error}")
    said = f"Stored {name}: {len(law.articles)} articles." + " Findings cite it." * bool(role)
    value = {"name": name, "articles": len(law.articles), "cited_as": role}
    answer(context, as_json, value, lambda: print(said))


@laws.command("list")
def list_laws(context: typer.Context, as_json: JsonFlag = False) -> None:
    """The stored laws."""
    from monitor.laws.library import stored_laws

    rows = [stored.summary() for stored in stored_laws(store_of(context))]
    headers = ["name", "language", "articles", "cited as"]
    answer(context, as_json, rows, lambda: print_table(headers, ([*r.values()] for r in rows)))


@laws.command()
def remove(context: typer.Context, name: str, as_json: JsonFlag = False) -> None:
    """Forget a stored law."""
    from monitor.laws.library import remove_law

    remove_law(store_of(context), name)
    answer(context, as_json, {"removed": name}, lambda: print(f"Removed {name}."))


def open_law(context: typer.Context, name: str, cache: Path | None) -> "Law":
    """The database is opened only for a name that is no file's."""
    from monitor.laws.files import read_law

    path = Path(name)
    if name == "-" or path.exists() or path.suffix.lower() in _FILE_TYPES:
        return _noted(name, read_law(path, cache))
    from monitor.laws.library import stored_law

    return stored_law(store_of(context), name).law


def _noted(name: str, law: "Law") -> "Law":
    for note in law.notes:
        tell(f"{name}: {note}")
    return law


def _write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())


def _outline(law: "Law") -> None:
    above = ("", "")
    for article in law.articles:
        place = (article.chapter, article.section * (article.section != article.title))
        for depth, heading in enumerate(place):
            if heading and place[: depth + 1] != above[: depth + 1]:
                print("  " * depth + plain(heading))
        above = place
        print(f"    {article.number:<5} {plain(article.title) or _quote(article.text)}")
    paragraphs = sum(len(article.paragraphs) for article in law.articles)
    print(f"{len(law.articles)} articles, {paragraphs} paragraphs")


def _matches(rankings: "list[Ranking]", source: "Law", target: "Law") -> None:
    def titled(label: str, law: "Law") -> str:
        article = law.article(label)
        return plain(f"{label} {article.title if article else ''}".strip())

    for ranking in rankings:
        print(
            titled(ranking.label, source) + ": no counterpart found" * (not ranking.has_counterpart)
        )
        for match in (match for match in ranking.matches if match.score > 0):
            print(f"  {match.score:.2f}  {titled(match.label, target)}")
            for ours, theirs in match.evidence[:1]:
                print(f"        {ours.label:<8}{_quote(ours.text)}")
                print(f"        {theirs.label:<8}{_quote(theirs.text)}")


def _quote(text: str) -> str:
    return plain(text[:_QUOTED]) + "…" * (len(text) > _QUOTED)

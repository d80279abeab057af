"""`marsad cases`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from documents.errors import InputError
from monitor.cli.report import format_of
from monitor.cli.shared import (
    JsonFlag,
    LanguageOption,
    answer,
    author,
    group,
    plain,
    print_table,
    store_of,
)

if TYPE_CHECKING:
    from monitor.store import Store

cases = group("Follow up an organisation's gaps, until a recheck finds them fixed.")
Number = Annotated[int, typer.Argument(metavar="CASE", help="The case's number.")]
Owner = Annotated[str | None, typer.Option(help="Who follows it up.")]
Reference = Annotated[str | None, typer.Option(help="Your own number for it.")]
Gaps = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY", help="Default: what Article 12 asks for, concerns and regressions."
    ),
]
DEADLINE = typer.Option(metavar="DATE", help="It is rechecked once this day has ended.")


@cases.command("open")
def open_(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(help="Part of a name, or a site's address.")],
    deadline: Annotated[str, DEADLINE],
    owner: Owner = None,
    reference: Reference = None,
    gap: Gaps = None,
    as_json: JsonFlag = False,
) -> None:
    """Open a case on the gaps that an organisation's sites have now."""
    from monitor.i18n.typed_dates import parse_day
    from monitor.regulator.cases.actions import Details
    from monitor.regulator.cases.opening import open_case

    store, details = store_of(context), Details(owner, reference, parse_day(deadline))
    _answer(context, as_json, store, open_case(store, subject, details, author(), gap or ()))


@cases.command("list")
def list_(
    context: typer.Context,
    status: Literal["open", "overdue", "fixed", "closed"] | None = None,
    find: Annotated[str, typer.Option(help="Part of an organisation's name, or a reference.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """List the cases, those under way first."""
    from monitor.i18n.typed_dates import day_of
    from monitor.regulator.cases.views import list_cases

    with store_of(context).reading() as connection:
        found = list_cases(connection, status, find)
    columns = ["id", "status", "gaps", "owner", "reference", "organisation"]
    rows = ([day_of(case["deadline"]), *(case[column] for column in columns)] for case in found)
    answer(context, as_json, found, lambda: print_table(["deadline", *columns], rows))


@cases.command()
def show(context: typer.Context, number: Number, as_json: JsonFlag = False) -> None:
    """Show a case's gaps and notes."""
    _answer(context, as_json, store_of(context), number)


@cases.command()
def edit(
    context: typer.Context,
    number: Number,
    deadline: Annotated[str | None, DEADLINE] = None,
    owner: Owner = None,
    reference: Reference = None,
    as_json: JsonFlag = False,
) -> None:
    """Change a case. A new deadline opens it again."""
    from monitor.i18n.typed_dates import parse_day
    from monitor.regulator.cases.actions import Details, change_case

    details = Details(owner, reference, parse_day(deadline) if deadline else None)
    change_case(store := store_of(context), number, details, author())
    _answer(context, as_json, store, number)


@cases.command()
def note(context: typer.Context, number: Number, text: str, as_json: JsonFlag = False) -> None:
    """Add a note to a case."""
    from monitor.regulator.cases.actions import add_note

    add_note(store := store_of(context), number, author(), text)
    _answer(context, as_json, store, number)


@cases.command()
def close(
    context: typer.Context, number: Number, reason: str = "", as_json: JsonFlag = False
) -> None:
    """End a case without a recheck."""
    from monitor.regulator.cases.actions import close_case

    close_case(store := store_of(context), number, author(), reason)
    _answer(context, as_json, store, number)


@cases.command()
def letter(
    context: typer.Context,
    number: Number,
    file: Annotated[Path | None, typer.Argument(help="Default: case-NUMBER-LANGUAGE.docx.")] = None,
    language: LanguageOption = "ar",
    file_format: Annotated[
        Literal["docx", "pdf"] | None,
        typer.Option("--format", help="Default: the file's ending, else DOCX."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the letter as DOCX or PDF. A person must review it; Marsad never sends it."""
    from monitor.regulator.cases.letter import LetterWriter, doubts_in
    from monitor.regulator.cases.views import case_view
    from monitor.rendering.printouts.formats import typeset
    from monitor.runtime.files import save

    chosen = format_of(file, (file_format,) if file_format else ("docx", "pdf"))
    file = file or Path(f"case-{number}-{language}.{chosen}")
    refuse_to_overwrite(file)
    case = case_view(store := store_of(context), number, language)
    written = LetterWriter(store, language).letter(case)
    save(file, typeset(written, chosen, store.settings.crawl.browser_sandbox))
    said = [f"Written to {file}. A person must review it before it is sent."]
    if doubts := [gap["key"] for gap in doubts_in(case)]:
        said.append(f"The model is in doubt about: {', '.join(doubts)}.")
    if not store.settings.letters.authority.in_language(language):
        said.append("It has no letterhead: set `letters` in config.yaml.")
    answer(context, as_json, {"file": file, "in_doubt": doubts}, lambda: print(*said, sep="\n"))


def refuse_to_overwrite(file: Path) -> None:
    if file.exists():
        raise InputError(f"{file} exists, and may hold someone's edits; choose another name")


def _answer(context: typer.Context, as_json: bool, store: "Store", number: int) -> None:
    from monitor.regulator.cases.views import case_view

    case = case_view(store, number)
    answer(context, as_json, case, lambda: _show(case))


def _show(case: dict[str, Any]) -> None:
    from monitor.i18n.typed_dates import day_of
    from monitor.regulator.cases.views import NOTE_KINDS
    from monitor.runtime.clock import on_screen

    print(plain(f"Case {case['id']}, {case['status']}: {case['organisation']}"))
    owner, reference = (plain(case[field] or None) for field in ("owner", "reference"))
    print(f"Deadline: {day_of(case['deadline'])}. Owner: {owner}. Reference: {reference}.\n")
    placed = ((g, g["policy_url"] if g["side_of"] else g["url"]) for g in case["gaps"])
    gaps = ([g["key"], g["now"], g["outcome"], url, g["citation"]] for g, url in placed)
    print_table(["gap", "now", "at the recheck", "site", "source"], gaps)
    print()
    for gap in (gap for gap in case["gaps"] if gap["now"] == "remains"):
        for quote in gap["new_quotes"][:1]:
            print(plain(f"{gap['key']}: {quote}"))
    for marker in case["markers"]:
        print(plain(f"{marker['key']}: {marker['site']}"))
    for each in case["notes"]:
        said = ": ".join(filter(None, [NOTE_KINDS[each["kind"]], each["text"]]))
        print(plain(f"{on_screen(each['at'])}  {each['author'] or 'Marsad'}  {said}"))

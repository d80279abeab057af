"""`marsad history` and `marsad diff`"""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from documents.errors import InputError
from monitor.cli.documents import DocumentOption
from monitor.cli.shared import JsonFlag, SiteArgument, answer, plain, print_table, store_of
from monitor.cli.status import found_keys

_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


def history(
    context: typer.Context,
    url: SiteArgument,
    document: DocumentOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List a site's versions, oldest first."""
    from monitor.history.side_documents import document_named
    from monitor.history.views import site_versions
    from monitor.runtime.clock import on_screen
    from monitor.sites.registry import find_site

    store = store_of(context)
    with store.reading() as connection:
        chosen = document_named(connection, find_site(connection, url).id, document)
        versions = list(site_versions(store.settings, connection, chosen))
    headers = ["Version", "First seen (Riyadh)", "Last seen", "Origin"]
    headers += ["Article 12", "Concerns", "Score", "Regressions"]
    lines = (
        [
            *(v["version"], on_screen(v["first_seen"]), on_screen(v["last_seen"])),
            *(v["origin"], v["article_12"], found_keys(v), v["score"]),
            " ".join(_losses(v)) or None,
        ]
        for v in versions
    )
    answer(context, as_json, versions, lambda: print_table(headers, lines))


def _losses(version: dict[str, Any]) -> Iterator[str]:
    yield from version["regressions"]
    yield from (f"{key}(unconfirmed)" for key in version["suspected"])
    yield from (f"{key}(doubtful)" for key in version["doubtful"])


def diff(
    context: typer.Context,
    url: SiteArgument,
    old: Annotated[int | None, typer.Argument(metavar="[A]", help="A version's number.")] = None,
    new: Annotated[int | None, typer.Argument(metavar="[B]", help="Default: the last two.")] = None,
    document: DocumentOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what changed between two versions, and what that did to the findings."""
    from monitor.history.comparison import compare
    from monitor.history.side_documents import document_named
    from monitor.history.texts import Texts
    from monitor.sites.registry import find_site

    if (old is None) != (new is None):
        raise InputError("give two version numbers, or none")
    store = store_of(context)
    with store.reading() as connection:
        numbers = None if old is None or new is None else (old, new)
        chosen = document_named(connection, find_site(connection, url).id, document)
        found = compare(Texts(store, connection), chosen, numbers)
    answer(context, as_json, found, lambda: print("\n".join(map(plain, _diff_lines(found)))))


def _diff_lines(found: dict[str, Any]) -> Iterator[str]:
    from classifier.catalogue import REGRESSIONS
    from monitor.runtime.clock import on_screen

    for side in (found["from"], found["to"]):
        seen = on_screen(side["first_seen"])
        scores = f"score {plain(side['score'])}, concerns: {plain(found_keys(side))}"
        yield f"Version {side['version']}, first seen {seen}: {scores}"
    if found["backwards"]:
        yield "The findings' changes are listed as they happened, from the earlier version."
    if found["new_baseline"]:
        yield "Marsad changed what it reads between these two, which is no change by the site."
    yield ""
    for change in found["changes"]:
        status = f" ({change['status']})" if change["status"] else ""
        citation = REGRESSIONS[change["key"]].citation("en")
        yield f"{change['kind']}{status}: {change['key']} [{citation}]"
        yield from [f"    {change['lost']}"] if change["lost"] else []
        yield from (f"    was: «{quote}»" for quote in change["before"][:1])
        yield from (f"    now: «{quote}»" for quote in change["after"][:1])
    yield "" if found["changes"] else "No finding changed.\n"
    yield from _changed_lines(found["diff"])


def _changed_lines(pieces: list[dict[str, str]]) -> Iterator[str]:
    line, changed = "", False
    for piece in [*pieces, {"kind": "same", "text": "\n"}]:
        for index, text in enumerate(piece["text"].split("\n")):
            if index:
                yield from [line] if changed else []
                line, changed = "", False
            if text:
                line += _MARKS[piece["kind"]].format(text)
                changed |= piece["kind"] != "same"

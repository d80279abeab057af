"""`marsad sites documents` and `marsad sites main`"""

from typing import Annotated, Any

import typer

from documents.errors import InputError
from monitor.cli.shared import JsonFlag, SiteArgument, answer, print_table, store_of

_NAMES = "A kind (general, app, applicants, cookies, other), en, both as in app:en, or an address."
DocumentOption = Annotated[
    str | None, typer.Option("--document", help=f"{_NAMES} Default: the main one.")
]


def documents(context: typer.Context, url: SiteArgument, as_json: JsonFlag = False) -> None:
    """List a site's privacy documents, and how each stands."""
    from monitor.history.side_documents import documents_of, standing_of
    from monitor.sites.registry import find_site

    store = store_of(context)
    with store.reading() as connection:
        rows = documents_of(connection, find_site(connection, url).id)
    listed = [standing_of(store.settings, row, "en") for row in rows]
    headers = ["Kind", "Language", "Main", "URL", "State", "Versions", "Open regressions"]
    answer(context, as_json, listed, lambda: print_table(headers, map(_line, listed)))


def _line(one: dict[str, Any]) -> list[object]:
    what = [one["kind"], one["language"], "yes" if one["main"] else None, one["url"]]
    return [*what, one["state"], one["versions"], " ".join(one["regressions"]) or None]


def main(
    context: typer.Context,
    url: SiteArgument,
    document: Annotated[str | None, typer.Argument(help=_NAMES)] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the choice back.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Choose the document that a site is scored on. No alert comes of it."""
    from monitor.history.side_documents import document_named
    from monitor.pipeline.main_document import choose_main, take_choice_back
    from monitor.sites.registry import find_site

    if undo == (document is not None):
        raise InputError("name a document, or give --undo")
    store = store_of(context)
    with store.reading() as connection:
        site_id = find_site(connection, url).id
        chosen = document_named(connection, site_id, document)
    if undo:
        take_choice_back(store, site_id)
    else:
        choose_main(store, site_id, chosen)
    documents(context, url, as_json)

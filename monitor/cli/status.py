"""`marsad status`"""

from typing import Any

import typer

from monitor.cli.shared import JsonFlag, SectorOption, answer, print_table, store_of

_HEADERS = ["URL", "Sector", "State", "Versions", "Article 12", "Concerns", "Score", "Rank"]
_HEADERS += ["Markers", "Open regressions", "To review", "Reason"]


def status(context: typer.Context, sector: SectorOption = None, as_json: JsonFlag = False) -> None:
    """Show how each site stands now."""
    from db import tables as t
    from monitor.history.side_documents import describe_document, documents_by_site
    from monitor.history.texts import assessed_keys
    from monitor.history.views import select_status, status_of
    from monitor.sites.registry import in_sector

    store = store_of(context)
    query = select_status(t.sites.c.archived_at.is_(None), in_sector(store, sector))
    with store.reading() as connection:
        rows = connection.execute(query.order_by(t.sites.c.id)).all()
        assessed, documents = assessed_keys(connection), documents_by_site(connection)
    sites = [
        status_of(store.settings, row, assessed=assessed)
        | {"documents": list(map(describe_document, documents[row.id]))}
        for row in rows
    ]
    lines = (_line(site, documents[row.id]) for site, row in zip(sites, rows, strict=True))
    answer(context, as_json, sites, lambda: print_table(_HEADERS, lines))


def _line(site: dict[str, Any], documents: list[Any]) -> list[object]:
    sides = (one for one in documents if one.side_of and one.state != "no_policy")
    beside = [f"{one.document_kind}:{key}" for one in sides for key in one.regressions.split()]
    return [
        *(site[column] for column in ("url", "sector", "state", "versions", "article_12")),
        found_keys(site),
        site["score"],
        site["rank"],
        found_keys(site, "markers"),
        " ".join(site["regressions"] + beside) or None,
        site["to_review"] or None,
        site["reason"],
    ]


def found_keys(scored: dict[str, Any], group: str = "concerns") -> str | None:
    """The concerns or the markers, to stand beside a score."""
    if scored["score"] is None:
        return None
    return "not assessed" if scored[group] is None else " ".join(scored[group]) or "none found"

"""`marsad status`"""

import typer

from monitor.cli.shared import JsonFlag, SectorOption, answer, print_table, store_of


def status(context: typer.Context, sector: SectorOption = None, as_json: JsonFlag = False) -> None:
    """Show how each site stands now."""
    from db import tables as t
    from monitor.history.views import select_status, status_of
    from monitor.sites.registry import in_sector

    store = store_of(context)
    query = select_status(t.sites.c.archived_at.is_(None), in_sector(store.settings, sector))
    with store.reading() as connection:
        rows = connection.execute(query.order_by(t.sites.c.id))
        sites = [status_of(store.settings, row) for row in rows]
    columns = ("url", "sector", "state", "versions", "score", "rank")
    lines = (
        [
            *(site[column] for column in columns),
            " ".join(site["concerns"]) or None,
            " ".join(site["regressions"]) or None,
            site["to_review"] or None,
            site["reason"],
        ]
        for site in sites
    )
    headers = ["URL", "Sector", "State", "Versions", "Score", "Rank", "Concerns"]
    headers += ["Open regressions", "To review", "Reason"]
    answer(context, as_json, sites, lambda: print_table(headers, lines))

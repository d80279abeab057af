"""`marsad sites`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from documents.errors import InputError
from monitor.cli.documents import documents, main
from monitor.cli.shared import (
    JsonFlag,
    SectorOption,
    SiteArgument,
    SitesOption,
    YesFlag,
    answer,
    can_ask,
    group,
    plain,
    print_table,
    store_of,
    tell,
)
from monitor.runtime.files import read_file

if TYPE_CHECKING:
    from monitor.sites.importing import ImportReport
    from monitor.store import Store

sites = group("Keep the list of sites.")
sites.command()(documents)
sites.command()(main)


def import_file(
    store: "Store", file: Path, dry_run: bool = False, ask: bool = False
) -> "ImportReport":
    """With `ask`, changes to listed sites wait for a yes."""
    from monitor.sites.importing import MAX_BYTES, import_sites

    part = read_file(file, MAX_BYTES)
    report = import_sites(store, part, lambda plan: not (dry_run or (ask and plan.edits)))
    for site in report.new_sites if dry_run else ():
        tell("New: {url} ({name}, {sector})".format_map(site))
    for edit in report.edits:
        tell(f"{edit.url} ({edit.name}): {edit.field}: {edit.before or '-'} → {edit.after}")
    if not (report.applied or dry_run):
        typer.confirm(f"{report} Import?", abort=True, err=True)
        shown = report.edits
        report = import_sites(store, part, lambda plan: plan.edits == shown)
        if not report.applied:
            raise InputError("the site list changed meanwhile, so nothing was imported")
    for remark in report.errors + report.duplicates:
        tell(f"{file.name}, {remark}")
    if not report.kept:
        raise InputError(f"no row of {file} could be imported")
    return report


@sites.command("import")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV or XLSX with columns url, name and sector.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", "--preview", help="Show what would change, and stop.")
    ] = False,
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Add the sites in a file, and update those already listed."""
    from dataclasses import asdict

    ask = not (yes or as_json or context.obj.as_json) and can_ask()
    report = import_file(store_of(context), file, dry_run, ask)
    said = f"{report}{'' if report.applied else ' Nothing was changed.'}"
    answer(context, as_json, asdict(report), lambda: print(said))


@sites.command()
def add(
    context: typer.Context,
    url: SiteArgument,
    name: Annotated[str, typer.Option(help="Default: its organisation, else its host.")] = "",
    sector: Annotated[str, typer.Option(help="Default: other.")] = "",
    organisation: Annotated[str, typer.Option(help="Groups several sites.")] = "",
    policy_url: Annotated[str, typer.Option(help="Read this page, and look no further.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Add one site, or update it. An archived site is listed again."""
    from monitor.sites.registry import Entry, Registry, set_archived

    store = store_of(context)
    with store.writing() as connection:
        entry = Entry(url, name, sector, organisation, policy_url)
        registry = Registry(store, connection)
        was_archived = (site := registry.locate(entry).site) and site.archived_at
        site_id, outcome = registry.save(entry)
        set_archived(connection, site_id, None)
    _report(context, as_json, url, "updated" if was_archived else outcome)


@sites.command("list")
def list_(
    context: typer.Context,
    sector: SectorOption = None,
    archived: Annotated[bool, typer.Option("--archived", help="Those archived instead.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the sites."""
    from sqlalchemy import select

    from db import tables as t
    from monitor.sites.registry import in_sector

    store = store_of(context)
    columns = (
        *t.sites.c["url", "name", "sector", "organisation"],
        t.sites.c.pinned_url.label("policy_url"),
    )
    query = select(*columns, *t.sites.c["tags", "archived_at"]).where(
        t.sites.c.archived_at.is_not(None) == archived, in_sector(store, sector)
    )
    with store.reading() as connection:
        rows = connection.execute(query.order_by(t.sites.c.id)).all()
    headers = ["URL", "Name", "Sector", "Organisation", "Pinned policy"]
    listed = [row._asdict() for row in rows]
    answer(context, as_json, listed, lambda: print_table(headers, (row[:5] for row in rows)))


@sites.command()
def archive(context: typer.Context, url: SiteArgument, as_json: JsonFlag = False) -> None:
    """Stop checking a site. Its history stays."""
    from monitor.sites.registry import find_site, set_archived

    store = store_of(context)
    with store.writing() as connection:
        site = find_site(connection, url)
        set_archived(connection, site.id, site.archived_at or store.clock.now())
    _report(context, as_json, site.url, "archived")


@sites.command()
def move(
    context: typer.Context,
    url: SiteArgument,
    new_url: Annotated[str, typer.Argument(metavar="NEW_URL")],
    as_json: JsonFlag = False,
) -> None:
    """Give a site a new address. It keeps its history."""
    from monitor.sites.registry import Registry, find_site

    store = store_of(context)
    with store.writing() as connection:
        Registry(store, connection).move(find_site(connection, url), new_url)
    _report(context, as_json, new_url, "moved")


@sites.command()
def unpin(context: typer.Context, url: SiteArgument, as_json: JsonFlag = False) -> None:
    """Forget a site's pinned policy_url, and look for its policy again."""
    from monitor.sites.registry import change_site, find_site

    with store_of(context).writing() as connection:
        change_site(connection, find_site(connection, url).id, pinned_url=None)
    _report(context, as_json, url, "unpinned")


@sites.command()
def untag(
    context: typer.Context,
    tags: Annotated[list[str], typer.Argument(help="The tags' names.")],
    site: SitesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Remove tags from every site, or from one."""
    from monitor.sites.registry import choose_sites, remove_tags

    store = store_of(context)
    chosen = choose_sites(store, None, site or ())
    with store.writing() as connection:
        count = remove_tags(connection, tags, *chosen)
    answer(context, as_json, {"updated": count}, lambda: print(f"Sites: {count} updated."))


def _report(context: typer.Context, as_json: bool, url: str, outcome: str) -> None:
    answer(
        context,
        as_json,
        {"url": url, "outcome": outcome},
        lambda: print(plain(f"{url}: {outcome}")),
    )

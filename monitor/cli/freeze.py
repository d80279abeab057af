"""`marsad freeze`, and `--freeze NAME` for the commands that read one."""

from typing import TYPE_CHECKING, Annotated

import typer

from monitor.cli.shared import JsonFlag, answer, print_table, settings_of, store_of, tell

if TYPE_CHECKING:
    from monitor.store import Store

FreezeOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Read this freeze, not today's history.")
]


def freeze(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="Without one, lists the freezes.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Fix today's figures under a name, so that they can be cited and had again."""
    from monitor.research.freezes import damaged_freezes, list_freezes, make_freeze
    from monitor.runtime.clock import on_screen

    if name is None:
        freezes = list_freezes(settings_of(context))
        for fault in damaged_freezes(settings_of(context)).values():
            tell(fault)
    else:
        freezes = [make_freeze(store_of(context), name)]
    headers = ["Name", "Frozen (Riyadh)", "Sites", "Versions", "Model", "SHA-256"]
    rows = ([f.name, on_screen(f.at), f.sites, f.versions, f.model_id, f.sha256] for f in freezes)
    records = [each.model_dump() for each in freezes]
    answer(context, as_json, records[0] if name else records, lambda: print_table(headers, rows))


def history_of(context: typer.Context, freeze: str | None) -> "Store":
    """The named freeze, else the live store."""
    if freeze is None:
        return store_of(context)
    from monitor.research.freezes import open_freeze

    return context.with_resource(open_freeze(settings_of(context), freeze))

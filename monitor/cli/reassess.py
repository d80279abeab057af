"""`marsad reassess`"""

import typer

from monitor.cli.crawl import tell_of_waiting
from monitor.cli.shared import JsonFlag, answer, progress, store_of


def reassess(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Apply the current reader and model to the whole history. Raises no alert."""
    from dataclasses import asdict

    from db.locks import exclusive
    from monitor.pipeline import editions

    store = store_of(context)
    done = editions.reassess(store, progress, exclusive(store.engine, "pass", tell_of_waiting))
    said = f"Sites reassessed: {done.sites} (model {done.model_id}, reader {done.reader})"
    answer(context, as_json, asdict(done), lambda: print(said))

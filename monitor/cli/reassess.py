"""`marsad reassess`"""

import typer

from monitor.cli.shared import JsonFlag, answer, progress, store_of, tell


def reassess(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Apply the current reader and model to the whole history. Raises no alert."""
    from dataclasses import asdict

    from monitor.pipeline import editions

    waiting = "Another process is reassessing. Waiting for it to end."
    done = editions.reassess(store_of(context), progress, lambda: tell(waiting))
    said = f"Sites reassessed: {done.sites} (model {done.model_id}, reader {done.reader})"
    answer(context, as_json, asdict(done), lambda: print(said))

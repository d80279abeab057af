"""`marsad init`"""

from pathlib import Path

import typer

from documents.errors import InputError
from monitor.cli.shared import JsonFlag, answer, print_table


def init(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Write config.yaml and the starter site list here, unless they exist."""
    from importlib.resources import files

    outcomes = {
        "config.yaml": _write(
            "config.yaml", (files("monitor.settings") / "config.yaml").read_bytes()
        ),
        "sites.csv": _write("sites.csv", (files("monitor.sites") / "starter.csv").read_bytes()),
    }

    def show() -> None:
        print_table(["File", "Outcome"], outcomes.items())
        print("Next: marsad sites import sites.csv, then marsad run")

    answer(context, as_json, outcomes, show)


def _write(name: str, content: bytes) -> str:
    try:
        with Path(name).open("xb") as file:
            file.write(content)
    except FileExistsError:
        return "kept"
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from None
    return "written"

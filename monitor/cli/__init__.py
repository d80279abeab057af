"""The command line. Commands import what they need when they run, so that start-up stays quick."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper

from documents.errors import InputError


def start_cheaply() -> None:
    # Importing makes many objects and little garbage, and none is worth collecting at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # NumPy's idle threads would each spin for a tenth of a second, as soon as it is imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")


def main() -> None:
    start_cheaply()

    from monitor.cli.app import app

    for stream in (sys.stdout, sys.stderr):  # a service's locale may have no Arabic
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="marsad")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        from monitor.runtime.faults import cause_of, is_outside_fault

        if not is_outside_fault(error):
            raise
        sys.exit(f"Error: {cause_of(error)}")

"""Leaving nothing behind."""

import os
import shutil
import signal
from contextlib import suppress


def kill_crawl(leader: int, scratch: str) -> None:
    """Ends a crawl's process and all that it started, from outside or from within."""
    import psutil

    # The browser puts itself in a process group of its own.
    with suppress(psutil.Error):
        if leader != os.getpid():
            psutil.Process(leader).suspend()  # or it would replace what is killed
        for process in psutil.Process(leader).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)

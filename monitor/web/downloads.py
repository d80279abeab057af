"""Downloads that take long to make."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from fastapi import HTTPException, Response
from fastapi.responses import StreamingResponse

from monitor.store import Store
from monitor.web.answers import download
from monitor.web.view import View

_AT_ONCE = threading.Semaphore(2)  # so that they cannot starve the pages, or a crawl
_CHUNK = 1 << 20


@contextmanager
def download_slot(view: View) -> Iterator[tuple[Store, Path]]:
    """The store to read, and a scratch folder."""
    if not _AT_ONCE.acquire(blocking=False):
        busy = view.say("Other downloads are being made. Try again in a minute.")
        raise HTTPException(429, busy)
    with ExitStack() as stack:
        stack.callback(_AT_ONCE.release)
        yield view.store, Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))


def file_download(file: Path, media_type: str = "application/zip") -> Response:
    """The file is opened now, so its folder may go."""
    headers = dict(download(file.name, b"", media_type).headers)
    headers["content-length"] = str(file.stat().st_size)
    return StreamingResponse(_chunks(file.open("rb")), headers=headers)


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    with stream:
        while chunk := stream.read(_CHUNK):
            yield chunk

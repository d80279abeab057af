"""Reading a user's file, and writing one whole or not at all."""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from monitor.runtime.faults import is_full_disk

_DRAFT, _IN_USE, _WORK = ".draft-", "in-use.lock", "marsad"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden, private folder. Those that killed processes left beside it are removed first."""
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    for other in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):  # which a lock that is held is too
            if (other / _WORK).is_dir():
                with FileLock(other / _IN_USE, blocking=False):
                    shutil.rmtree(other)
    with TemporaryDirectory(prefix=_DRAFT, dir=folder) as own, FileLock(Path(own, _IN_USE)):
        (work := Path(own, _WORK)).mkdir()
        yield work


@contextmanager
def drafts_for(folder: Path) -> Iterator[Path]:
    """Yields a scratch folder, whose files move to `folder` once all are written."""
    try:
        with scratch_in(folder) as scratch:
            yield scratch
            for file in scratch.iterdir():
                file.replace(folder / file.name)
    except OSError as error:
        if is_full_disk(error) or not error.strerror:  # no fault of the folder's name
            raise
        raise InputError(
            Message(
                "cannot write to {file}: {cause}",
                file=error.filename2 or folder,
                cause=error.strerror,
            )
        ) from None


def save(file: Path, content: bytes) -> None:
    with drafts_for(file.parent) as drafts:
        (drafts / file.name).write_bytes(content)


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def read_file(file: Path, most_bytes: int) -> Part:
    """`-` is standard input. A byte past `most_bytes` is read, so that the caller can refuse it."""
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
            return Part(str(file), stream.read(most_bytes + 1))
    except OSError as error:
        raise InputError(
            Message("cannot read {file}: {cause}", file=file, cause=error.strerror)
        ) from None

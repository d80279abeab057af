"""What the networks answered in reassessments, shared among processes and kept for the next one.

It is only a cache: if the file is damaged or cannot be written, the networks answer again.
"""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    bindparam,
    delete,
    func,
    select,
)
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.schema import CreateTable

from classifier.networks.network import answers_kept_in
from db.engine import add_if_new, open_engine
from db.locks import exclusive
from db.migrate import make_private

_MOST_KEPT = 200_000  # between reassessments; the oldest go first
_MOST_PAGES = 200_000  # 800 MB, so that a long reassessment cannot fill the store's disk
_SEAL_BYTES = 4
_ANSWERS = Table(
    "answers",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("question", LargeBinary, nullable=False, unique=True),
    Column("answer", LargeBinary, nullable=False),
)
_ANSWER = select(_ANSWERS.c.answer).filter_by(question=bindparam("asked"))


class _Cache:
    """Each statement commits by itself."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, question: bytes) -> bytes | None:
        with suppress(DBAPIError):
            stored: bytes = self._connection.scalar(_ANSWER, {"asked": question}) or b""
            if stored == _sealed(question, answer := stored[_SEAL_BYTES:]):
                return answer
        return None

    def put(self, question: bytes, answer: bytes) -> None:
        sealed = _sealed(question, answer)
        with suppress(DBAPIError):
            add_if_new(self._connection, _ANSWERS, question=question, answer=sealed)


def _sealed(question: bytes, answer: bytes) -> bytes:
    """SQLite does not notice damage inside a value, which would change a verdict."""
    return zlib.crc32(question + answer).to_bytes(_SEAL_BYTES) + answer


@contextmanager
def cached_answers(data_folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(DBAPIError, OSError):
            connection = stack.enter_context(_connected(data_folder))
            stack.enter_context(answers_kept_in(_Cache(connection)))
        yield


def trim_answers(data_folder: Path) -> None:
    """A damaged file is deleted, or it would slow every later reassessment."""
    with suppress(OSError):
        try:
            _drop_the_oldest(data_folder)
        except OperationalError:  # it is busy, or its disk is full
            pass
        except DBAPIError:
            _file_in(data_folder).unlink()


def _drop_the_oldest(data_folder: Path) -> None:
    newest = select(func.max(_ANSWERS.c.id)).scalar_subquery()
    oldest = delete(_ANSWERS).where(_ANSWERS.c.id <= newest - _MOST_KEPT)
    with _connected(data_folder) as connection:
        if connection.execute(oldest).rowcount:
            connection.exec_driver_sql("VACUUM")


def _file_in(data_folder: Path) -> Path:
    return data_folder / "cache" / "answers.db"


@contextmanager
def _connected(data_folder: Path) -> Iterator[Connection]:
    file = _file_in(data_folder)
    file.parent.mkdir(parents=True, exist_ok=True)
    make_private(file)
    engine = open_engine(f"sqlite:///{file}")
    with ExitStack() as stack:
        stack.callback(engine.dispose)
        with exclusive(engine, "open"):  # two processes cannot both switch a new file to WAL
            connection = stack.enter_context(engine.connect())
            connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
            connection.exec_driver_sql(f"PRAGMA max_page_count = {_MOST_PAGES}")
            connection.execute(CreateTable(_ANSWERS, if_not_exists=True))
        yield connection

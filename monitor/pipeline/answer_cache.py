"""What the networks answered in reassessments, shared among processes and kept for the next one.

It is only a cache: if the file is damaged or cannot be written, the networks answer again.
"""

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
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateTable

from classifier.networks.network import answers_kept_in
from db.engine import add_if_new, open_engine
from db.locks import exclusive

_MOST_KEPT = 200_000  # between reassessments; the oldest go first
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
            answer: bytes | None = self._connection.scalar(_ANSWER, {"asked": question})
            return answer
        return None

    def put(self, question: bytes, answer: bytes) -> None:
        with suppress(DBAPIError):
            add_if_new(self._connection, _ANSWERS, question=question, answer=answer)


@contextmanager
def cached_answers(data_folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(DBAPIError, OSError):
            connection = stack.enter_context(_connected(data_folder))
            stack.enter_context(answers_kept_in(_Cache(connection)))
        yield


def trim_answers(data_folder: Path) -> None:
    newest = select(func.max(_ANSWERS.c.id)).scalar_subquery()
    with suppress(DBAPIError, OSError), _connected(data_folder) as connection:
        if connection.execute(
            delete(_ANSWERS).where(_ANSWERS.c.id <= newest - _MOST_KEPT)
        ).rowcount:
            connection.exec_driver_sql("VACUUM")


@contextmanager
def _connected(data_folder: Path) -> Iterator[Connection]:
    file = data_folder / "cache" / "answers.db"
    file.parent.mkdir(parents=True, exist_ok=True)
    engine = open_engine(f"sqlite:///{file}")
    with ExitStack() as stack:
        stack.callback(engine.dispose)
        with exclusive(engine, "open"):  # two processes cannot both switch a new file to WAL
            connection = stack.enter_context(engine.connect())
            connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
            connection.execute(CreateTable(_ANSWERS, if_not_exists=True))
        yield connection

"""An open database, with the settings, clock and model that work on it."""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DatabaseError, OperationalError

from db import tables as t
from db.engine import address_of, open_engine, reading, sqlite_file, writing
from db.migrate import NewerStoreError, migrate
from documents.errors import InputError
from documents.messages import Message
from monitor.runtime.clock import Clock
from monitor.runtime.faults import cause_of, is_full_disk
from monitor.settings import Settings
from monitor.settings.sectors import ALL

if TYPE_CHECKING:
    from classifier.model import Model


class FreezeMark(NamedTuple):
    """What everything made from a freeze says of it."""

    name: str
    sha256: str
    citation: Message


class Store:
    freeze: FreezeMark | None = None  # set if it is a freeze

    def __init__(self, settings: Settings, engine: Engine, clock: Clock) -> None:
        self.settings = settings
        self.engine = engine
        self.clock = clock

    @classmethod
    def open(cls, settings: Settings, clock: Clock | None = None) -> Self:
        """Create or migrate the database as needed."""
        try:
            engine = open_engine(settings.database_url)
        except ImportError:
            raise InputError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
        try:
            if file := sqlite_file(engine):
                file.parent.mkdir(parents=True, exist_ok=True)
            migrate(engine)
        except NewerStoreError as error:
            raise InputError(str(error)) from None
        except (DatabaseError, OSError) as error:
            engine.dispose()
            is_passing = isinstance(error, OperationalError) or is_full_disk(error)
            said = f"cannot open the database {address_of(engine)}: {cause_of(error)}"
            raise (OSError if is_passing else InputError)(said) from None
        return cls(settings, engine, clock or Clock())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return reading(self.engine)

    def writing(self, flush: bool = True) -> AbstractContextManager[Connection]:
        return writing(self.engine, flush)

    def sector_key(self, name: str | None) -> str:
        """The sector to look at. Sites may still be in one that the settings no longer have."""
        if name is None or name == ALL or name in self.settings.sectors:
            return name or ALL
        with self.reading() as connection:
            in_use = connection.scalars(select(t.sites.c.sector).distinct()).all()
        return name if name in in_use else self.settings.sector_names().key(name)

    @cached_property
    def model(self) -> "Model":
        from classifier.model import load_model

        return load_model(self.settings.data_folder)

    def reload_model(self) -> None:
        """Pick up a model that was trained since this process began."""
        self.__dict__.pop("model", None)

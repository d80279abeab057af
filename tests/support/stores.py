"""Fixtures for an empty store on a set clock. `any_store` runs a test on both databases."""

import os
from datetime import UTC, datetime
from importlib.util import find_spec

import pytest

from monitor.runtime.clock import SetClock
from monitor.settings import Settings
from monitor.store import Store
from tests.support.postgres import Postgres, find_postgres

START = datetime(2024, 1, 10, 9, tzinfo=UTC)
LOOPBACK = {"allow_networks": ["127.0.0.0/8"], "delay_seconds": 0, "confirm_seconds": 0}


def open_store(folder, database_url=None, **settings):
    defaults = {
        "database_url": database_url or f"sqlite:///{folder}/marsad.db",
        "data_folder": folder,
        "crawl": LOOPBACK | {"browser": "never", "confirm_seconds": 30},
    }
    return Store.open(Settings(**defaults | settings), SetClock(START))


@pytest.fixture(scope="session")
def postgres():
    if not (find_postgres() and find_spec("psycopg")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL and psycopg")
    server = Postgres()
    server.start()
    yield server
    server.remove()


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgres"])
def any_store(request, tmp_path):
    on_postgres = request.param == "postgres"
    url = request.getfixturevalue("postgres").new_database() if on_postgres else None
    with open_store(tmp_path, url) as store:
        yield store

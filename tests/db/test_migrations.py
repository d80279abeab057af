import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from db import tables as t
from db.copying import count_rows
from db.engine import sqlite_file
from db.migrate import MIGRATIONS, formats, migrate, stored_format
from documents.errors import InputError
from monitor.alerts.outbox import send_alerts
from monitor.history.views import select_status
from monitor.operations.backup import restore
from monitor.operations.verify import verify
from monitor.pipeline.editions import bring_up_to_date
from monitor.research.freeze_record import DATABASE, RECORD, write_record
from monitor.research.freezes import open_freeze
from monitor.runtime.files import sha256_of
from monitor.store import Store
from monitor.trends.adoption import Scope, trends
from tests.support.commands import Marsad
from tests.support.filled import BANK, SAMPLES, SHOP, load_sample
from tests.support.mail import body
from tests.support.stores import open_store


def with_a_later_format(folder, *statements):
    later = shutil.copytree(MIGRATIONS, folder / "migrations")
    steps = "".join(f"\n    op.execute({statement!r})" for statement in statements)
    (later / "versions" / "9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{formats()[-1]}'\n"
        f"def upgrade():{steps}\n"
    )
    return later


def test_the_migrations_make_exactly_the_declared_tables(any_store):
    with any_store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), t.metadata) == []
        for name, table in t.metadata.tables.items():
            made = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert made == table.primary_key.columns.keys()


@pytest.mark.parametrize("number", formats())
def test_a_store_of_each_format_opens_with_its_history(number, tmp_path):
    load_sample(SAMPLES / f"{number}.sql", tmp_path)
    with open_store(tmp_path) as store:
        bring_up_to_date(store)
        with store.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), t.metadata) == []
            sites = {site.url.rstrip("/"): site for site in connection.execute(select_status())}
        assert (sites[SHOP].versions, sites[BANK].versions) == (2, 1)
        assert "rights" in sites[SHOP].regressions.split()
        assert verify(store).damage == []


@pytest.mark.parametrize("number", formats()[:-1])
def test_an_earlier_backup_comes_back_whole_with_its_freeze(number, any_store, tmp_path_factory):
    old = tmp_path_factory.mktemp("old")
    load_sample(SAMPLES / f"{number}.sql", old)
    with closing(sqlite3.connect(old / "marsad.db")) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        counted = names & t.metadata.tables.keys()
        rows = {n: database.execute(f"SELECT count(*) FROM {n}").fetchone()[0] for n in counted}
    sha256 = as_a_backup_with_a_freeze(old, number, any_store.settings)
    assert rows.items() <= restore(any_store, old / "backup.zip").rows.items()
    bring_up_to_date(any_store)
    assert verify(any_store).damage == []
    with any_store.reading() as connection:
        after = count_rows(connection)
    assert all(after[name] == rows[name] for name in ("events", "outbox", "reviews", "versions"))
    with open_freeze(any_store.settings, "old") as frozen:
        assert sha256 in frozen.freeze.citation
        point = trends(frozen, "month", None, None, Scope("all"))[-1]
    assert (point["assessed"], point["adoption"]["rights"]) == (2, 0.5)


def as_a_backup_with_a_freeze(folder, number, settings):
    """Returns the freeze's hash, which in the first format was its database's."""
    sha256 = sha256_of(shutil.copyfile(folder / "marsad.db", folder / DATABASE))
    record = {"at": "2024-03-01T00:00:00Z", "marsad": "0.1.0", "format": number, "model_id": "x"}
    record |= {"sites": 2, "versions": 3}
    record |= settings.model_dump(mode="json", include={"weights", "sectors"})
    if number == "0001":
        (folder / RECORD).write_text(json.dumps(record | {"name": "old", "sha256": sha256}))
    else:
        sha256 = write_record(folder, record | {"history": settings.history.model_dump()}).sha256
    with ZipFile(folder / "backup.zip", "w") as backup:
        backup.write(folder / "marsad.db", "marsad.db")
        for name in (DATABASE, RECORD):
            backup.write(folder / name, f"files/freezes/old/{name}")
    return sha256


@pytest.mark.parametrize("number", formats()[:-1])
def test_mail_that_an_earlier_format_left_waiting_goes_once(number, tmp_path, mail_server):
    """One message was written already. The other is a digest, to be made from an old event."""
    load_sample(SAMPLES / f"{number}.sql", tmp_path)
    with open_store(tmp_path, alerts={"smtp": mail_server.settings}) as store:
        store.clock.time += timedelta(days=90)
        send_alerts(store)
        bring_up_to_date(store)
        send_alerts(store)
    sent = sorted((mail["to"], SHOP in body(mail)) for mail in mail_server.messages)
    assert sent == [("now@example.org", True), ("weekly@example.org", True)]


def test_an_upgrade_first_saves_the_old_file(store, tmp_path):
    migrate(store.engine, with_a_later_format(tmp_path, "DROP TABLE laws"))
    saved = f"{sqlite_file(store.engine)}.format-{formats()[-1]}.backup"
    with closing(sqlite3.connect(saved)) as old:
        assert old.execute("SELECT count(*) FROM laws").fetchone() == (0,)
    assert stored_format(store.engine) == "9999"


def test_an_upgrade_that_fails_changes_nothing(any_store, tmp_path):
    with pytest.raises(DBAPIError):
        migrate(any_store.engine, with_a_later_format(tmp_path, "DROP TABLE laws", "NOT SQL"))
    assert stored_format(any_store.engine) == formats()[-1]
    assert inspect(any_store.engine).has_table("laws")


def test_an_upgrade_may_rebuild_a_table_that_others_refer_to(tmp_path):
    """SQLite can alter most things only by copying the table."""
    load_sample(SAMPLES / f"{formats()[-1]}.sql", tmp_path)
    rebuilding = (
        "CREATE TABLE copy (name TEXT PRIMARY KEY, role TEXT, password_hash TEXT, added_at DATE)",
        "INSERT INTO copy SELECT * FROM users",
        "DROP TABLE users",
        "ALTER TABLE copy RENAME TO users",
    )
    with open_store(tmp_path) as store:
        migrate(store.engine, with_a_later_format(tmp_path, *rebuilding))
        with store.reading() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM tokens").scalar() == 1
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


def test_an_upgrade_that_breaks_a_link_is_undone(tmp_path):
    load_sample(SAMPLES / f"{formats()[-1]}.sql", tmp_path)
    with open_store(tmp_path) as store:
        with pytest.raises(RuntimeError, match="tokens"):
            migrate(store.engine, with_a_later_format(tmp_path, "DELETE FROM users"))
        assert stored_format(store.engine) == formats()[-1]


def test_an_older_program_refuses_a_newer_database(any_store, tmp_path):
    migrate(any_store.engine, with_a_later_format(tmp_path, "SELECT 1"))
    with pytest.raises(InputError, match="has format 9999"):
        Store.open(any_store.settings)


def test_several_may_open_a_new_store_at_once(tmp_path):
    def open_it(_):
        with open_store(tmp_path) as store:
            return stored_format(store.engine)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(open_it, range(4))) == {formats()[-1]}


def test_a_file_that_is_no_database_is_named_and_kept(tmp_path):
    (file := tmp_path / "notes.db").write_text("my notes " * 100)
    done = Marsad(tmp_path, database_url=f"sqlite:///{file}").run("status", status=2)
    assert "notes.db: the database says: file is not a database" in done.stderr
    assert file.read_text() == "my notes " * 100

import zlib

import pytest
from sqlalchemy import delete, select, update

from db import tables as t
from db.engine import sqlite_file
from monitor.operations.verify import verify
from monitor.pipeline.editions import reassess
from monitor.research.freeze_record import DATABASE
from monitor.research.freezes import freezes_folder, make_freeze
from tests.support.commands import Marsad
from tests.support.filled import BANK, contents, fill
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite


@pytest.fixture
def bank(store):
    WatchedSite(store).see(policy_html(), policy_html("rights"))
    return WatchedSite(store, BANK).see(*[policy_html("breach")] * 3)


def spoil(store, statement):
    with store.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        assert connection.execute(statement).rowcount
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")


def of_bank(column):
    return select(column).where(t.versions.c.site_id == 2).scalar_subquery()


_SNAPSHOT, _DOCUMENT = of_bank(t.versions.c.snapshot), of_bank(t.versions.c.document)
_LISTING = select(t.snapshots.c.parts).filter_by(sha256=_SNAPSHOT).scalar_subquery()
_PAGE = _LISTING.contains(t.blobs.c.sha256)
FAULTS = {
    "a page altered": update(t.blobs).where(_PAGE).values(compressed=zlib.compress(b"other")),
    "a page torn": update(t.blobs).where(_PAGE).values(compressed=b"\x78"),
    "a page lost": delete(t.blobs).where(_PAGE),
    "a snapshot altered": update(t.snapshots).filter_by(sha256=_SNAPSHOT).values(parts="[]"),
    "a snapshot lost": delete(t.snapshots).filter_by(sha256=_SNAPSHOT),
    "a document altered": update(t.documents).filter_by(sha256=_DOCUMENT).values(blocks="{"),
    "a document lost": delete(t.documents).filter_by(sha256=_DOCUMENT),
    "a reading altered": update(t.readings).filter_by(snapshot=_SNAPSHOT).values(wording="0"),
    "a reading lost": delete(t.readings).filter_by(snapshot=_SNAPSHOT),
    "an assessment lost": delete(t.assessments).filter_by(document=_DOCUMENT),
    "a verdict altered": update(t.versions).filter_by(site_id=2).values(present=1),
    "a version lost": delete(t.versions).filter_by(site_id=2),
    "a trend altered": update(t.spans).filter_by(site_id=2).values(last_read=0),
    "a status altered": update(t.summaries).filter_by(site_id=2).values(state="blocked"),
}


def test_a_sound_store_passes_and_is_not_changed(any_store):
    fill(any_store)
    before = contents(any_store)
    found = verify(any_store)
    assert (found.ok, found.damage, found.checked["versions"]) == (True, [], 3)
    assert contents(any_store) == before


@pytest.mark.parametrize("fault", FAULTS)
def test_damage_is_named_with_the_site_it_touches(store, bank, fault):
    spoil(store, FAULTS[fault])
    damage = verify(store).damage
    assert FAULTS[fault].table.name in {each.table for each in damage}
    assert {site for each in damage for site in each.sites} == {bank.status["url"]}


def test_a_lost_check_shows_in_the_history(store, bank):
    spoil(store, delete(t.checks).filter_by(site_id=bank.id, at=store.clock.now()))
    assert {each.table for each in verify(store).damage} == {"versions", "spans", "summaries"}


def test_reassessing_mends_what_is_derived(store, bank):
    for fault in ("an assessment lost", "a trend altered", "a version lost"):
        spoil(store, FAULTS[fault])
    spoil(store, delete(t.summaries).filter_by(site_id=bank.id))
    reassess(store)
    assert verify(store).ok


def test_an_altered_freeze_is_named(store, bank):
    make_freeze(store, "first")
    (freezes_folder(store.settings) / "first" / DATABASE).write_bytes(b"other")
    assert [(each.table, each.key) for each in verify(store).damage] == [("freezes", "first")]


def test_a_torn_file_gives_a_report_and_exit_1(store, bank, tmp_path):
    with store.reading() as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'checks'"
        page = connection.exec_driver_sql(query).scalar()
    store.engine.dispose()
    with sqlite_file(store.engine).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    found = Marsad(tmp_path, database_url=store.settings.database_url).json("verify", status=1)
    assert (found["ok"], found["damage"][0]["table"]) == (False, "database")

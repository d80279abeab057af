import os
import stat
import subprocess
import sys
import threading
from zipfile import ZipFile

import pytest

from documents.errors import InputError
from monitor.operations.backup import back_up, restore
from monitor.operations.moving import move
from monitor.operations.reassessing import Reassessing
from monitor.operations.verify import verify
from monitor.pipeline.passes import run_pass
from monitor.research.freezes import make_freeze
from monitor.runtime.files import drafts_for
from tests.support.commands import Marsad
from tests.support.filled import SAMPLES, contents, fill, load_sample
from tests.support.policies import policy_html
from tests.support.stores import open_store
from tests.support.watching import WatchedSite


@pytest.fixture
def elsewhere(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("elsewhere")) as store:
        yield store


def put(store, name, content=b"content"):
    (file := store.settings.data_folder / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def test_every_table_and_file_comes_back(any_store, elsewhere):
    fill(any_store)
    assert [name for name, rows in contents(any_store).items() if not rows] == []
    make_freeze(any_store, "first")
    for name in ("models/نموذج.txt", "cache/law.json", "freezes/.draft/store.db"):
        put(any_store, name)
    backup = back_up(any_store)
    assert stat.S_IMODE(backup.file.stat().st_mode) == 0o600
    assert restore(elsewhere, backup.file) == backup
    assert contents(elsewhere) == contents(any_store)
    folder = elsewhere.settings.data_folder
    assert sorted(str(f.relative_to(folder)) for f in folder.glob("*/**/*") if f.is_file()) == [
        "freezes/first/freeze.json",
        "freezes/first/store.db",
        "models/نموذج.txt",
    ]
    assert verify(elsewhere).ok


@pytest.mark.parametrize("way", ["move", "restore"])
def test_a_store_carries_on_in_postgresql(store, postgres, tmp_path, way):
    fill(store)
    url = postgres.new_database()
    with open_store(tmp_path, url) as moved:
        move(store, url) if way == "move" else restore(moved, back_up(store).file)
        assert contents(moved) == contents(store)
        moved.clock.time = store.clock.time
        site = WatchedSite(moved, "https://new.example.sa")
        assert len(site.see(policy_html(), *[policy_html("rights")] * 2).alerts) == 1
        assert verify(moved).ok
    with pytest.raises(InputError, match="holds data already"):
        move(store, url)


def test_a_backup_made_in_mid_pass_is_whole(any_store, elsewhere, web):
    asked, answer = threading.Event(), threading.Event()

    def slow_policy(_request):
        asked.set()
        answer.wait(120)
        return policy_html("rights")

    server = web.site({"/privacy": slow_policy})
    WatchedSite(any_store, server.url, policy_url=f"{server.url}privacy").see(policy_html())
    passing = threading.Thread(target=run_pass, args=[any_store])
    passing.start()
    assert asked.wait(120)
    backup = back_up(any_store)
    answer.set()
    passing.join()
    assert restore(elsewhere, backup.file).rows["versions"] == 1
    assert verify(elsewhere).ok
    elsewhere.clock.time = any_store.clock.time
    assert run_pass(elsewhere).regressions == 1


def test_a_store_that_only_ran_without_sites_can_be_restored_into(store, elsewhere):
    WatchedSite(store)
    Reassessing(elsewhere, print).work()
    assert restore(elsewhere, back_up(store).file).rows["sites"] == 1


def test_nothing_is_overwritten(store, elsewhere):
    WatchedSite(store)
    put(store, "models/verdicts.txt")
    file = back_up(store).file
    with pytest.raises(InputError, match="exists already"):
        back_up(store, file)
    with pytest.raises(InputError, match="holds data already"):
        restore(store, file)
    put(elsewhere, "models/verdicts.txt", b"another")
    with pytest.raises(InputError, match="differs from the backup's"):
        restore(elsewhere, file)
    assert not any(contents(elsewhere).values())


@pytest.mark.parametrize("fault", ["cut", "altered", "empty", "another zip", "no store in it"])
def test_a_damaged_backup_restores_nothing(store, elsewhere, fault):
    WatchedSite(store)
    file = back_up(store).file
    whole = file.read_bytes()
    if fault in ("another zip", "no store in it"):
        with ZipFile(file, "w") as archive:
            archive.writestr("notes.txt" if fault == "another zip" else "marsad.db", "")
    else:
        altered = whole[:500] + bytes(20) + whole[520:]
        file.write_bytes({"cut": whole[:-99], "altered": altered, "empty": b""}[fault])
    with pytest.raises(InputError, match="is damaged, or is not a backup"):
        restore(elsewhere, file)
    assert not any(contents(elsewhere).values())


def test_the_commands(tmp_path):
    (tmp_path / "new").mkdir()
    old, new = Marsad(tmp_path), Marsad(tmp_path / "new")
    assert "there is no store" in old.run("backup", status=2).stderr
    old.run("sites", "add", "https://shop.example.sa")
    assert "Restored 1 sites" in new.run("restore", old.json("backup")["file"]).stdout
    assert "No damage found in 1 sites" in new.run("verify").stdout


def test_no_other_user_may_read_the_store_or_a_copy_of_it(tmp_path):
    def readable():
        files = (f for f in tmp_path.rglob("*") if ".db" in f.name or f.suffix == ".zip")
        return {f.name: bool(f.stat().st_mode & 0o077) for f in files if f.suffix != ".lock"}

    usual = os.umask(0o022)
    try:
        load_sample(SAMPLES / "0001.sql", tmp_path)
        assert readable() == {"marsad.db": True}
        with open_store(tmp_path) as store, open_store(tmp_path / "new") as new:
            make_freeze(store, "first")
            restore(new, back_up(store).file)
            found = readable()
            assert not any(f.stat().st_mode & 0o077 for f in tmp_path.rglob("*.db"))
    finally:
        os.umask(usual)
    assert {"marsad.db-wal", "marsad.db.format-0001.backup", "store.db"} <= found.keys()
    assert not any(found.values())


def test_a_backup_removes_the_draft_of_a_killed_one_and_leaves_one_under_way(store, tmp_path):
    folder = tmp_path / "backups"
    killed = "import os, sys, pathlib, monitor.runtime.files as f\n"
    killed += "with f.drafts_for(pathlib.Path(sys.argv[1])): os.kill(os.getpid(), 9)"
    with drafts_for(folder) as under_way:
        subprocess.run([sys.executable, "-c", killed, folder], check=False)
        assert len(list(folder.glob(".*"))) == 2
        back_up(store)
        assert list(folder.glob(".*")) == [under_way.parent]

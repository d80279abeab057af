"""Holding the lock of reassessments stands for one that takes hours."""

from classifier.model import SHIPPED_EDITS, installed_path
from db.locks import exclusive
from monitor.history.editions import stored_edition
from monitor.pipeline.editions import is_under_way
from tests.support.upheaval import Upheaval, wait_until


def install_a_twin_of_the_model(world):
    """It has another id, and judges alike."""
    file = installed_path(world.folder / "data", SHIPPED_EDITS)
    file.parent.mkdir(parents=True)
    file.write_bytes(SHIPPED_EDITS.read_bytes() + b"\0")


def model_in_force(world):
    with world.store.reading() as connection:
        return stored_edition(connection).model_id


def test_run_and_its_worker_go_on_checking_and_a_killed_run_is_resumed(tmp_path, postgres):
    with Upheaval(tmp_path, postgres.new_database(), sites=3, workers=1) as world:
        world.first_round()
        install_a_twin_of_the_model(world)
        world.start_workers()
        world.change_sites()
        with exclusive(world.store.engine, "reassess"):
            world.start("scheduler")
            wait_until(world.is_settled, "the pass")
            assert "batch of 3: done" in world.log("worker 0")
            assert world.mail.messages
            assert model_in_force(world) == world.store.model.id
            world.kill("scheduler", None)
            wait_until(lambda: world.log("scheduler").count("Reassessing") == 2, "the restart")
            assert world.stop("scheduler") == 0
        world.start("scheduler")
        wait_until(lambda: "is reassessed" in world.log("scheduler"), "the reassessment")
        assert model_in_force(world) != world.store.model.id
        world.assert_nothing_lost()


def test_crawl_waits_for_no_reassessment_and_ends_one_that_was_left(tmp_path):
    with Upheaval(tmp_path, sites=3) as world:
        world.first_round()
        install_a_twin_of_the_model(world)
        world.change_sites()
        with exclusive(world.store.engine, "reassess"):
            assert world.marsad.json("crawl")["regressions"]
        assert is_under_way(world.store)
        assert not world.marsad.json("crawl", "--site", world.sites[0].url)["regressions"]
        assert not is_under_way(world.store)
        world.assert_nothing_lost()

import signal
import threading

from hypothesis import given
from hypothesis import strategies as st

from monitor.pipeline.passes import run_pass
from monitor.pipeline.workers.leading import in_batches
from tests.support.commands import Marsad
from tests.support.upheaval import Upheaval, wait_until


@given(st.lists(st.integers(1, 12), max_size=30), st.integers(1, 10))
def test_a_host_stays_in_one_batch_and_only_that_makes_one_too_large(lengths, size):
    lanes = [[(host, n) for n in range(length)] for host, length in enumerate(lengths)]
    batches = in_batches(lanes, size)
    assert sorted(site for batch in batches for site in batch) == [
        s for lane in lanes for s in lane
    ]
    hosts = [{host for host, _ in batch} for batch in batches]
    assert sum(map(len, hosts)) == len(lanes)
    assert all(len(b) <= size or len(h) == 1 for b, h in zip(batches, hosts, strict=True))


def test_a_stalled_workers_batch_goes_to_another_and_is_stored_once(tmp_path, postgres):
    asked, release = threading.Event(), threading.Event()
    with Upheaval(tmp_path, postgres.new_database(), sites=4, workers=1) as world:
        world.first_round()
        world.start_workers()
        world.change_sites()
        for site in world.sites:
            page = site.pages["/privacy"]
            site.pages["/privacy"] = lambda _, page=page: (
                asked.set() or (release.wait(120) and page)
            )
        with world.marsad.start("crawl") as crawl:
            assert asked.wait(120)
            world.start("worker 1")
            wait_until(lambda: "Waiting for" in world.log("worker 1"), "the second worker")
            world.running["worker 0"].send_signal(signal.SIGSTOP)
            release.set()
            try:
                assert crawl.wait(120) == 0
            finally:
                world.running["worker 0"].send_signal(signal.SIGCONT)
        assert "Pass 2, batch of 4: done" in world.log("worker 1")
        wait_until(lambda: "Pass 2" in world.log("worker 0"), "the first worker to wake")
        world.assert_nothing_lost()


def test_a_worker_with_other_rules_leaves_its_batch_to_the_scheduler(
    tmp_path, postgres, monkeypatch
):
    with Upheaval(tmp_path, postgres.new_database(), sites=2, workers=1) as world:
        with monkeypatch.context() as patch:
            patch.setenv("MARSAD_HISTORY__GONE_AFTER_CHECKS", "9")
            world.start_workers()
        world.change_sites()
        assert run_pass(world.store).states == {"ok": 2}
        assert "failed: the scheduler has another reader, model or" in world.log("worker 0")


def test_a_worker_needs_postgresql(tmp_path):
    assert "PostgreSQL" in Marsad(tmp_path).run("worker", status=2).stderr

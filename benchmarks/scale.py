"""Marsad alone on many sites: a first pass, then one that finds nothing new.

python -m benchmarks.scale SITES [--small] [--discover] [--scripted] [--browser] [--workers N]
    [--policies FOLDER]

Every sentence holds its site's name, so no site gains from what the model remembers of another.
"""

import argparse
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import judging
from benchmarks.many_sites import Web, many_sites
from benchmarks.measuring import Cost, Marsad, bare_environment, cpu_so_far, show
from benchmarks.onlooker import Onlooker, looking_on
from benchmarks.site_pages import Shape
from crawler.cores import cores

SMALL = Shape(words=1, links=2)


class WithWorkers(Marsad):
    """On a PostgreSQL server of its own, whose CPU is counted too."""

    def __init__(self, stack: ExitStack, workers: int, *arguments) -> None:
        from tests.support.postgres import Postgres

        server = Postgres()
        server.start()
        stack.callback(server.remove)
        self.database_url = server.new_database()
        super().__init__(*arguments, database_url=self.database_url)
        self.server = server
        self._postgres = int((server.folder / "data/postmaster.pid").read_text().split()[0])
        self._workers = [self._start_worker(stack) for _ in range(workers)]

    def _start_worker(self, stack: ExitStack) -> int:
        command = [sys.executable, "-m", judging.__name__, "worker"]
        env = bare_environment(self.folder) | {"PYTHONPATH": str(Path(__file__).parents[1])}
        worker = subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.PIPE)
        stack.enter_context(worker)
        stack.callback(worker.terminate)
        worker.stderr.readline()
        return worker.pid

    def check(self, changed: int) -> Cost:
        before = self._spent()
        cost = super().check(changed)
        workers, postgres = (now - then for now, then in zip(self._spent(), before, strict=True))
        peak = max(map(_peak_megabytes, self._workers))
        print(f"CPU seconds: lead {cost.cpu:.0f}, workers {workers:.0f}, server {postgres:.0f}")
        print(f"Peak MB: lead {cost.megabytes:.0f}, a worker's largest process {peak:.0f}")
        return cost._replace(cpu=cost.cpu + workers + postgres, megabytes=max(cost.megabytes, peak))

    def _spent(self) -> tuple[float, float]:
        return sum(map(cpu_so_far, self._workers)), cpu_so_far(self._postgres)


def _peak_megabytes(pid: int) -> float:
    family = (pid, *(child.pid for child in psutil.Process(pid).children(recursive=True)))
    statuses = (Path(f"/proc/{each}/status").read_text() for each in family)
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1024


def _stored_megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def _show_course(cost: Cost, seen: Onlooker, sites: int) -> None:
    rest = cost.cpu - cost.judging - seen.browser_seconds
    shares = {"assessing": cost.judging, "the browser": seen.browser_seconds, "the rest": rest}
    print("  CPU a site:", ", ".join(f"{k} {1000 * s / sites:.0f} ms" for k, s in shares.items()))
    print(
        f"  {cost.cpu / 60:.1f} CPU-minutes kept {cost.cpu / cost.wall:.2f} of {cores()} cores busy"
    )
    _, count, words, _ = seen.looks[-1]
    print(
        f"  {words // count} words a policy; assessing 2,000: {2000 * cost.judging / words:.2f} s"
    )
    first, median, last = map(seen.seconds_until, (1, count / 2, count))
    print(
        f"  Findings of {count} sites: the first after {first:.0f} s, the median {median:.0f} s, "
        f"the last {last:.0f} s; at most {seen.longest_wait():.0f} s between two"
    )
    print("  Peak MB of all processes, by quarter:", *(f"{peak:.0f}" for peak in seen.peaks()))


def _one_pass(marsad: Marsad, web: Web, is_first: bool) -> None:
    database_url, data = f"sqlite:///{marsad.folder}/data/marsad.db", marsad.folder / "data"
    if isinstance(marsad, WithWorkers):
        database_url, data = marsad.database_url, marsad.server.folder / "data/base"
    with looking_on(database_url) as seen:
        cost = marsad.check(marsad.sites if is_first else 0)
    note = f"store {_stored_megabytes(data):.1f} MB {marsad.states} {dict(web.take_counts())}"
    show(f"{marsad.sites} sites, {'first' if is_first else 'again'}", cost, marsad.sites, note)
    if is_first:
        _show_course(cost, seen, marsad.sites)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=int)
    parser.add_argument("--small", action="store_true", help="one-section policies in bare pages")
    parser.add_argument("--discover", action="store_true", help="policy addresses are not given")
    parser.add_argument("--scripted", action="store_true", help="every policy needs the browser")
    parser.add_argument("--browser", action="store_true", help="each page gets its second look")
    parser.add_argument("--policies", type=Path, help="a folder of real ones, served over TLS")
    parser.add_argument("--workers", type=int, default=0)
    asked = parser.parse_args()
    shape = (SMALL if asked.small else Shape())._replace(scripted=asked.scripted, renamed=True)
    if asked.policies:
        shape = shape._replace(policies=str(asked.policies.absolute()), certified=asked.sites)
    with TemporaryDirectory() as scratch, many_sites(shape) as web, ExitStack() as stack:
        browser = asked.browser or asked.scripted
        given = (Path(scratch), web, asked.sites, not asked.discover, browser)
        marsad = WithWorkers(stack, asked.workers, *given) if asked.workers else Marsad(*given)
        for is_first in (True, False):
            _one_pass(marsad, web, is_first)


if __name__ == "__main__":
    main()

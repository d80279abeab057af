"""Marsad alone on many sites: a first pass, then one that finds nothing new.

python -m benchmarks.scale SITES [--small] [--discover] [--scripted] [--browser] [--workers N]
    [--policies FOLDER]
"""

import argparse
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.many_sites import many_sites
from benchmarks.measuring import MARSAD, Cost, Marsad, cpu_so_far, show
from benchmarks.site_pages import Shape

SMALL = Shape(words=1, links=2)


class WithWorkers(Marsad):
    """On a PostgreSQL server of its own, whose CPU is counted too."""

    def __init__(self, stack: ExitStack, workers: int, *arguments) -> None:
        from tests.support.postgres import Postgres

        server = Postgres()
        server.start()
        stack.callback(server.remove)
        super().__init__(*arguments, database_url=server.new_database())
        self.server = server
        self._postgres = int((server.folder / "data/postmaster.pid").read_text().split()[0])
        self._workers = [self._start_worker(stack) for _ in range(workers)]

    def _start_worker(self, stack: ExitStack) -> int:
        worker = subprocess.Popen([MARSAD, "worker"], cwd=self.folder, stderr=subprocess.PIPE)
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
        return Cost(cost.cpu + workers + postgres, cost.wall, max(cost.megabytes, peak))

    def _spent(self) -> tuple[float, float]:
        return sum(map(cpu_so_far, self._workers)), cpu_so_far(self._postgres)


def _peak_megabytes(pid: int) -> float:
    family = (pid, *(child.pid for child in psutil.Process(pid).children(recursive=True)))
    statuses = (Path(f"/proc/{each}/status").read_text() for each in family)
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1024


def _stored_megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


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
    shape = (SMALL if asked.small else Shape())._replace(scripted=asked.scripted)
    if asked.policies:
        shape = shape._replace(policies=str(asked.policies.absolute()), certified=asked.sites)
    with TemporaryDirectory() as scratch, many_sites(shape) as web, ExitStack() as stack:
        browser = asked.browser or asked.scripted
        given = (Path(scratch), web, asked.sites, not asked.discover, browser)
        marsad = WithWorkers(stack, asked.workers, *given) if asked.workers else Marsad(*given)
        data = marsad.server.folder / "data/base" if asked.workers else marsad.folder / "data"
        for first in (True, False):
            cost = marsad.check(asked.sites if first else 0)
            note = (
                f"store {_stored_megabytes(data):.1f} MB {marsad.states} {dict(web.take_counts())}"
            )
            show(f"{asked.sites} sites, {'first' if first else 'again'}", cost, asked.sites, note)


if __name__ == "__main__":
    main()

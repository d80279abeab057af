"""What a command costs, with every process that it starts."""

import ctypes
import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import judging
from benchmarks.many_sites import Web

MARSAD = Path(sys.executable).with_name("marsad")
_PR_SET_CHILD_SUBREAPER = 36


class Cost(NamedTuple):
    cpu: float  # seconds
    wall: float
    megabytes: float  # the peak of the largest process
    judging: float = 0  # seconds of `cpu` that the model took


def bare_environment(home: Path) -> dict[str, str]:
    """With no proxy."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    return kept | {"HOME": str(home), "LANG": "C.UTF-8"}


def measure(
    command: Sequence[object], folder: Path, environment: Mapping[str, str] | None = None
) -> Cost:
    """Its output goes to `folder`/out and `folder`/err."""
    env = bare_environment(folder) | dict(environment or {})
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)  # so that its orphans are counted too
    others = set(psutil.Process().children())
    with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
        started = time.monotonic()
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=env, stdout=out, stderr=err
        )
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.monotonic() - started
    orphans = set(psutil.Process().children()) - others
    usages = [usage, *(os.wait4(orphan.pid, 0)[2] for orphan in orphans)]
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[:3]} failed:\n{(folder / 'err').read_text()[-2000:]}")
    cpu = sum(each.ru_utime + each.ru_stime for each in usages)
    return Cost(cpu, wall, max(each.ru_maxrss for each in usages) / 1024)


def show(label: str, cost: Cost, sites: int, note: object = "") -> None:
    rest, judging = (1000 * seconds / sites for seconds in (cost.cpu - cost.judging, cost.judging))
    print(
        f"{label:42} {rest:7.2f} ms CPU a site, and {judging:6.2f} judging {cost.wall:6.1f} s "
        f"{cost.megabytes:4.0f} MB  {note}",
        flush=True,
    )


def cpu_so_far(pid: int) -> float:
    """Of a process that is still running, and of all below it."""
    total, top = 0.0, psutil.Process(pid)
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


class Marsad:
    """With default politeness, leave to use loopback, and trust in its certificates."""

    def __init__(
        self, folder: Path, web: Web, sites: int, pinned: bool, browser: bool, **settings
    ) -> None:
        self.folder, self.sites = folder, sites
        self.name = "Marsad, " + ("pinned" if pinned else "from home pages")
        (folder / "root.pem").write_text(web.authority)
        crawl = {
            "allow_networks": ["127.0.0.0/8"],
            "ca_files": [str(folder / "root.pem")],
            "browser": "auto" if browser else "never",
            "confirm_seconds": 0,  # the wait is part of judging a change, which is counted apart
        }
        (folder / "config.yaml").write_text(json.dumps({"crawl": crawl} | settings))
        urls = map(web.url, range(sites))
        rows = (f"{u},site {n},other,{u + 'privacy' if pinned else ''}" for n, u in enumerate(urls))
        (folder / "sites.csv").write_text("\n".join(["url,name,sector,policy_url", *rows]))
        measure([MARSAD, "sites", "import", "sites.csv"], folder)

    def check(self, changed: int) -> Cost:
        """`changed` is the number of sites with a new text."""
        tally = self.folder / judging.TALLY
        tally.write_text("")
        command = [sys.executable, "-m", judging.__name__, "crawl", "--json"]
        cost = measure(command, self.folder, {"PYTHONPATH": str(Path(__file__).parents[1])})
        report = json.loads((self.folder / "out").read_text())
        self.states = report["states"]
        assert self.states["ok"] > 0.95 * self.sites, report  # a few texts make no policy
        assert min(changed, self.states["ok"]) <= report["new_versions"] <= changed, report
        return cost._replace(judging=sum(map(float, tally.read_text().split())))

"""Marsad and two other monitors on the same pages over TLS: a first check, then a weekly pass.

python -m benchmarks.peers [--sites N] [--policies FOLDER] [--urlwatch PROGRAM]
    [--changedetection PROGRAM]
"""

import argparse
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.many_sites import Web, many_sites
from benchmarks.measuring import Marsad, show
from benchmarks.other_monitors import ChangeDetection, Urlwatch
from benchmarks.site_pages import Shape


def forget_robots(marsad: Marsad) -> None:
    """As happens after a day. The other two never ask for robots.txt."""
    with closing(sqlite3.connect(marsad.folder / "data/marsad.db")) as database, database:
        database.execute("UPDATE visits SET memory = json_remove(memory, '$.permits')")


def compare(web: Web, marsads: list[Marsad], others: list, sites: int) -> None:
    def each(label: str, changed: int) -> None:
        for program in (*marsads, *others):
            cost = program.check(changed)
            show(f"{label:12} {program.name}", cost, sites, dict(web.take_counts()))

    each("first check", sites)
    web.pass_a_week()
    for marsad in marsads:
        forget_robots(marsad)
    each("weekly pass", len(range(0, sites, 100)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=1000)
    parser.add_argument("--policies", type=Path, help="a folder of real ones; else model-written")
    parser.add_argument("--urlwatch", type=Path)
    parser.add_argument("--changedetection", type=Path)
    asked = parser.parse_args()
    policies = str(asked.policies.absolute()) if asked.policies else ""
    shape = Shape(policies=policies, certified=asked.sites)
    with TemporaryDirectory() as scratch, many_sites(shape) as web, ExitStack() as stack:
        urls = [f"{web.url(site)}privacy" for site in range(asked.sites)]
        peers = {Urlwatch: asked.urlwatch, ChangeDetection: asked.changedetection}
        marsads = [
            Marsad(Path(mkdtemp(dir=scratch)), web, asked.sites, pinned, browser=False)
            for pinned in (True, False)
        ]
        others = [
            peer(Path(mkdtemp(dir=scratch)), web, urls, program.absolute(), stack)
            for peer, program in peers.items()
            if program
        ]
        compare(web, marsads, others, asked.sites)


if __name__ == "__main__":
    main()

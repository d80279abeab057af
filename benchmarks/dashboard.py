"""Time every page and API route: `python -m benchmarks.dashboard FOLDER [PART OF A PATH]`.

FOLDER holds a store from `benchmarks.large_store`, and is given one if it is new. Each address is
asked for straight after a write, with nothing prepared in the background, and then again.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from benchmarks.large_store import build, open_store
from monitor.sites.registry import set_archived
from monitor.store import Store
from monitor.web.app import create_app
from monitor.web.app_state import AppState

LIMIT_MS = 300
ROUNDS = 3
PAGES = """
/ /worklist /worklist?missing=breach&days=90 /worklist?tag=riyadh&regression=any
/worklist?concern=any&days=90 /worklist?regression=breach /sites?marker=cites_pdpl&sort=concerns
/changes?kind=doubtful /changes?kind=reworded
/sites /sites?page=150&sort=name /sites?q=الجهه /sites?text=البيانات /sites?text=لاتوجدهذهالكلمة
/sites?text="بياناتك+الشخصية"+تشفير /sites/copies /sectors /sectors/finance
/trends /trends?unit=organisation&panel=true&reviews=false /trends/compare /trends/drift
/trends/drift?by=month /changes /changes?sector=health&kind=regression&page=20
/review /review/doubts /review/log /sites/4242 /sites/4242/policy?on=2199-01-01 /sites/4242/history
/sites/4242/diff?old=1 /sites/4242/versions/1/findings/consent
/admin/passes /admin/failures /admin/recipients /admin/outbox
""".split()  # noqa: SIM905
_API = {"/": "/api/overview", "/sites/copies": "/api/copies"}
OTHERS = [
    *("/changes.atom", "/check", "/admin", "/sites/4242/manage", "/api", "/api/openapi.json"),
    *("/trends/analyses/change", "/cases/sweeps/new?of=/worklist", "/reports/imports"),
    "/cases/sweeps/new?of=/worklist%3Fsector=health%26regression=breach",
    *("/cases", "/reports", "/reports/exports", "/reports/backfill", "/reports/audits", "/laws"),
]
DOWNLOADS = [
    *("/?csv=points", "/?svg=score", "/?png=score", "/?png=requirements"),
    *("/worklist?csv=sites", "/sites?csv=sites", "/changes?csv=changes"),
]


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds of CPU, and of waiting."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def measure(store: Store, only: str) -> None:
    app_state = AppState(store)
    client = TestClient(create_app(app_state), base_url="http://127.0.0.1")
    start_up, _ = timed(
        lambda: (app_state.start_up(), app_state.prepare(app_state.site_cache.now()))
    )
    print(f"Start-up: {start_up:.0f} ms of CPU. Medians of {ROUNDS}, in ms of CPU (and waiting):")
    print(f"{'after a write':>14} {'again':>12}")
    writes = 0

    def fetch(path: str) -> None:
        client.get(path).raise_for_status()

    paths = [*PAGES, *(_API.get(path, f"/api{path}") for path in PAGES), *OTHERS, *DOWNLOADS]
    for path in (path for path in paths if only in path):
        rounds = []
        for _ in range(ROUNDS):
            with store.writing() as connection:  # changes the sites, and the policies in force
                set_archived(
                    connection, 1, store.clock.now() if (writes := writes + 1) % 2 else None
                )
            rounds.append((*timed(partial(fetch, path)), *timed(partial(fetch, path))))
        first, first_wall, again, again_wall = map(median, zip(*rounds, strict=True))
        over = "  OVER" if first > LIMIT_MS else ""
        print(f"{first:7.0f} ({first_wall:4.0f}) {again:5.0f} ({again_wall:4.0f})  {path}{over}")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    is_new = not folder.exists()
    with open_store(folder) as large:
        if is_new:
            build(large)
        measure(large, "".join(sys.argv[2:]))

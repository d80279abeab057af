"""A real `marsad run`, and its workers, beside an undisturbed store that sees the same sites."""

import re
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

import psutil
from sqlalchemy import func, select, update

from crawler.crawl import kept_warm
from db import tables as t
from db.copying import count_rows
from monitor.alerts.events import DOUBT
from monitor.operations.verify import verify
from monitor.pipeline.passes import run_pass
from monitor.runtime.clock import Clock
from monitor.sites.registry import Entry, Registry
from tests.support.commands import Marsad
from tests.support.mail import MailServer, body
from tests.support.policies import policy_html
from tests.support.stores import LOOPBACK, open_store
from tests.support.web import LocalWeb
from tests.support.web_pages import shell, shows

PATIENCE_SECONDS = 180
_LEFT_OUT = [(), ("rights",), ("rights", "breach"), ("protection",)]
_CRAWLER_MODULES = {"crawler": "crawler.process.child", "reader": "crawler.process.reader"}


def wait_until(holds, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := holds()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Upheaval(ExitStack):
    """With `browser`, the first site's policy is built by a script."""

    def __init__(self, folder, database_url=None, sites=6, workers=0, browser=False):
        super().__init__()
        self.folder, self.running = folder / "disturbed", {}
        self.folder.mkdir()
        self._browser, self._round = browser, 0
        self.mail = MailServer()
        self.mail.start()
        self.callback(self.mail.stop)
        self.web = self.enter_context(LocalWeb())
        self.sites = [self.web.site(address=f"127.0.1.{n + 1}") for n in range(sites)]
        crawl = LOOPBACK | {"browser": "auto" if browser else "never", "confirm_seconds": 0.2}
        # Whether a repeated loss is told again would depend on how many checks the kills caused.
        alerts = {"repeat_after_days": 0}
        alike = {"crawl": crawl, "alerts": alerts}
        self.store = self.enter_context(open_store(self.folder, database_url, **alike))
        self.store.clock = Clock()
        self.calm = self.enter_context(open_store(folder / "calm", **alike))
        self.marsad = Marsad(
            self.folder,
            database_url=self.store.settings.database_url,
            crawl=crawl,
            alerts=alerts | {"smtp": self.mail.settings, "recipients": ["a@example.org"]},
            workers={"stalled_seconds": 2, "batch_sites": 4},
        )
        self.workers = [f"worker {n}" for n in range(workers)]
        self._list_sites()
        self.enter_context(kept_warm())
        self.callback(self.stop_all)

    def _list_sites(self):
        for store in (self.store, self.calm):
            with store.writing() as connection:
                for n, site in enumerate(self.sites):
                    entry = Entry(site.url, f"site-{n}", policy_url=f"{site.url}privacy")
                    Registry(store, connection).save(entry)

    def change_sites(self):
        """Each site edits its policy in two rounds of three, and is due."""
        self._round += 1
        for n, site in enumerate(self.sites):
            step = (self._round + n) * 2 // 3
            extra = f"هذه هي النسخة {step} من سياسة الموقع رقم {n}."
            page = policy_html(*_LEFT_OUT[step % len(_LEFT_OUT)], extra=extra)
            site.pages["/privacy"] = shell(shows(page)) if self._browser and not n else page
        self.calm.clock.time += timedelta(hours=1)
        run_pass(self.calm)
        with self.store.writing() as connection:
            connection.execute(update(t.visits), {"due_at": None})

    def first_round(self):
        """Undisturbed, and in this process, which is quicker."""
        self.change_sites()
        run_pass(self.store)

    def start(self, name, **options):
        command = ["worker"] if name.startswith("worker") else ["run", "--port", 0]
        with (self.folder / f"{name}.log").open("a") as log:
            self.running[name] = self.marsad.start(*command, stderr=log, **options)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def start_workers(self):
        for name in self.workers:
            self.start(name)
        wait_until(lambda: all("Waiting for" in self.log(w) for w in self.workers), "workers")

    def stop(self, name):
        process = self.running.pop(name)
        process.terminate()
        return process.wait(PATIENCE_SECONDS)

    def stop_all(self):
        for name in list(self.running):
            self.stop(name)

    def kill(self, kind, chance):
        """SIGKILL a scheduler, worker, crawler or reader. False if there is none just now."""
        if kind in _CRAWLER_MODULES:
            with suppress(psutil.Error, IndexError):
                chance.choice(self._descendants(_CRAWLER_MODULES[kind])).kill()
                return True
            return False
        name = chance.choice(self.workers) if kind == "worker" else kind
        self.running[name].kill()
        self.running[name].wait()
        self.start(name)
        return True

    def _descendants(self, module):
        parents = (psutil.Process(process.pid) for process in self.running.values())
        family = (child for parent in parents for child in parent.children(True))
        # `as_dict` gives None for a dead one, where `cmdline` would raise and hide the living.
        return [p for p in family if module in (p.as_dict(["cmdline"])["cmdline"] or ())]

    def requests(self):
        return sum(len(site.requests) for site in self.sites)

    def is_settled(self):
        undone = (
            (t.visits, t.visits.c.due_at.is_(None) | t.visits.c.awaiting_confirmation),
            (t.passes, t.passes.c.finished_at.is_(None) & ~t.passes.c.cut_short),
            (t.events, ~t.events.c.addressed),
            (t.outbox, t.outbox.c.sent_at.is_(None)),
        )
        with self.store.reading() as connection:
            return not any(
                connection.scalar(select(func.count()).select_from(table).where(condition))
                for table, condition in undone
            )

    def kill_in_a_round(self, kinds, chance):
        """Each of `kinds` at a random moment, if work is left. Returns who died."""
        self.change_sites()
        self.start("scheduler")
        killed = Counter()
        for kind in chance.sample(kinds, len(kinds)):
            self._wait_for_a_moment(chance)
            wait_until(lambda k=kind: self.is_settled() or self._killed(k, chance, killed), kind)
        wait_until(self.is_settled, "the round's end")
        self.stop("scheduler")
        return killed

    def _killed(self, kind, chance, killed):
        killed[kind] += (done := self.kill(kind, chance))
        return done

    def _wait_for_a_moment(self, chance):
        """Mostly just after some request, so that kills land in the work however slow it is."""
        if chance.random() < 0.75:
            enough = self.requests() + chance.randint(1, len(self.sites) // 2)
            wait_until(lambda: self.requests() >= enough or self.is_settled(), "requests")
        time.sleep(chance.expovariate(1 / 0.15))

    def totals(self):
        with self.store.reading() as connection:
            rows = count_rows(connection)
        stored = {name: rows[name] for name in ("versions", "events", "outbox")}
        return stored | {"received": len(self.mail.messages)}

    def assert_nothing_lost(self):
        self.stop_all()
        assert not (wrong := _differences(self.store, self.calm)), (wrong, _failed(self.store))
        assert verify(self.store).damage == []
        self._assert_each_alert_came_once()
        wait_until(lambda: not self._processes_here(), "orphans to end")
        for log in map(Path.read_text, self.folder.glob("*.log")):
            assert "Traceback" not in log, log[log.index("Traceback") :][:5000]

    def _assert_each_alert_came_once(self):
        """Copies of a message count as one, if they have the same Message-ID."""
        letters = {message["Message-ID"]: body(message) for message in self.mail.messages}
        with self.store.reading() as connection:
            assert letters.keys() == set(connection.scalars(select(t.outbox.c.message_id)))
            alerts = select(t.sites.c.name).join(t.events).where(t.events.c.kind != DOUBT)
            raised = Counter(connection.scalars(alerts))
        told = Counter(re.findall(r"^== (\S+)", "\n".join(letters.values()), re.MULTILINE))
        assert raised
        assert told == raised

    def _processes_here(self):
        here = (p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(self.folder))
        return list(here)


def _differences(*stores):
    one, other = map(_history, stores)
    return {
        name: sorted(set(map(str, one[name])) ^ set(map(str, other[name]))) or "order or repeats"
        for name in one.keys() | other.keys()
        if one[name] != other[name]
    }


def _failed(store):
    """A check that the kills made fail would explain a version that was not seen."""
    checks = select(*t.checks.c["site_id", "at", "reason", "detail"])
    with store.reading() as connection:
        return connection.execute(checks.where(t.checks.c.state != "ok")).all()


def _history(store):
    """All that does not depend on when a check was made, or on how many it took."""
    queries = {
        "versions": select(*t.versions.c["site_id", "number", "document", "present"]),
        "changes": select(*t.changes.c["site_id", "version", "key", "kind", "status"]),
        "status": select(*t.summaries.c["site_id", "state", "versions", "regressions"]),
        "documents": select(t.documents.c.sha256),
        "snapshots": select(t.snapshots.c.text_digest),
    }
    history = defaultdict(list)
    with store.reading() as connection:
        for name, query in queries.items():
            history[name] = sorted(map(repr, connection.execute(query)))
        for event in connection.execute(select(t.events).order_by("site_id", "id")):
            history["alerts"].append((event.site_id, event.kind, event.details.get("changes")))
    return history

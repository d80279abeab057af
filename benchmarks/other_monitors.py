"""urlwatch and changedetection.io, each set to contact nothing but the pages that it is given."""

import json
import socket
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import psutil

from benchmarks.many_sites import Web
from benchmarks.measuring import Cost, bare_environment, cpu_so_far, measure

_POLL_SECONDS = 0.5
_MOST_POLLS = 2000
_IDLE_SHARE = 0.06  # of a core


class Urlwatch:
    name = "urlwatch"

    def __init__(self, folder: Path, web: Web, urls: list[str], program: Path, _: ExitStack):
        self.folder, self.program = folder, program
        jobs = ({"url": url, "filter": [{"html2text": "pyhtml2text"}]} for url in urls)
        (folder / "jobs.yaml").write_text("\n---\n".join(map(json.dumps, jobs)))
        (folder / "hooks.py").write_text("import urlwatch.worker\nurlwatch.worker.MAX_WORKERS = 32")
        (folder / "root.pem").write_text(web.authority)

    def check(self, changed: int) -> Cost:
        files = ["--urls", "jobs.yaml", "--hooks", "hooks.py", "--cache", "cache.db"]
        cost = measure([self.program, *files], self.folder, {"REQUESTS_CA_BUNDLE": "root.pem"})
        lines = (self.folder / "out").read_text().splitlines()
        said = Counter(line.partition(": https://")[0] for line in lines)
        assert (said["ERROR"], said["NEW"] + said["CHANGED"]) == (0, changed)
        return cost


class ChangeDetection:
    """It starts with its first check, and stays running for the next."""

    name = "changedetection.io"

    def __init__(self, folder: Path, web: Web, urls: list[str], program: Path, stack: ExitStack):
        self.folder, self.web, self.urls, self.program = folder, web, urls, program
        self._stack, self._pid, self._texts = stack, 0, 0
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]

    def check(self, changed: int) -> Cost:
        started, before = time.monotonic(), cpu_so_far(self._pid) if self._pid else 0
        if self._pid:
            self._ask("watch?recheck_all=1")
        else:
            self._start()
        spent = self._wait_until_idle()
        wall = time.monotonic() - started - _POLL_SECONDS
        assert not any(watch["last_error"] for watch in self._ask("watch").values())
        self._texts += changed
        histories = self.folder.glob("store/*/history.txt")
        assert sum(len(file.read_text().splitlines()) for file in histories) == self._texts
        return Cost(spent - before, wall, psutil.Process(self._pid).memory_info().rss / 2**20)

    def _start(self) -> None:
        """A new store must be given `-u`, or it adds watches of its own on the internet."""
        environment = bare_environment(self.folder) | {
            "DISABLE_VERSION_CHECK": "true",
            "LLM_FEATURES_DISABLED": "true",
            "ALLOW_IANA_RESTRICTED_ADDRESSES": "true",
            "FETCH_WORKERS": "30",
        }
        watches = [word for url in self.urls for word in ("-u", url)]
        options = ["-C", "-d", self.folder / "store", "-h", "127.0.0.1", "-p", str(self._port)]
        log = self._stack.enter_context((self.folder / "log").open("w"))
        command = [self.program, *options, "-l", "WARNING", *watches]
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        self._pid = process.pid

    def _wait_until_idle(self) -> float:
        """Its API is not asked, as that would add to its CPU. Returns its CPU seconds so far."""
        spent, fetched = 0.0, 0
        for _ in range(_MOST_POLLS):
            time.sleep(_POLL_SECONDS)
            assert psutil.Process(self._pid).status() != psutil.STATUS_ZOMBIE
            earlier, spent = spent, cpu_so_far(self._pid)
            if fetched >= len(self.urls) and spent - earlier < _IDLE_SHARE * _POLL_SECONDS:
                return earlier
            fetched += self.web.take_counts()["/privacy 200"]
        raise TimeoutError(f"{self.name} fetched {fetched} pages")

    def _ask(self, path: str):
        settings = json.loads((self.folder / "store/changedetection.json").read_text())["settings"]
        key = {"x-api-key": settings["application"]["api_access_token"]}
        connection = HTTPConnection("127.0.0.1", self._port)
        connection.request("GET", f"/api/v1/{path}", headers=key)
        with connection.getresponse() as answer:
            assert answer.status < 300, answer.read()
            return json.load(answer)

"""The crawl's process, as its parent sees it."""

import os
import select
import shutil
import subprocess
import tempfile
import time
from typing import Any

from crawler.jobs import Answer
from crawler.process import wire
from crawler.process.cleanup import kill_crawl

_EXIT_SECONDS = 5


class Child:
    def __init__(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="marsad-")
        self._process, self._channel = wire.start(
            "crawler.process.child", str(os.getpid()), self._scratch, own_group=True
        )
        self._answers = self._channel.makefile("rb")

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object, deadline: float) -> None:
        self._wait_until(deadline)
        self._channel.sendall(wire.pack(message))

    def receive(self, deadline: float) -> Answer | dict[str, Any]:
        """An answer or, at the end of a batch, Scrapy's stats."""
        self._wait_until(deadline)
        answer: Answer | dict[str, Any] = wire.read(self._answers)
        return answer

    def answers_within(self, seconds: float) -> bool:
        self._channel.setblocking(False)
        if self._answers.peek(1):
            return True
        waiting = select.poll()
        waiting.register(self._channel, select.POLLIN)
        return bool(waiting.poll(seconds * 1000))

    def finish(self) -> None:
        try:
            self.send(None, time.monotonic() + _EXIT_SECONDS)
            self._process.wait(_EXIT_SECONDS)
        except (OSError, subprocess.TimeoutExpired):
            self.kill()
        else:
            self._release()

    def kill(self) -> None:
        kill_crawl(self._process.pid, self._scratch)
        self._process.wait()
        self._release()

    def _release(self) -> None:
        self._answers.close()
        self._channel.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _wait_until(self, deadline: float) -> None:
        if (seconds := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._channel.settimeout(seconds)

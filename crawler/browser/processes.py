"""The browser's processes: capping their memory, and ending them."""

import asyncio
from contextlib import suppress

import psutil

_WATCH_SECONDS = 0.1
_LOOKS_BETWEEN_LISTINGS = 10  # listing reads every process of the machine
_LEAST_MEGABYTES = 400  # below this no page could be shown


class MemoryCap:
    """Kills a browser that passes the cap. scrapy-playwright then launches a new one."""

    def __init__(self, megabytes: int) -> None:
        self._bytes = max(megabytes, _LEAST_MEGABYTES) * 1e6
        self.kills = 0

    async def watch(self) -> None:
        """For as long as a tab is open."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)  # by when the tab's page has its process
            processes = _browser_processes()
            for _ in range(_LOOKS_BETWEEN_LISTINGS):
                if sum(map(_own_bytes, processes)) > self._bytes:
                    self.kills += 1
                    return kill_browser()
                await asyncio.sleep(_WATCH_SECONDS)


def kill_browser() -> None:
    for process in _browser_processes():
        with suppress(psutil.Error):
            process.kill()


def _own_bytes(process: psutil.Process) -> int:
    """What it does not share with the others."""
    try:
        memory = process.memory_info()
    except psutil.Error:
        return 0
    return int(memory.rss - getattr(memory, "shared", 0))


def _browser_processes() -> list[psutil.Process]:
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "run-driver" in child.cmdline():
                found += child.children(recursive=True)
    return found

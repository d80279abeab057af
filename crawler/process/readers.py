"""Reading off the download loop, in processes that can be killed when a page hangs them."""

import asyncio
import subprocess
from collections.abc import Callable
from typing import Any, NamedTuple

from crawler.cores import cores
from crawler.process import wire
from crawler.reasons import Failure

# A further process is started only for a queue this old: start-up would cost a short one more.
_PATIENCE_SECONDS = 1.0
_MOST = 16


class _Stopped(Failure):
    pass


class _Reader(NamedTuple):
    process: "subprocess.Popen[bytes]"
    answers: asyncio.StreamReader
    calls: asyncio.StreamWriter


class Readers:
    """None is started until a page needs reading, so a pass of 304s starts none."""

    def __init__(self) -> None:
        self._idle: list[_Reader] = []
        self._turns = asyncio.Semaphore(1)
        self._unopened = min(max(cores(), 2), _MOST) - 1
        self._waiting = 0
        self._growth: asyncio.TimerHandle | None = None

    async def run(self, function: Callable[..., Any], arguments: object, seconds: float) -> Any:
        await self._wait_turn()
        try:
            value = await self._call(function, arguments, seconds)
        except _Stopped:  # perhaps killed, through no fault of this page
            self.close()
            value = await self._call(function, arguments, seconds)
        finally:
            self._turns.release()
        if isinstance(value, Failure):
            raise value
        return value

    def close(self) -> None:
        while self._idle:
            _kill(self._idle.pop())

    async def _wait_turn(self) -> None:
        if self._turns.locked() and self._unopened and not self._growth:
            self._growth = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._grow)
        self._waiting += 1
        try:
            await self._turns.acquire()
        finally:
            self._waiting -= 1
        if self._growth and not self._waiting:
            self._growth.cancel()
            self._growth = None

    def _grow(self) -> None:
        self._growth = None
        for _ in range(min(self._unopened, self._waiting)):
            self._unopened -= 1
            self._turns.release()

    def _living(self) -> _Reader | None:
        """One that was killed while it waited must not use up a try of the next page."""
        while self._idle:
            if (reader := self._idle.pop()).process.poll() is None:
                return reader
            _kill(reader)
        return None

    async def _call(self, function: Callable[..., Any], arguments: object, seconds: float) -> Any:
        reader = self._living() or await _start()
        try:
            async with asyncio.timeout(seconds):
                reader.calls.write(wire.pack((function, arguments)))
                value = await wire.receive(reader.answers)
        except TimeoutError as error:
            _kill(reader)
            raise Failure("over_limit", f"more than {seconds:g} seconds to read") from error
        except (EOFError, OSError) as error:
            _kill(reader)
            raise _Stopped("crawler_failed", "the reader stopped") from error
        self._idle.append(reader)
        return value


async def _start() -> _Reader:
    process, channel = wire.start("crawler.process.reader")
    return _Reader(process, *await asyncio.open_connection(sock=channel, limit=2**20))


def _kill(reader: _Reader) -> None:
    reader.calls.close()
    reader.process.kill()
    reader.process.wait()

"""Time: UTC inside, Riyadh on screen."""

import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

RIYADH = ZoneInfo("Asia/Riyadh")


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


class SetClock(Clock):
    """A clock that moves only when told to, for replaying time."""

    def __init__(self, time: datetime) -> None:
        self.time = time

    def now(self) -> datetime:
        return self.time

    def wait(self, seconds: float) -> None:
        self.time = datetime.fromtimestamp(self.time.timestamp() + seconds, UTC)


def on_screen(moment: datetime) -> str:
    return moment.astimezone(RIYADH).strftime("%Y-%m-%d %H:%M")

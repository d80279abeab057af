"""Numbers, dates and names for a printout, kept in their own order within Arabic text."""

from datetime import date, datetime
from typing import Any
from urllib.parse import unquote

from babel.dates import format_date

from documents.messages import Message
from monitor.i18n.dates import hijri_in_words
from monitor.i18n.typed_dates import day_of
from monitor.settings import Settings
from monitor.settings.sectors import ALL

NOTHING = "–"
LEFT_TO_RIGHT = "\u200e"


class Formatter:
    def __init__(self, settings: Settings, language: str) -> None:
        self.settings = settings
        self.language = language

    def __call__(self, text: str, /, **values: Any) -> str:
        """Takes what a `Message` does. Name the formatter `say`, or its texts are not found."""
        return Message(text, **values).say(self.language)

    def ltr(self, text: str) -> str:
        """Marks, as Word does not know the newer isolates."""
        return f"{LEFT_TO_RIGHT}{text}{LEFT_TO_RIGHT}" if self.language == "ar" else text

    def number(self, value: float | None, digits: int = 0) -> str:
        return NOTHING if value is None else f"{value:,.{digits}f}"

    def percent(self, share: float | None) -> str:
        return NOTHING if share is None else self.ltr(_percent(share))

    def interval(self, bounds: tuple[float, float] | None) -> str:
        return self.ltr(f"{100 * bounds[0]:.0f}–{100 * bounds[1]:.0f}%") if bounds else NOTHING

    def change(self, amount: float) -> str:
        return self.ltr(f"{amount:+.1f}".replace("-", "−")) if round(amount, 1) else "0"

    def day(self, moment: date) -> str:
        day = day_of(moment) if isinstance(moment, datetime) else moment
        return format_date(day, "d MMMM y", self.language)

    def both_calendars(self, moment: datetime) -> str:
        hijri = hijri_in_words(day_of(moment), self.language)
        return f"{self.day(moment)} ({hijri})" if hijri else self.day(moment)

    def address(self, url: str | None) -> str:
        return self.ltr(unquote(url)) if url else NOTHING

    def sector(self, key: str) -> str:
        if key == ALL:
            return Message("All sectors").say(self.language)
        return self.settings.sector_title(key, self.language)


def percentage(share: float, digits: int = 0) -> str:
    """Rounding never turns "some" into none or all."""
    said = f"{100 * share:.{digits}f}"
    if 0 < share < 1 and float(said) in (0, 100):
        return f">{100 - 10**-digits:g}%" if share > 0.5 else f"<{10**-digits:g}%"
    return f"{said}%"


def _percent(share: float) -> str:
    """A printout has room for a decimal, where a whole number would not do."""
    shown = percentage(share)
    return shown if shown[0].isdigit() else percentage(share, 1)

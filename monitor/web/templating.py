"""The templates, and the names and filters that all of them have."""

import re
import secrets
from collections.abc import Sequence
from datetime import date
from urllib.parse import quote, unquote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from classifier import catalogue
from classifier.remedies import REMEDIES
from classifier.vagueness import labels
from documents.arabic import arabic_letters
from documents.messages import translated
from monitor.i18n.formatter import percentage
from monitor.i18n.states import ORIGINS, STATES
from monitor.inspections import catalogue as inspection_words
from monitor.rendering.charts.inline import plot
from monitor.trends.adoption import why_unread
from monitor.trends.periods import GRACE_ENDED, LAW_IN_FORCE
from monitor.web import labels as page_labels
from monitor.web.marking import runs, words_not_in

_LEAST_ARABIC_SHARE = 0.15  # of a text's letters: a list of foreign firms may have little more
_ROW_OR_CELL = re.compile(r"<t([rdh])\b")


def number(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{value:,.{digits}f}"


def percent(share: float | None, digits: int = 0) -> str:
    if share is None:
        return "–"
    said = percentage(share, digits)
    return f"\u2066{said}\u2069"  # the marks keep the sign on one side, in either script


def readable_url(url: str) -> str:
    shown = unquote(url).removeprefix("https://").removeprefix("http://").removesuffix("/")
    return "".join(filter(str.isprintable, shown))


def direction(text: str) -> str:
    """A browser goes by the first letter, and an Arabic sentence may begin with "Google"."""
    is_arabic = arabic_letters(text) > _LEAST_ARABIC_SHARE * sum(map(str.isalpha, text))
    return "rtl" if is_arabic else "auto"


def quotes_apart(line: str) -> Markup:
    """So that an Arabic «quote» in an English line keeps its order, and its marks."""
    apart = Markup('<bdi dir="{}">{}</bdi>')
    parts = enumerate(re.split("(«[^«»]*»)", line))
    return Markup().join(
        apart.format(direction(part), part) if n % 2 else part for n, part in parts
    )


def labelled(rows: Markup, headers: Sequence[str]) -> Markup:
    """Each cell with its column's heading, which a phone shows above it."""
    left = iter(headers)

    def label(tag: re.Match[str]) -> str:
        nonlocal left
        left = iter(headers) if tag[1] == "r" else left
        return tag[0] if tag[1] == "r" else f'{tag[0]} data-label="{escape(next(left, ""))}"'

    return Markup(_ROW_OR_CELL.sub(label, rows))


def in_xml(text: str) -> str:
    """One control character in a crawled quote would make a whole feed unreadable."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


TEMPLATES = Environment(
    loader=PackageLoader("monitor.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "number": number,
    "percent": percent,
    "out_of_100": lambda value: percent(value and value / 100, 1),
    "readable_url": readable_url,
    "under": lambda name, path: path + quote(name, safe=""),
    "iso_day": date.fromisoformat,
    "item_title": lambda key, language: (catalogue.ITEMS | catalogue.REGRESSIONS)[key].title(
        language
    ),
    "runs": runs,
    "words_not_in": words_not_in,
    "direction": direction,
    "quotes_apart": quotes_apart,
    "labelled": labelled,
    "translated": translated,
}
TEMPLATES.globals |= {
    "catalogue": catalogue,
    "clause_labels": labels,
    "REMEDIES": REMEDIES,
    "STATES": STATES,
    "ORIGINS": ORIGINS,
    "labels": page_labels,
    "inspection_words": inspection_words,
    "plot": plot,
    "why_unread": why_unread,
    "new_token": secrets.token_urlsafe,
    "law_in_force": LAW_IN_FORCE,
    "grace_ended": GRACE_ENDED,
}

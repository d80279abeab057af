"""A printout as one HTML file that loads nothing and runs nothing."""

import re
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from documents.arabic import has_arabic
from monitor.rendering.charts import FONTS, Chart
from monitor.rendering.printouts import Printout, printable
from monitor.rendering.printouts.direction import MARKED, begins_right_to_left

_ITEM_NUMBER = re.compile(r"\b\d+(?:\(\w+\)){2}")  # a browser would break 4(1)(d) before (d)


def _worded(text: str) -> Markup:
    isolated = MARKED.sub(r'<bdi dir="ltr">\1</bdi>', str(escape(printable(text))))
    return Markup(_ITEM_NUMBER.sub(r'<span class="whole">\g<0></span>', isolated))


_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_PAGES.filters |= {
    "worded": _worded,
    "base64": lambda content: b64encode(content).decode(),
    # Arabic that begins with a Latin name still runs from the right.
    "direction": lambda text: "rtl" if has_arabic(text) else "ltr",
    "typed_direction": lambda text: "rtl" if begins_right_to_left(text) else "ltr",
}
_WEIGHTS = {400: "Regular", 600: "SemiBold"}


def as_html(printout: Printout, with_fonts: bool = True) -> bytes:
    def picture(chart: Chart) -> bytes:
        from monitor.rendering.charts.drawing import draw

        return draw(chart, printout.language)

    fonts = {
        weight: (FONTS / f"IBMPlexSansArabic-{name}.ttf").read_bytes()
        for weight, name in _WEIGHTS.items()
        if with_fonts
    }
    footer = Markup("".join(f"\\{ord(letter):06x}" for letter in printout.footer))  # a CSS string
    page = _PAGES.get_template("printout.html")
    return page.render(printout=printout, picture=picture, fonts=fonts, footer=footer).encode()

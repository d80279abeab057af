"""A printout as one HTML file that loads nothing and runs nothing."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from monitor.rendering.charts import FONTS, Chart
from monitor.rendering.printouts import Printout, printable

_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_WEIGHTS = {400: "Regular", 600: "SemiBold"}


def as_html(printout: Printout) -> bytes:
    def picture(chart: Chart) -> str:
        from monitor.rendering.charts.drawing import draw

        return b64encode(draw(chart, printout.language)).decode()

    fonts = {
        weight: b64encode((FONTS / f"IBMPlexSansArabic-{name}.ttf").read_bytes()).decode()
        for weight, name in _WEIGHTS.items()
    }
    footer = Markup("".join(f"\\{ord(letter):06x}" for letter in printout.footer))  # a CSS string
    page = _PAGES.get_template("printout.html")
    return page.render(printout=printout, picture=picture, fonts=fonts, footer=footer).encode()

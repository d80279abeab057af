"""A report as a file, for the command line and the dashboard alike."""

from typing import NamedTuple

from monitor.regulator.reports.figures import Figures, Request, report_figures
from monitor.regulator.reports.printout import report_printout
from monitor.rendering.printouts.formats import Format, typeset
from monitor.store import Store


class Report(NamedTuple):
    file_name: str
    content: bytes
    figures: Figures


def build_report(store: Store, request: Request, language: str, file_format: Format) -> Report:
    figures = report_figures(store, request)
    name = f"report-{figures['period']['label']}-{figures['sector']}-{language}.{file_format}"
    content = typeset(
        report_printout(store, figures, language), file_format, store.settings.crawl.browser_sandbox
    )
    return Report(name, content, figures)

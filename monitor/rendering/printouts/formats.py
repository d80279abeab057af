"""A printout in the format asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from crawler.browser.sandbox import Sandbox
from monitor.rendering.printouts import Printout

Format = Literal["pdf", "docx", "html"]
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html",
}


def typeset(printout: Printout, file_format: Format, sandbox: Sandbox = "auto") -> bytes:
    with typesetter(file_format, sandbox) as set_in_type:
        return set_in_type(printout)


@contextmanager
def typesetter(file_format: Format, sandbox: Sandbox) -> Iterator[Callable[[Printout], bytes]]:
    """For many printouts. PDFs share one browser."""
    from monitor.rendering.printouts.html import as_html
    from monitor.rendering.printouts.pdf import pdf_printer
    from monitor.rendering.printouts.word import as_docx

    if file_format == "pdf":
        with pdf_printer(sandbox) as as_pdf:
            yield as_pdf
    else:
        yield as_docx if file_format == "docx" else as_html

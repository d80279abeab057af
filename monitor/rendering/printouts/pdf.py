"""A printout as PDF. A browser sets Arabic better than any PDF library does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crawler.browser import find_browser
from documents.errors import InputError
from documents.messages import Message
from monitor.rendering.printouts import Printout
from monitor.rendering.printouts.html import as_html


@contextmanager
def pdf_printer() -> Iterator[Callable[[Printout], bytes]]:
    if not (executable := find_browser()):
        raise InputError(
            Message(
                "a PDF needs Chromium, and none was found. Install it (see `marsad "
                "doctor`), or choose DOCX, which needs nothing"
            )
        )
    from playwright.sync_api import Error, sync_playwright

    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=executable, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
            )
            page = browser.new_page(java_script_enabled=False, offline=True)

            def as_pdf(printout: Printout) -> bytes:
                page.set_content(as_html(printout).decode())
                return page.pdf(
                    prefer_css_page_size=True, print_background=True, tagged=True, outline=True
                )

            yield as_pdf
    except Error as error:
        cause = error.message.partition("\n")[0]
        raise InputError(
            Message(
                "{browser} could not make the PDF ({cause}); try DOCX",
                browser=executable,
                cause=cause,
            )
        ) from None

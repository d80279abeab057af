"""A printout as PDF. A browser sets Arabic better than any PDF library does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from crawler.browser import find_browser
from crawler.browser.sandbox import Sandbox, lacks_a_sandbox, starts_in_sandbox
from documents.errors import InputError
from documents.messages import Message
from monitor.rendering.printouts import Printout
from monitor.rendering.printouts.html import as_html

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType


@contextmanager
def pdf_printer(sandbox: Sandbox) -> Iterator[Callable[[Printout], bytes]]:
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
            browser = _launch(playwright.chromium, executable, sandbox)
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


def _launch(chromium: "BrowserType", executable: str, sandbox: Sandbox) -> "Browser":
    from playwright.sync_api import Error

    offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
    launch = partial(chromium.launch, executable_path=executable, args=offline)
    try:
        return launch(chromium_sandbox=starts_in_sandbox(sandbox))
    except Error as error:
        if not lacks_a_sandbox(error.message):
            raise
        if sandbox == "always":
            raise InputError(
                Message(
                    "the browser cannot make its sandbox here, which crawl.browser_sandbox "
                    "requires; try DOCX"
                )
            ) from None
    return launch(chromium_sandbox=False)

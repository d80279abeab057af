"""One page in the browser: wait until its text settles, open what is folded, and read it."""

import asyncio
import time
from contextlib import suppress
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as BrowserPage

from crawler.browser.cookies import keep_cookie, share_cookies
from crawler.browser.relay import Relay, is_download
from crawler.reasons import Failure
from crawler.session import Session
from crawler.web import Missing, Page, user_agent

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

_WORKING_SHARE = 0.8  # of a page's time. The rest is for handing over its text
_LAST_WORD_SECONDS = 0.15  # for a request or a move that the page has begun and we have not seen


def source_of(*names: str) -> str:
    scripts = (files(__package__).joinpath(f"scripts/{name}.js") for name in names)
    return "\n".join(script.read_text(encoding="utf-8") for script in scripts)


class Tab:
    relay_class = Relay
    source = source_of(
        "text", "waiting", "keeping", "scrolling", "controls", "pressing", "staying", "page"
    )

    def __init__(
        self,
        session: Session,
        page: Page,
        click: str,
        in_full: bool,
        seconds: float,
        options: "CrawlOptions",
    ) -> None:
        self._session = session
        self._click = click
        self._in_full = in_full
        self._options = options
        self._relay = self.relay_class(session, page, options)
        self._deadline = 0.0
        self.url = page.url
        self.seconds = seconds
        self.opened: asyncio.Future[BrowserPage] = asyncio.Future()
        self.outcome: asyncio.Future[Page | Failure] = asyncio.Future()

    @property
    def failure(self) -> Failure | None:
        return self._relay.failure

    def context_options(self) -> dict[str, Any]:
        return {
            "user_agent": user_agent(self._options.contact),
            "locale": "ar-SA",
            "timezone_id": "Asia/Riyadh",
            "service_workers": "block",
            "accept_downloads": False,
            "storage_state": {"cookies": [], "origins": self._session.local_storage},
        }

    async def open(self, page: BrowserPage, _: object) -> None:
        if self.opened.done():  # scrapy-playwright tries again, but this tab has had its turn
            return await page.context.close()
        self._deadline = time.monotonic() + self.seconds * _WORKING_SHARE
        self.opened.set_result(page)
        page.on("close", lambda _: self._stop_fetching())
        await page.route("**", self._relay.answer)
        await page.add_init_script(f"(() => {{{self.source}}})()")
        await share_cookies(self._session.cookies, page.context)
        return None

    async def read(self, page: BrowserPage) -> Page:
        await self._repeat(page, "settle", bool(self._click) or not self._in_full)
        panel = await self._press(page) if self._click else ""
        url, relay = page.url, self._relay
        if relay.failure:
            raise relay.failure
        if is_download(relay.document):
            return relay.document
        if self._in_full:
            relay.stays = True
            await self._repeat(page, "unfold")
        shown = await page.evaluate("limit => marsad.markup(limit)", self._options.max_bytes)
        if shown is None:
            raise Failure("over_limit", f"more than {self._options.max_bytes:,} bytes")
        return Page(
            f"{url.partition('#')[0]}#{panel}" if panel else url.removesuffix("#"),
            relay.document.status,
            shown["markup"].encode(errors="replace"),
            {"content-type": "text/html; charset=utf-8"},
            rendered=True,
            missing=dict(relay.missing),
            files=tuple(relay.files),
            onward=tuple(shown["onward"]),
        )

    async def close(self) -> None:
        self._stop_fetching()
        if self.opened.done():
            with suppress(PlaywrightError):  # it has gone already
                await self.opened.result().context.close()

    def _stop_fetching(self) -> None:
        for task in self._relay.pending:
            task.cancel()

    async def _press(self, page: BrowserPage) -> str:
        """Returns the id of the dialog that opened, if one did."""
        await _call(page, "press", self._click)
        await self._repeat(page, "settle", not self._in_full)
        state = await page.context.storage_state()
        self._session.local_storage = list(state["origins"])
        for cookie in state["cookies"]:
            keep_cookie(self._session.cookies, f"{cookie['name']}={cookie['value']}", page.url)
        return str(await _call(page, "openedDialog") or "")

    async def _repeat(self, page: BrowserPage, step: str, argument: object = None) -> None:
        """Takes steps in the page until, twice running, it has nothing to do or to wait for."""
        relay, was_idle = self._relay, False
        while not relay.failure:
            if (left := self._deadline - time.monotonic()) <= 0:
                relay.missing["time"] = Missing.SCRIPT
                return
            if relay.pending:
                await asyncio.wait(relay.pending, timeout=left)
            try:
                done = await _call(page, step, argument)
            except PlaywrightError:  # the page has broken our script, but may still be read
                relay.missing[step] = Missing.SCRIPT
                return
            if done in ("guess", "sure"):
                relay.reads_only = done == "guess"
            is_idle = done is False and not relay.pending
            if is_idle and was_idle:
                return
            if (was_idle := is_idle) or done is None:
                await asyncio.sleep(_LAST_WORD_SECONDS)


async def _call(page: BrowserPage, function: str, argument: object = None) -> Any:
    """A function of `page.js`. Gives None if the page was replaced meanwhile."""
    try:
        return await page.evaluate(f"value => window.marsad?.{function}(value)", argument)
    except PlaywrightError as error:
        if "navigat" not in error.message:
            raise
        return None

"""How the browser is started."""

import logging
from typing import TYPE_CHECKING, Any

from playwright.async_api import Error as PlaywrightError
from scrapy_playwright.provider import PlaywrightBrowserProvider

from crawler.browser.sandbox import lacks_a_sandbox, starts_in_sandbox

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

_HANDLER = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    "--js-flags=--max-old-space-size=512",
]
_NO_IMAGES = "--blink-settings=imagesEnabled=false"


class SandboxedIfPossible(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Many containers do not let Chromium make its sandbox."""

    async def launch_browser(self) -> Any:
        try:
            return await super().launch_browser()
        except PlaywrightError as error:
            if not lacks_a_sandbox(error.message):
                raise
        logging.error("The browser's sandbox is not available here, so it runs without one")
        self.config.launch_options["chromium_sandbox"] = False
        return await super().launch_browser()


def playwright_settings(
    executable: str, proxy_port: int, options: "CrawlOptions", with_images: bool = False
) -> dict[str, Any]:
    insists = options.browser_sandbox == "always"
    return {
        "DOWNLOAD_HANDLERS": {"http": _HANDLER, "https": _HANDLER},
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,  # the tabs' own requests are paced, not the tabs
        "PLAYWRIGHT_BROWSER_PROVIDER": PlaywrightBrowserProvider
        if insists
        else SandboxedIfPossible,
        "PLAYWRIGHT_PROCESS_REQUEST_HEADERS": None,
        "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": options.page_seconds * 1000,
        "PLAYWRIGHT_DOWNLOAD_TIMEOUT": 1000,
        "PLAYWRIGHT_LAUNCH_OPTIONS": {
            "executable_path": executable,
            "args": _FLAGS if with_images else [*_FLAGS, _NO_IMAGES],
            "chromium_sandbox": starts_in_sandbox(options.browser_sandbox),
            "proxy": {"server": f"http://127.0.0.1:{proxy_port}", "bypass": "<-loopback>"},
        },
    }

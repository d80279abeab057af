"""Scrapy's settings, from the `crawl` section of Marsad's."""

from typing import TYPE_CHECKING, Any

from crawler.middlewares.pacing import UNPACED_SLOT
from crawler.web import PRODUCT, user_agent

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

REACTOR = "twisted.internet.asyncioreactor.AsyncioSelectorReactor"
# Sites of one host visited at once: enough that a hung one does not hold up the others.
SITES_PER_HOST = 4

# Only what is named here runs. Scrapy's defaults include two listeners that run Python, and
# handlers for file:, ftp: and s3: addresses.
COMMON: dict[str, Any] = {
    "DOWNLOAD_HANDLERS_BASE": {},
    "DOWNLOADER_MIDDLEWARES_BASE": {},
    "SPIDER_MIDDLEWARES_BASE": {},
    "EXTENSIONS_BASE": {},
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_INSTALL_ROOT_HANDLER": False,
    "TWISTED_REACTOR": REACTOR,
    "RESPONSE_MAX_ACTIVE_SIZE": 0,  # `concurrent_sites` bounds what is held
    "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.ScrapyPriorityQueue",
}

DOWNLOAD_HANDLER = "crawler.handler.GuardedDownloadHandler"
DOWNLOADER_MIDDLEWARES = {
    "crawler.middlewares.robots.RobotsTxtMiddleware": 100,
    "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 350,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 500,
    "crawler.middlewares.retries.RetryMiddleware": 550,
    "crawler.middlewares.compression.CompressionMiddleware": 590,
    "crawler.middlewares.redirects.RedirectMiddleware": 600,
    "crawler.middlewares.cookies.CookiesMiddleware": 700,
    "crawler.middlewares.proxy.ProxyMiddleware": 750,
    "crawler.middlewares.budget.BudgetMiddleware": 780,
    "crawler.middlewares.pacing.PacingMiddleware": 800,
    "crawler.middlewares.crowding.CrowdingMiddleware": 820,
    "scrapy.downloadermiddlewares.stats.DownloaderStats": 850,
}


def for_policies(options: "CrawlOptions") -> dict[str, Any]:
    return COMMON | {
        "DOWNLOAD_HANDLERS": {"http": DOWNLOAD_HANDLER, "https": DOWNLOAD_HANDLER},
        "DOWNLOADER_MIDDLEWARES": DOWNLOADER_MIDDLEWARES,
        "DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS": True,  # so half a gzip stream is retried
        "USER_AGENT": user_agent(options.contact),
        "ROBOTSTXT_USER_AGENT": PRODUCT,
        "DEFAULT_REQUEST_HEADERS": {
            "Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8",
            "Accept-Language": "ar-SA,ar;q=0.9,en;q=0.3",
            "Accept-Encoding": "gzip",  # the one whose checksum shows that it came whole
        },
        "DOWNLOAD_TIMEOUT": options.page_seconds,
        "DOWNLOAD_MAXSIZE": options.max_bytes,
        "DOWNLOAD_DELAY": options.delay_seconds,
        "DOWNLOAD_DELAY_JITTER": 0,
        "DOWNLOAD_SLOTS": {UNPACED_SLOT: {"delay": 0, "concurrency": 100}},
        "CONCURRENT_REQUESTS": 0,  # each visit asks for one page at a time
        "CONCURRENT_PAGES": (options.concurrent_sites + 1) // 2,
        "CONCURRENT_REQUESTS_PER_DOMAIN": SITES_PER_HOST,
        "REDIRECT_MAX_TIMES": options.max_redirects,
        "RETRY_TIMES": 1,
        "RETRY_HTTP_CODES": [502, 504],
        "RETRY_EXCEPTIONS": [],
        "RETRY_REASONS": ["connection_failed", "cut_off"],
        "RETRY_AFTER_MAX": options.max_wait_seconds,
        "RETRY_GIVE_UP_LOG_LEVEL": "INFO",
    }

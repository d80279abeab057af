"""The crawl's process: it runs the batches that its parent sends, and dies with it."""

import asyncio
import gc
import logging
import os
import resource
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from scrapy import signals
from scrapy.crawler import AsyncCrawlerRunner
from scrapy.utils.misc import load_object
from scrapy.utils.reactor import install_reactor

from crawler import settings
from crawler.process import wire
from crawler.process.cleanup import kill_crawl
from crawler.process.readers import Readers

_SPIDERS = {
    "policies": "crawler.spiders.policies.PolicySpider",
    "inspections": "crawler.spiders.inspections.InspectionSpider",
}
_DNS_THREADS = 64
_OPEN_FILES = 10_000
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # hundreds of live visits make many, and little garbage


def main(parent: int, scratch: str) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ["TMPDIR"] = scratch
    threading.Thread(target=_die_with, args=(parent, scratch), daemon=True).start()
    _allow_many_sockets()
    logging.basicConfig(level=logging.ERROR)
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    loop.set_default_executor(ThreadPoolExecutor(_DNS_THREADS))
    try:
        loop.run_until_complete(_serve())
    except Exception as error:
        if not isinstance(error, EOFError | ConnectionError):
            traceback.print_exc()
        kill_crawl(os.getpid(), scratch)
    os._exit(0)  # without waiting for name lookups that hang


async def _serve() -> None:
    install_reactor(settings.REACTOR)  # over the event loop that is running
    batches, answers = await asyncio.open_connection(sock=wire.channel_to_parent())
    readers = Readers()

    def send(item: object) -> None:
        answers.write(wire.pack(item))

    async def wait_for_parent() -> None:
        with suppress(ConnectionError):  # it has died, and `_die_with` is about to end this too
            await answers.drain()

    while batch := await wire.receive(batches):
        spider, options, lanes, prepare = batch
        runner = AsyncCrawlerRunner(settings.for_policies(options))
        crawler = runner.create_crawler(load_object(_SPIDERS[spider]))
        crawler.signals.connect(send, signals.item_scraped)
        await runner.crawl(
            crawler,
            options=options,
            lanes=lanes,
            prepare=prepare,
            compute=readers.run,
            wait_for_parent=wait_for_parent,
        )
        send(dict(crawler.stats.get_stats()))
    readers.close()


def _die_with(parent: int, scratch: str) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    logging.disable()  # or Scrapy reports the death of the browser that is killed first
    kill_crawl(os.getpid(), scratch)


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])

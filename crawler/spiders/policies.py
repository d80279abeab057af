"""The spider that visits a batch of sites, and yields one answer for each."""

import asyncio
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from scrapy import Spider

from crawler.discovery.memory import Memory
from crawler.discovery.side_visit import SideVisit
from crawler.discovery.visit import Visit
from crawler.jobs import Answer, Job, Prepare, Result
from crawler.network.client import Client
from crawler.network.routes import Network
from crawler.reasons import Failure, because
from crawler.session import Session
from crawler.settings import SITES_PER_HOST
from crawler.spiders.live_web import Compute, LiveWeb
from crawler.spiders.renderer import Renderer
from crawler.urls import absolute, domain_of
from crawler.web import Page
from documents.snapshot import Part

if TYPE_CHECKING:
    from crawler.options import CrawlOptions


class PolicySpider(Spider):
    """What a visit asks for next depends on all that it has seen, so it awaits its requests."""

    name = "policies"
    options: "CrawlOptions"
    lanes: list[list[bytes]]  # numbered jobs, packed, of one host to a lane
    prepare: Prepare | None
    compute: Compute
    wait_for_parent: Callable[[], Awaitable[None]]

    async def start(self) -> AsyncIterator[Answer]:
        options, jobs, queues = self.options, sum(map(len, self.lanes)), _queues(self.lanes)
        self._network = Network(options.allow_networks, options.proxy, options.ca_files)
        self._renderer = Renderer(options)
        self._camera = Renderer(options, screenshots=True)
        answers: asyncio.Queue[Answer] = asyncio.Queue(options.concurrent_sites)
        visitors = [
            asyncio.create_task(self._visit_all(queues, answers))
            for _ in range(min(options.concurrent_sites, jobs))
        ]
        for _ in range(jobs):
            yield await answers.get()
            await self.wait_for_parent()  # a slow parent holds back new visits
        await asyncio.gather(*visitors)

    async def closed(self, reason: str) -> None:
        await self._renderer.close()
        await self._camera.close()

    async def _visit_all(
        self, queues: Iterator[Iterator[bytes]], answers: asyncio.Queue[Answer]
    ) -> None:
        for queue in queues:
            for number, job in map(pickle.loads, queue):
                try:
                    result = await self._prepared(job, await self._visit(job))
                except Exception as error:
                    self.logger.exception("Failed on %s", job.url)
                    reading = because("crawler_failed", type(error).__name__)
                    result = Result(job.site_id, reading, memory=job.memory)
                await answers.put(Answer(number, result))

    async def _visit(self, job: Job) -> Result:
        url = absolute(job.url, "")
        pinned = absolute(job.pinned_url, job.pinned_url) if job.pinned_url else None
        if not url or (job.pinned_url and not pinned):
            return Result(job.site_id, because("bad_address"), memory=job.memory)
        job = replace(job, url=url, pinned_url=pinned)
        session = self._session_for(job)
        web = LiveWeb(session, self._renderer, self.compute, self.options)
        with closing(session.client):
            if job.screenshot_of:
                return await self._screenshot(job, job.screenshot_of, session)
            visit = SideVisit if job.side else Visit
            return await visit(job, session.memory, web, self.options.rediscover_days).run()

    async def _screenshot(self, job: Job, part: Part, session: Session) -> Result:
        page = Page(part.url, body=part.body, headers=part.headers)
        try:
            picture = await self._camera.render(session, page, "", in_full=False)
        except Failure as failure:
            return Result(job.site_id, failure.reading)
        return Result(job.site_id, because("none_found"), screenshot=picture.body)

    def _session_for(self, job: Job) -> Session:
        return Session(
            self.crawler.engine.download_async,
            Client(self._network),
            domain_of(job.url),
            Memory.load(job.memory),
            job.now.timestamp(),
            self.options.max_requests,
            self.options.site_seconds,
            job.side is not None,
        )

    async def _prepared(self, job: Job, result: Result) -> Result:
        if self.prepare and job.is_new and result.reading.document:
            with suppress(Failure):  # the parent can still do the work itself
                seconds = self.options.site_seconds
                value = await self.compute(self.prepare, (result.reading,), seconds)
                return replace(result, prepared=value)
        return result


def _queues(lanes: list[list[bytes]]) -> Iterator[Iterator[bytes]]:
    for lane in lanes:
        yield from [iter(lane)] * min(len(lane), SITES_PER_HOST)

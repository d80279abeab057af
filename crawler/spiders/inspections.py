"""The spider that inspects a batch of sites, through the same downloader as the policies'."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from crawler.inspection.visit import Inspection, Watched
from crawler.jobs import Job, Result
from crawler.reasons import Failure, because
from crawler.session import Session
from crawler.sightings import Stored
from crawler.spiders.live_web import LiveWeb
from crawler.spiders.policies import PolicySpider
from crawler.urls import absolute, registered_name
from crawler.web import Page
from documents.snapshot import Reading, State


class InspectionSpider(PolicySpider):
    """A job's `pinned_url` is the address of the policy, where one is known."""

    name = "inspections"

    async def _visit(self, job: Job) -> Result:
        session = self._session_for(job)
        web = LiveWeb(session, self._camera, self.compute, self.options)
        watch = partial(self._watch, session) if web.has_browser else None
        inspection = Inspection(web, watch, job.url, job.pinned_url)
        home = session.memory.home if session.memory.site == absolute(job.url, "") else ""
        try:
            with closing(session.client):
                seen = await inspection.run(home or job.url, partial(_cookies_of, session))
        except Failure as failure:
            return Result(job.site_id, failure.reading)
        if home and registered_name(seen.pages[0].url) != registered_name(home):
            return Result(job.site_id, because("site_left"))  # a check decides whose it now is
        return Result(
            job.site_id, Reading(State.OK, ""), seen=seen, screenshot=inspection.screenshot
        )

    async def _watch(self, session: Session, page: Page, with_screenshot: bool) -> Watched:
        from crawler.browser.watching import WatchingTab

        watched = await self._camera.render(session, page, "", with_screenshot, WatchingTab)
        assert isinstance(watched, Watched)
        return watched


def _cookies_of(session: Session) -> Iterator[Stored]:
    return (Stored(cookie.name, cookie.domain) for cookie in session.cookies)

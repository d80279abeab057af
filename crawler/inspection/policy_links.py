"""Whether a page leads to the policy. A link is followed, as its label may not be the truth."""

from collections.abc import Iterable

from crawler.inspection.page import PageReading, read_page
from crawler.reasons import Failure
from crawler.sightings import PolicyLink
from crawler.urls import domain_of, identity
from crawler.web import Page, Web
from documents.reading import read_policy
from documents.snapshot import State

_BEST_FIRST: tuple[PolicyLink, ...] = ("policy", "unsure", "other_language", "none")
_BY_STATE: dict[State, PolicyLink] = {
    State.OK: "policy",
    State.NOT_ARABIC: "other_language",
    State.NO_POLICY: "none",
}
_MOST_LINKS = 3
_MOST_HUBS = 2


class PolicyLinks:
    def __init__(self, web: Web, home: str, policy_url: str | None) -> None:
        self._web = web
        self._policy_url = policy_url
        self._domains = {domain_of(url) for url in (home, policy_url) if url}
        self._followed: dict[str, PolicyLink] = {}

    async def of(self, page: PageReading) -> PolicyLink:
        if page.links_known_policy:
            return "policy"
        found: list[PolicyLink] = ["unsure" if None in page.to_policy else "none"]
        hubs = self._own(page.to_hubs)[:_MOST_HUBS] if self._policy_url else []
        for url in [*self._own(page.to_policy)[:_MOST_LINKS], *hubs]:
            if identity(url) not in self._followed:
                self._followed[identity(url)] = await self._follow(url, url in hubs)
            found.append(self._followed[identity(url)])
            if found[-1] == "policy":
                break
        return min(found, key=_BEST_FIRST.index)

    def _own(self, urls: Iterable[str | None]) -> list[str]:
        """A link to another company's policy, as under a captcha, is not one to the site's."""
        return [url for url in dict.fromkeys(urls) if url and domain_of(url) in self._domains]

    async def _follow(self, url: str, is_hub: bool) -> PolicyLink:
        try:
            page = await self._web.fetch(url)
            return await self._web.compute(_what_it_is, page, self._policy_url, is_hub)
        except Failure:
            return "unsure"


def _what_it_is(page: Page, policy_url: str | None, is_hub: bool) -> PolicyLink:
    if page.status >= 400:
        return "none" if page.status in (404, 410) else "unsure"
    if policy_url and identity(page.url) == identity(policy_url):
        return "policy"
    if is_hub:
        return "policy" if read_page(page, (), policy_url).links_known_policy else "none"
    return _BY_STATE.get(read_policy([page.as_part()]).state, "unsure")

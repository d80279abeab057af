"""Using the dashboard without a browser."""

import re
from urllib.parse import urlsplit

import lxml.html
from fastapi.testclient import TestClient
from httpx import URL

from monitor.web.app import create_app
from monitor.web.app_state import AppState
from monitor.web.view import CSRF

# For the sites of `watch_sites`, of which the fourth has a hostile name and policy.
PAGES = """
/ /worklist /sites?text=سجلك /sites/copies /sectors /sectors/ecommerce /changes /check /api
/trends /trends/compare /trends/drift /trends/analyses/change /trends/analyses/templates
/review /review/doubts /review/log
/sites/4?version=1 /sites/5 /sites/8 /sites/4/policy?version=1 /sites/8/policy /sites/4/history
/sites/8/history /sites/4/diff /sites/8/diff /sites/4/versions/1/findings/breach /sites/4/manage
/admin /admin/passes /admin/failures /admin/recipients /admin/outbox
""".split()  # noqa: SIM905
_NO_PAGE = re.compile(r"/api|.*(/file|/evidence|/letters|[?&](png|svg|lang|calendar)=)")


def _kind_of(link):
    return re.sub(r"\d+|(?<=/findings/)\w+|(?<=/cited/).+", "_", urlsplit(link).path)


class Dashboard(TestClient):
    def __init__(self, store, frozen=None, base_url="http://127.0.0.1"):
        self.server_state = AppState(store, frozen)
        super().__init__(create_app(self.server_state), base_url=base_url)

    def page(self, path, status=200, **query):
        response = self.get(URL(path).copy_merge_params(query).raw_path.decode())
        assert response.status_code == status, response.text
        return lxml.html.fromstring(response.text)

    def words(self, path, **query):
        return " ".join(
            self.page(path, **query).get_element_by_id("content").text_content().split()
        )

    def walk(self, waiting=("/",)):
        """One page of each kind that links lead to, with its link."""
        waiting, seen = list(waiting), set()
        while waiting:
            response = self.get(link := waiting.pop())
            assert response.status_code == 200, link
            if response.headers["content-type"].startswith("text/html"):
                yield link, (page := lxml.html.fromstring(response.text))
                for found in page.xpath("//a/@href[starts-with(., '/')]"):
                    if not _NO_PAGE.match(found) and _kind_of(found) not in seen:
                        seen.add(_kind_of(found))
                        waiting.append(found)

    def api(self, path, **query):
        response = self.get(f"/api{path}", params=query or None)
        assert response.status_code == 200, response.text
        return response.json()

    def submit(self, path, status=200, files=None, **fields):
        """Send a form, as from one of its pages, and follow the redirect."""
        if CSRF not in self.cookies:
            self.get("/login")
        response = self.post(path, data={"csrf": self.cookies[CSRF]} | fields, files=files)
        assert response.status_code == status, response.text
        return response

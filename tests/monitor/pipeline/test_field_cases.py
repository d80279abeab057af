"""Every field case, from a listed site to its versions and alerts, in the same few passes."""

import json
from pathlib import Path

import pytest
from sqlalchemy import select

from crawler.browser import find_browser
from crawler.crawl import kept_warm
from db import tables as t
from documents.arabic import without_marks
from monitor.history.texts import Texts
from monitor.pipeline.passes import run_pass
from tests.support.watching import WatchedSite
from tests.support.web import Reply, home_page, link

CASES = sorted(each.parent for each in Path(__file__).parents[2].glob("field_cases/*/case.json"))


def pages_of(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    pages = {f"/{file.relative_to(folder)}": file.read_bytes() for file in files}
    pages |= {path.removesuffix("index.html"): body for path, body in pages.items()}
    return {"/": home_page(link("/policy.pdf"))} | pages


def faults(store, site, expected):
    status = site.status
    with store.reading() as connection:
        texts = Texts(store, connection)
        stored = connection.scalars(select(t.versions.c.document).filter_by(site_id=site.id)).all()
        text = " ".join(word for each in stored for word in texts.document(each).text.split())
    found = {
        "state": status["state"],
        "policy_path": "/" + (status["policy_url"] or "///").split("/", 3)[3],
        "versions": len(site.versions),
        "regressions": len(status["regressions"]),
        "alert_emails": len(site.alerts),
    }
    if status["state"] == "unreadable" and not site.versions:  # allowed in place of the text
        expected = {"state": expected["state"]}
    for key, value in expected.items():
        if key == "phrases":
            yield from (phrase for phrase in value if phrase not in without_marks(text))
        elif found[key] not in (value if isinstance(value, list) else [value]):
            yield f"{key}: {found[key]}"


@pytest.mark.skipif(not find_browser(), reason="needs a Chromium")
@kept_warm()
def test_each_field_case_holds(store, web):
    store.settings.crawl.browser = "auto"
    stepped = [case for case in CASES if (case / "1").is_dir()]
    servers = {case: web.site(pages_of(case / "1" if case in stepped else case)) for case in CASES}
    sites = {case: WatchedSite(store, server.url) for case, server in servers.items()}
    run_pass(store)
    for case in stepped:
        servers[case].pages = pages_of(case / "2")
    waiting = next(server for case, server in servers.items() if "waiting-room" in case.name)
    waiting.pages |= {"*": waiting.pages["/"], "/robots.txt": Reply(status=404)}
    run_pass(store)
    for _ in range(2):
        run_pass(store, [t.sites.c.url == waiting.url])
    wrong = {
        case.name: list(
            faults(store, site, json.loads((case / "case.json").read_text())["expected"])
        )
        for case, site in sites.items()
    }
    assert len(CASES) == 16
    assert {name: found for name, found in wrong.items() if found} == {}
    assert [len(site.versions) for site in sites.values() if len(site.versions) > 1] == []

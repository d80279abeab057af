"""Inspecting sites on loopback. Each third party is a server at another loopback address."""

import io
import json

import pytest
from PIL import Image
from sqlalchemy import select

from crawler.browser import find_browser
from db import tables as t
from monitor.inspections.views import latest_inspection, screenshot_of
from monitor.operations.jobs import Console, recurring_jobs
from monitor.pipeline.inspecting import inspect_sites
from monitor.pipeline.passes import run_pass
from monitor.runtime.progress import silent
from monitor.sites.registry import Entry, Registry
from tests.support.commands import Marsad
from tests.support.policies import ENGLISH, policy_html
from tests.support.stores import LOOPBACK, open_store
from tests.support.web import Reply, home_page, link, redirect

_CONTACT = link("/contact", "اتصل بنا")
_FORM = '<form method=post action="/send"><label>رقم الهوية <input></label></form>'


def listing(folder, **categories):
    entities = [{"name": n, "category": n, "domains": d} for n, d in categories.items()]
    (folder / "entities.json").write_text(json.dumps(entities))
    return {"third_parties": str(folder / "entities.json")}


def add(store, site):
    with store.writing() as connection:
        Registry(store, connection).save(Entry(site.url))


@pytest.mark.skipif(not find_browser(), reason="needs Chromium")
def test_a_visit_records_what_a_site_does_and_does_nothing_itself(web, tmp_path):
    refused, beyond, waiting = (web.site(address=f"127.0.0.{n}") for n in (9, 10, 3))
    stats = web.site({"/r": redirect(beyond.url)}, address="127.0.0.2")
    script = f"new Image().src = '{refused.url}p?visitor=7'; navigator.sendBeacon('{stats.url}')"
    stats.pages["/a.js"] = Reply(script, headers={"Set-Cookie": "uid=secret"})
    banner = (
        f"<div>نستخدم ملفات تعريف الارتباط <button>رفض</button>"
        f"<button onclick=\"fetch('{waiting.url}')\">موافق</button></div>"
    )
    home = (
        f'{link()}{_CONTACT}{link("/jobs", "الوظائف")}{banner}<img src="{stats.url}r">'
        f'<script src="{stats.url}a.js"></script>'
        '<a href="https://apps.apple.com/sa/app/nada/id1">.</a>'
        "<script>localStorage.cart = 'secret';"
        "setTimeout(() => document.cookie = 'late=secret', 9000)</script>"
    )
    drawn = (
        f"<style>.trap {{ display: none }}</style><div id=a></div><script>a.innerHTML = `{_FORM}`;"
        "document.forms[0].insertAdjacentHTML('beforeend', '<input class=trap type=email>');"
        "document.forms[0].submit(); document.forms[0].requestSubmit()</script>"
    )
    site = web.site(
        {
            "/": home_page(home),
            "/robots.txt": "User-agent: *\nDisallow: /jobs",
            "/privacy": policy_html(),
            "/contact": home_page(drawn + link("/en/privacy") + link("#")),
            "/en/privacy": ENGLISH,
        }
    )
    crawl = LOOPBACK | {"allow_networks": ["127.0.0.0/29"]}
    parties = listing(tmp_path, analytics=["127.0.0.2"], ad=["127.0.0.9"])
    with open_store(tmp_path, crawl=crawl, inspections=parties) as store:
        add(store, site)
        inspect_sites(store)
        with store.reading() as connection:
            row = connection.execute(select(t.sites)).one()
            found = latest_inspection(store.settings, connection, row)
            picture = screenshot_of(connection, found["inspection"])
            stored = connection.scalar(select(t.inspections.c.seen))
    assert [(each["host"], each["category"]) for each in found["third_parties"]] == [
        ("127.0.0.10", "unknown"),
        ("127.0.0.2", "analytics"),
        ("127.0.0.9", "ad"),
    ]
    assert found["cookies"] == [
        {"name": "late", "host": "127.0.0.1"},
        {"name": "uid", "host": "127.0.0.2"},
    ]
    assert found["storage"] == [{"name": "cart", "host": "127.0.0.1"}]
    assert ("secret" in stored, "visitor" in stored) == (False, False)
    assert [(form["fields"], form["links_policy"]) for form in found["forms"]] == [
        (["national_id"], False)
    ]
    assert (found["banner"], len(found["apps"])) == ("offers_refusal", 1)
    assert len(found["observations"]) == 5
    assert Image.open(io.BytesIO(picture)).width == 1280
    assert refused.requests == beyond.requests == waiting.requests == []
    assert {request.method for request in site.requests + stats.requests} == {"GET"}
    assert "/jobs" not in site.paths


def test_the_command_confirms_a_new_observation_and_alerts_once(web, tmp_path, mail_server):
    pages = {"/": home_page(link() + _CONTACT), "/privacy": policy_html(), "/contact": home_page()}
    site, down = web.site(pages), web.site({"*": Reply(status=500)})
    alerts = {"smtp": mail_server.settings, "recipients": [{"email": "a@example.org"}]}
    marsad = Marsad(tmp_path, alerts=alerts)
    (tmp_path / "sites.csv").write_text(f"url\n{site.url}\n{down.url}\n")
    marsad.run("sites", "import", "sites.csv")
    first, failed = marsad.json("inspect")
    assert (first["observations"], first["failure"], bool(failed["failure"])) == ([], None, True)

    site.pages["/contact"] = home_page(link() + _FORM)
    site.requests.clear()
    (second,) = marsad.json("inspect", "--site", site.url)
    assert second["observations"] == ["undisclosed_data", "insecure_form"]
    assert (site.paths.count("/contact"), site.paths.count("/privacy")) == (2, 1)
    assert len(mail_server.messages) == 1


def test_the_scheduler_inspects_a_site_once_its_policy_is_read(web, store):
    add(store, web.site({"/": home_page(), "/privacy": policy_html()}))
    add(store, web.site({}))
    told = []
    console = Console(told.append, silent, lambda: None, lambda _: None)
    jobs = {job.name: job.work for job in recurring_jobs(store, console)}
    for name, lines in (("inspections", 0), ("passes", 0), ("inspections", 1), ("inspections", 1)):
        jobs[name]()
        assert told == ["Sites inspected: 1. Visits that failed: 1"] * lines


def test_the_arabic_edition_is_preferred_and_english_pages_fill_its_gaps(web, store):
    english = link("/contact", "Contact") + link("/join", "Sign up")
    arabic = link() + link("/ar/help", "المساعدة") + link("/ar/join", "إنشاء حساب")
    pages = {
        "/": home_page(english, '<link rel=alternate hreflang=ar href="/ar/">', "en"),
        "/ar/": home_page(arabic),
        "/privacy": policy_html(),
    }
    site = web.site(pages | dict.fromkeys(("/contact", "/join", "/ar/help"), home_page()))
    add(store, site)
    inspect_sites(store)
    with store.reading() as connection:
        found = latest_inspection(
            store.settings, connection, connection.execute(select(t.sites)).one()
        )
    assert [url.removeprefix(site.origin) for url in found["pages"]] == [
        "/",
        "/ar/",
        "/ar/help",
        "/join",
    ]


def test_a_cookie_notice_may_tell_of_the_trackers(web, tmp_path):
    def notice(extra):
        return policy_html(extra=extra).replace("سياسة الخصوصية", label)

    label, pixel = "سياسة ملفات تعريف الارتباط", '<img src="http://127.0.0.2/hit.gif">'
    pages = {"/": home_page(link() + link("/cookies", label) + pixel), "/privacy": policy_html()}
    site = web.site(pages | {"/cookies": notice("نستخدم أدوات التحليل لقياس الزيارات.")})
    with open_store(tmp_path, inspections=listing(tmp_path, analytics=["127.0.0.2"])) as store:
        add(store, site)
        for expected in ([], ["suspected"]):
            run_pass(store)
            if not expected:
                inspect_sites(store)
            with store.reading() as connection:
                assert connection.scalars(select(t.observations.c.status)).all() == expected
            site.pages["/cookies"] = notice("نستخدم ملفات الارتباط الضرورية فقط.")
            store.clock.wait(3600)

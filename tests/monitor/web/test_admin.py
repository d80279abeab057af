import csv
import io
import re

import lxml.html
import pytest

from crawler.crawl import kept_warm
from db.locks import exclusive
from documents.snapshot import Part
from monitor.alerts.outbox import send_alerts
from monitor.pipeline.passes import run_pass
from monitor.pipeline.schedule import run_what_is_due
from monitor.runtime.progress import silent
from monitor.sites.importing import import_sites
from tests.support.dashboard import PAGES, Dashboard
from tests.support.mail import body
from tests.support.observed import FULL, NO_BREACH
from tests.support.stores import open_store
from tests.support.watching import WatchedSite
from tests.support.web import home_page, link


def test_a_new_user_is_offered_the_starter_list(dashboard):
    (form,) = dashboard.page("/").xpath("//form[@action='/admin/starter']")
    dashboard.submit(form.action)
    assert dashboard.api("/sites")["paging"]["total"] > 300
    assert "None has been checked yet" in dashboard.words("/", lang="en")


def test_a_site_is_added_changed_pinned_and_archived(dashboard):
    path = dashboard.submit(
        "/admin/sites", url="Shop.example.sa", name="متجر", sector="news"
    ).url.path
    dashboard.submit("/admin/sites", url="www.shop.example.sa", name="آخر", sector="other")

    def site(*names):
        return tuple(map(dashboard.api(path)["site"].get, names))

    assert site("name", "sector") == ("متجر", "news")
    changed = {"url": "new.example.sa", "name": "متجر", "sector": "health"}
    dashboard.submit(f"{path}/edit", **changed, policy_url="/p", organisation="مجموعة")
    assert site("url", "pinned_url") == ("https://new.example.sa", "https://new.example.sa/p")
    assert dashboard.api("/sectors/health")["paging"]["total"] == 1
    dashboard.submit(f"{path}/edit", **changed, policy_url="", organisation="")
    assert site("pinned_url", "organisation") == (None, None)
    dashboard.submit(f"{path}/archive", archived="True")
    assert [len(dashboard.api("/sites", archived=a)["sites"]) for a in (False, True)] == [0, 1]
    dashboard.submit(f"{path}/check", 400)
    dashboard.submit(f"{path}/archive", archived="False")
    assert site("archived_at") == (None,)


def test_a_bad_edit_changes_nothing_and_is_explained_in_arabic(dashboard, site):
    fields = {"url": "moved.example.sa", "sector": "news", "policy_url": "javascript:alert(1)"}
    assert "ليس رابطًا صالحًا" in dashboard.submit(f"/sites/{site.id}/edit", 400, **fields).text
    assert (site.status["url"], site.status["sector"]) == (site.url, "ecommerce")


def test_an_import_keeps_good_rows_and_names_bad_ones(dashboard):
    rows = "الرابط;الاسم;القطاع\na.example.sa;أ;الصحة\nb.example.sa;ب;الفضاء\na.example.sa;أ;\n"
    page = dashboard.submit(
        "/admin/import", files={"file": ("list.csv", rows.encode("cp1256"))}
    ).text
    assert all(said in page for said in ("أُضيف: 1", "القطاع «الفضاء»", "المذكور في الصف 2"))
    refusal = dashboard.submit("/admin/import", 400, files={"file": ("x.csv", "a,b\n")}).text
    assert "لا مواقع في الملف" in refusal


def test_check_now_crawls_in_the_background_and_shows_the_trail(dashboard, store, web):
    site = WatchedSite(store, web.site({"/": home_page(), "/privacy": FULL}).url)
    with exclusive(store.engine, "pass"):  # as if a scheduled pass were running
        assert "يجري الفحص الآن" in dashboard.submit(f"/sites/{site.id}/check").text
    dashboard.server_state.checks.thread.join()
    history = dashboard.api(f"/sites/{site.id}/history")
    assert (history["site"]["state"], history["site"]["checking"]) == ("ok", False)
    assert history["trail"][-1]["url"].endswith("/privacy")
    assert (
        "/privacy"
        in dashboard.page(f"/sites/{site.id}/history").get_element_by_id("trail").text_content()
    )
    assert dashboard.api("/admin/passes")["passes"][0]["states"] == {"ok": 1}


@pytest.fixture
def mailing(tmp_path, mail_server):
    with open_store(tmp_path, alerts={"smtp": mail_server.settings}) as store:
        yield store


def test_recipients_hear_by_sector_at_once_or_weekly(mailing, mail_server):
    dashboard = Dashboard(mailing)
    for name, fields in {
        "Now": {"sectors": ["health"]},
        "now": {"sectors": ["finance", "news"], "language": "en"},
        "weekly": {"digest": "True"},
        "removed": {"digest": "True"},
        "health": {"sectors": ["health"]},
    }.items():
        dashboard.submit("/admin/recipients", email=f"{name}@example.org", **fields)
    dashboard.submit("/admin/recipients", 400, email="a@example.org\nBcc: b@example.org")
    WatchedSite(mailing, sector="finance").see(FULL, NO_BREACH, NO_BREACH)
    dashboard.submit("/admin/outbox")
    assert [mail["To"] for mail in mail_server.messages] == ["now@example.org"]
    dashboard.submit("/admin/recipients/remove", email="removed@example.org")
    mailing.clock.wait(7 * 86400)
    send_alerts(mailing)
    assert [mail["To"] for mail in mail_server.messages[1:]] == ["weekly@example.org"]
    assert "Breach notification" in dashboard.words("/admin/outbox/1")


def test_a_test_email_arrives_or_says_why_not(mailing, mail_server):
    dashboard = Dashboard(mailing)
    dashboard.submit("/admin/test-mail", email="me@example.org")
    assert [mail["To"] for mail in mail_server.messages] == ["me@example.org"]
    mail_server.refused.add("nobody@example.org")
    refused = dashboard.submit("/admin/test-mail", email="nobody@example.org").url.path
    for path in (refused, "/admin/outbox"):
        (notice,) = dashboard.page(path).find_class("notice")
        assert "bad" in notice.classes
        assert notice.text.startswith("رفض خادم البريد")
        assert notice.text.endswith(": 550 no such user\u2069")
    mail_server.stop()
    dashboard.submit(f"{refused}/send")
    assert dashboard.api("/admin/outbox")["waiting"] == 1
    dashboard.submit("/admin/outbox/cancel")
    assert dashboard.api(refused)["message"]["state"] == "cancelled"


def test_saving_a_recipient_keeps_what_was_not_changed(dashboard):
    person = {"email": "a@example.org", "sectors": ["health"], "language": "en", "digest": True}
    dashboard.submit("/admin/recipients", **person)
    again = dashboard.submit("/admin/recipients", email="A@example.org", language="ar", form="add")
    (form,) = dashboard.page(str(again.url)).xpath("//form[@action='/admin/recipients']")
    dashboard.submit(form.action, **dict(form.form_values()))
    dashboard.submit("/admin/recipients", email="a@example.org")
    assert dashboard.api("/admin/recipients")["recipients"] == [person | {"in_settings": False}]


def test_an_alert_links_to_the_site_when_there_is_a_public_address(tmp_path, mail_server):
    alerts = {"smtp": mail_server.settings, "recipients": ["a@example.org"]}
    with open_store(tmp_path, alerts=alerts, web={"public_url": "https://m.example.org/"}) as store:
        site = WatchedSite(store).see(FULL, NO_BREACH, NO_BREACH)
        send_alerts(store)
    for kind in ("plain", "html"):
        assert f"https://m.example.org/sites/{site.id}?lang=ar" in body(
            mail_server.messages[0], kind
        )


def test_an_import_is_previewed_and_a_stale_preview_is_shown_again(dashboard, site):
    def confirm(response):
        (plan,) = lxml.html.fromstring(response.text).xpath("//input[@name='plan']/@value")
        return dashboard.submit("/admin/import/confirm", plan=plan)

    file = {"file": ("list.csv", f"url,name\n{site.url},اسم جديد\n")}
    preview = dashboard.submit("/admin/import", files=file)
    assert ("اسم جديد" in preview.text, site.status["name"]) == (True, "متجر الندى")
    dashboard.submit(f"/sites/{site.id}/edit", url=site.url, name="بينهما", sector="news")
    again = confirm(preview)
    assert site.status["name"] == "بينهما"
    confirm(again)
    assert site.status["name"] == "اسم جديد"


@pytest.mark.parametrize("path", ["/sites?lang=ar&", "/worklist?lang=en&", "/api/sites?"])
def test_a_download_of_the_sites_imports_as_no_change(dashboard, store, path):
    details = {"name": "+Plus", "sector": "finance", "tags": {"المدينة": "-", "state": "Asir"}}
    WatchedSite(store, "https://a.example.sa", **details).see(FULL, NO_BREACH, NO_BREACH)
    WatchedSite(store, "https://b.example.sa", policy_url="/p").see(FULL, NO_BREACH, NO_BREACH)
    del store.settings.sectors["finance"]
    report = import_sites(store, Part("sites.csv", dashboard.get(f"{path}csv=sites").content))
    assert (report.unchanged, report.edits, report.errors) == (2, [], [])


def test_saving_a_site_keeps_a_sector_that_left_the_settings_and_removes_tags(dashboard, store):
    site = WatchedSite(store, sector="news", tags={"old": "1", "kept": "2"})
    del store.settings.sectors["news"]
    (form,) = dashboard.page(f"/sites/{site.id}/manage").xpath("//form[contains(@action, 'edit')]")
    dashboard.submit(form.action, **dict(form.form_values()), untag="old")
    assert (site.status["sector"], site.status["tags"]) == ("news", {"kept": "2"})


def test_a_policy_that_moved_is_linked_where_it_is(dashboard, store, web):
    server = web.site({"/": home_page(), "/privacy": FULL})
    site = WatchedSite(store, server.url)
    with kept_warm():
        run_pass(store)
        server.pages |= {"/": home_page(link("/new")), "/new": server.pages.pop("/privacy")}
        store.clock.wait(3600)
        run_pass(store)
    links = dashboard.page(f"/sites/{site.id}").xpath("//p[@class='about']/a/@href")
    assert links == [f"{server.url}new"]


def test_downloads_from_arabic_pages_are_in_arabic_and_named_for_what_they_hold(watched):
    offered = {
        address
        for path in PAGES
        for address in watched.page(path).xpath("//a[contains(@href, 'csv=')]/@href")
    }
    raw = set()
    for address in offered:
        header, *rows = csv.reader(io.StringIO(watched.get(address).content.decode("utf-8-sig")))
        raw |= {
            title for title in header if re.search(r"\b[a-z_]{2,}\b", title) and "وسم" not in title
        }
        raw |= {cell for row in rows for cell in row if re.fullmatch("[a-z_ |]+|True|False", cell)}
    assert (len(offered) > 20, raw) == (True, set())
    name = watched.get("/worklist?sector=finance&csv=sites").headers["content-disposition"]
    assert "marsad-worklist-sites-sector-finance-20" in name


def test_a_pin_saved_during_a_check_is_read_at_once(dashboard, store, web):
    def pin_meanwhile(_):
        dashboard.submit(f"/sites/{site.id}/edit", url=site.url, sector="other", policy_url="/new")
        return FULL

    server = web.site({"/": home_page(), "/privacy": pin_meanwhile, "/new": NO_BREACH})
    site = WatchedSite(store, server.url)
    with kept_warm():
        for _ in range(2):
            run_what_is_due(store, silent, print)
    assert (site.status["policy_url"], site.alerts) == (f"{server.url}new", [])

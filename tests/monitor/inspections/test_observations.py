"""From what visits saw to observations and alerts. The addresses are values: none is contacted."""

import csv
import io
from datetime import timedelta
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from crawler.jobs import Result
from crawler.reasons import because
from crawler.sightings import Form, SeenPage, Sighting
from db import tables as t
from documents.errors import InputError
from documents.snapshot import Reading, State
from monitor.alerts.outbox import send_alerts
from monitor.inspections.third_parties import third_parties
from monitor.inspections.views import site_observations
from monitor.pipeline.inspecting import due_for_inspection, follow_the_list, record_inspection
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.letter import draft_letter
from monitor.regulator.cases.opening import open_case
from monitor.regulator.evidence.pack import write_pack
from monitor.research.exports.dataset import export
from monitor.sites.registry import set_archived
from tests.support.dashboard import Dashboard
from tests.support.policies import ENGLISH, policy_html
from tests.support.stores import open_store
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

SILENT, TELLING = policy_html(), policy_html(extra="نستخدم تقنيات التتبع لعرض الإعلانات.")
CRITEO, META = "https://static.criteo.net/ld.js", "https://connect.facebook.net/ar/fbevents.js"
STATS, FONT = "https://www.google-analytics.com/g", "https://fonts.googleapis.com/css"
ADS = {"undisclosed_tracking", "tracking_before_consent"}


class InspectedSite(WatchedSite):
    def visit(self, *requests, asks=None, link="policy", tls=True, failed=False, rendered=True):
        self.store.clock.time += timedelta(days=1)
        forms = (Form(self.url, {asks: "<b>حقل</b>"}, tls),) if asks else ()
        join = f"{self.url}/join"
        pages = [SeenPage(self.url, True, (), "policy" if link == "policy" else "none", requests)]
        pages += [] if failed else [SeenPage(join, True, forms, link, (), join)]
        seen = Sighting(tuple(pages), self.url + self.path, (join,) * failed, rendered=rendered)
        result = Result(self.id, Reading(State.OK, ""), seen=seen, screenshot=b"JPEG")
        record_inspection(self.store, self.url, result)
        return self

    def keys(self, status="open"):
        with self.store.reading() as connection:
            found = site_observations(connection, self.id, "en")
        return {each["key"] for each in found if each["status"] == status}

    @property
    def news(self):
        query = select(t.events.c.details).filter_by(site_id=self.id, kind="observation")
        with self.store.reading() as connection:
            return [set(told["observations"]) for told in connection.scalars(query)]


def test_each_observation_and_what_raises_none(any_store):
    nothing = policy_html(collection=("بياناتك", "لا نجمع أي بيانات شخصية عن زوار الموقع."))
    cases = [
        (SILENT, [FONT, "https://unlisted.example/a.js"], {"asks": "phone"}, set()),
        (SILENT, [STATS], {}, {"undisclosed_tracking"}),
        (SILENT, [META], {}, ADS),
        (TELLING, [CRITEO, STATS], {}, {"tracking_before_consent"}),
        (SILENT, [], {"asks": "national_id"}, {"undisclosed_data"}),
        (nothing, [], {"asks": "phone"}, {"undisclosed_data"}),
        (SILENT, [], {"asks": "email", "tls": False}, {"insecure_form"}),
        (SILENT, [], {"asks": "email", "link": "other_language"}, {"policy_not_linked"}),
        (NO_POLICY, [STATS], {"asks": "email", "link": "none"}, {"collects_without_policy"}),
        (DOWN, [STATS], {"asks": "health", "link": "none"}, set()),
        (ENGLISH, [STATS], {"asks": "health", "link": "none"}, set()),
    ]
    for number, (policy, requests, form, keys) in enumerate(cases):
        site = InspectedSite(any_store, f"https://shop{number}.sa").see(policy)
        assert site.visit(*requests, **form).keys() == keys, number
        assert site.visit(*requests, **form).news == []


def test_the_organisations_own_hosts_raise_nothing(store):
    InspectedSite(store, "https://www.criteo.net", organisation="One")
    assert InspectedSite(store, organisation="One").see(SILENT).visit(CRITEO).keys() == set()


def test_a_new_observation_alerts_once_and_rotating_advertisers_do_not(store):
    site = InspectedSite(store).see(SILENT).visit().visit(CRITEO).visit().visit(CRITEO)
    assert (site.keys(), site.keys("suspected"), site.news) == (set(), ADS, [])
    assert due_for_inspection(store) == [site.id]
    assert (site.visit(META).keys(), site.news) == (ADS, [ADS])
    assert site.visit(CRITEO).visit().visit().visit(META).visit(META).news == [ADS]
    assert site.visit().visit().visit().visit(META).visit(META).news == [ADS, ADS]


def test_observations_follow_the_policy_without_a_visit(store):
    site = InspectedSite(store).see(SILENT).visit(STATS)
    assert site.see(DOWN).keys() == {"undisclosed_tracking"}
    assert (site.see(TELLING).keys(), site.keys("ended")) == (set(), {"undisclosed_tracking"})
    assert (site.see(SILENT, SILENT).keys("suspected"), site.news) == ({"undisclosed_tracking"}, [])
    assert site.visit(STATS).news == [{"undisclosed_tracking"}]


def test_our_own_changes_and_failures_are_no_news(store, tmp_path):
    site = InspectedSite(store).see(SILENT).visit(failed=True).visit(asks="health")
    record_inspection(store, site.url, Result(site.id, because("timeout")))
    assert site.visit(failed=True).keys() == {"undisclosed_data"}
    assert site.visit(rendered=False).visit(STATS).visit(STATS).news == []

    unlisted = "https://cdn.tracker.example/a.js"
    site.visit(unlisted).visit(unlisted)
    store.settings.inspections.third_parties = file = tmp_path / "entities.json"
    file.write_text('[{"name": "T", "category": "ad", "domains": ["*.tracker.example"]}]', "utf-16")
    follow_the_list(store)
    assert site.keys() == ADS

    store.settings.inspections.third_parties = tmp_path / "missing.json"
    assert len(site.see(TELLING).versions) == 2
    with pytest.raises(InputError, match=r"inspections\.third_parties.*No such file"):
        follow_the_list(store)


def test_inspections_come_due_monthly_after_policies_are_read(store):
    first, second = InspectedSite(store).see(SILENT), InspectedSite(store, "https://b.example.sa")
    assert due_for_inspection(store) == []
    second.see(DOWN)
    assert due_for_inspection(store) == [first.id, second.id]
    first.visit()
    record_inspection(store, second.url, Result(second.id, because("timeout")))
    for days, due in ((2, []), (2, [second.id]), (27, [first.id, second.id])):
        store.clock.time += timedelta(days=days)
        assert due_for_inspection(store) == due


def test_a_failed_inspection_is_repeated_as_soon_as_the_site_answers_again(store):
    site = InspectedSite(store).see(DOWN)
    record_inspection(store, site.url, Result(site.id, because("proxy_failed")))
    assert due_for_inspection(store) == []
    site.see(SILENT, after=timedelta(hours=1))
    assert due_for_inspection(store) == [site.id]
    record_inspection(store, site.url, Result(site.id, because("timeout")))
    assert due_for_inspection(store) == []


@pytest.mark.parametrize(
    ("url", "category"),
    [
        ("https://connect.facebook.net/ar_AR/sdk.js", "social"),
        ("https://www.facebook.com/tr", "ad"),
        ("https://www.googletagmanager.com/gtm.js?id=GTM-1", "tag-manager"),
        ("https://www.googletagmanager.com/gtag/js?id=G-1", "analytics"),
        ("https://www.googletagmanager.com/gtag/js?id=AW-1", "ad"),
        ("https://forms.microsoft.com/r/1", "utility"),
        ("https://hotjar.com/", "analytics"),
        ("https://nothotjar.com/", "unknown"),
    ],
)
def test_a_pixel_is_told_from_a_widget(store, url, category):
    assert third_parties(store.settings).whose(url).category == category


def test_observations_are_mailed_reviewed_trended_exported_and_put_in_packs_and_letters(tmp_path):
    people = [{"email": "a@example.org", "language": "en"}, {"email": "b@example.org"}]
    with open_store(tmp_path, alerts={"recipients": people}) as store:
        InspectedSite(store, "https://bank.example.sa", sector="finance").see(SILENT).visit()
        site = InspectedSite(store, sector="health").see(SILENT).visit()
        site.visit(CRITEO, asks="health").visit(CRITEO, asks="health")
        send_alerts(store)
        with store.reading() as connection:
            english, arabic = connection.execute(select(t.outbox).order_by("recipient"))
        assert "Criteo (static.criteo.net)" in english.text
        assert ("بيانات صحية" in arabic.html, "<b>" in arabic.html) == (True, False)

        dashboard, page = Dashboard(store), f"/sites/{site.id}/inspection"
        assert "«<b>حقل</b>»" in dashboard.words(page)
        assert dashboard.get(dashboard.page(page).xpath("//main//img/@src")[0]).content == b"JPEG"
        assert dashboard.api("/inspections", sector="finance")["observations"] == []
        assert "Criteo" in dashboard.words("/inspections", key="undisclosed_tracking")
        assert "static.criteo.net" in dashboard.get("/inspections?csv=observations").text

        decision = {"path": f"{page}/tracking_before_consent", "subjects": "Criteo"}
        dashboard.submit(**decision, verdict="no")
        assert site.keys("dismissed") == {"tracking_before_consent"}
        dashboard.submit(**decision, verdict="withdraw")
        assert site.keys("dismissed") == set()
        dashboard.submit(**decision, verdict="no")
        shares = {
            (row["sector"], row["key"]): row["share"]
            for row in dashboard.api("/inspections/trends", by="year")["shares"]
        }
        assert [shares[s, "undisclosed_data"] for s in ("health", "finance", "all")] == [1, 0, 0.5]
        assert shares["all", "tracking_before_consent"] == 0
        assert "50%" in dashboard.words("/inspections/trends", lang="en")

        deadline = Details(deadline=store.clock.now().date() + timedelta(days=30))
        letter = str(draft_letter(store, open_case(store, site.url, deadline, "a"), "en").blocks)
        assert ("Health data" in letter, "Advertisers load" in letter) == (True, False)
        write_pack(store, site.id, tmp_path / "pack.zip", "en")
        with ZipFile(tmp_path / "pack.zip") as pack:
            assert "Health data" in pack.read("summary.html").decode()
            assert sum(name.startswith("inspections/") for name in pack.namelist()) == 5
            rows = list(csv.DictReader(io.StringIO(pack.read("observations.csv").decode())))
        assert sorted(row["status"] for row in rows) == ["dismissed", "open", "open"]
        counts = export(store, tmp_path / "export", "csv", ["inspections", "observations"])
        assert (counts["inspections"], counts["observations"]) == (4, 3)

        assert site.visit(CRITEO, META).keys() == ADS


def test_counts_and_shares_hold_only_the_sites_where_it_was_looked_for(any_store):
    pages = {"silent": SILENT, "english": ENGLISH, "none": NO_POLICY, "down": DOWN, "old": SILENT}
    sites = {
        name: InspectedSite(any_store, f"https://{name}.example.sa", sector="health").see(page)
        for name, page in pages.items()
    }
    for site in sites.values():
        site.visit(CRITEO)
    InspectedSite(any_store, sector="news").see(ENGLISH).visit()
    failed = InspectedSite(any_store, "https://failed.example.sa", sector="health").see(SILENT)
    record_inspection(any_store, failed.url, Result(failed.id, DOWN))
    with any_store.writing() as connection:
        set_archived(connection, sites["old"].id, any_store.clock.now())
    dashboard = Dashboard(any_store)
    counted = [dashboard.api("/inspections", sector=s)["inspected"] for s in ("all", "health")]
    assert counted == [5, 4]
    assert dashboard.api(f"/sites/{failed.id}/inspection")["banner"] is None
    shares = {
        (row["sector"], row["key"]): (row["inspected"], row["looked_for"], row["share"])
        for row in dashboard.api("/inspections/trends", by="year")["shares"]
    }
    assert shares["health", "undisclosed_tracking"] == (4, 1, 1)
    assert shares["health", "collects_without_policy"] == (4, 3, 0)
    assert shares["all", "tracking_before_consent"] == (5, 5, 0.8)
    assert shares["news", "undisclosed_tracking"] == (1, 0, None)
    assert "–of 0" in dashboard.words("/inspections/trends", lang="en")

"""A regression in a site's further document, from the worklist to the end of its case."""

import zipfile
from copy import copy
from datetime import date, timedelta

import pytest
from sqlalchemy import select, update

from crawler.jobs import Result, Sibling
from crawler.sightings import Form, SeenPage, Sighting
from db import tables as t
from documents.errors import InputError
from documents.snapshot import Reading, State
from monitor.operations.backup import back_up
from monitor.pipeline.case_rechecks import awaits_recheck, settle_cases
from monitor.pipeline.editions import reassess
from monitor.pipeline.inspecting import record_inspection
from monitor.pipeline.main_document import choose_main, take_choice_back
from monitor.pipeline.reviewing import Decision, review_regression
from monitor.pipeline.siblings import add_side
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.bundle import write_bundle
from monitor.regulator.cases.letter import draft_letter
from monitor.regulator.cases.opening import open_case
from monitor.regulator.cases.sweeps import Aim, open_sweep
from monitor.regulator.cases.views import case_view
from monitor.regulator.evidence.pack import write_pack
from monitor.regulator.reports.figures import Request, report_figures
from monitor.regulator.reports.printout import report_printout
from monitor.rendering.printouts.formats import typeset
from monitor.trends.periods import end_of_day
from tests.support.dashboard import Dashboard
from tests.support.outcomes import docx_text
from tests.support.policies import SECTIONS, policy_html
from tests.support.watching import NO_POLICY, WatchedSite

WHOLE, CUT = policy_html(), policy_html("breach")
DETAILS = Details(deadline=date(2024, 3, 1))


def with_a_worse_app_policy(store):
    site = WatchedSite(store, name="Nada").see(WHOLE)
    app = copy(site)
    with store.writing() as connection:
        app.id, app.path = add_side(connection, site.id, Sibling(f"{site.url}/app", "app")), "/app"
    assert app.see(WHOLE, CUT, CUT).alerts
    return site, app


def gaps(store):
    settle_cases(store)
    case = case_view(store, 1)
    return case["status"], [(gap["side_document"], gap["now"]) for gap in case["gaps"]]


def test_it_is_in_the_worklist_the_sweep_the_letter_and_the_report(any_store, tmp_path):
    store, dashboard = any_store, Dashboard(any_store)
    assert dashboard.api("/worklist")["sites"] == []
    site, app = with_a_worse_app_policy(store)
    (row,) = dashboard.api("/worklist", regression="breach")["sites"]
    (side,) = row["side_regressions"]
    assert (row["id"], row["regressions"], side["id"]) == (site.id, [], app.id)
    assert row["since"] == app.changes("breach")[0].at.isoformat()
    assert dashboard.api("/worklist", regression="rights")["sites"] == []
    assert dashboard.api("/overview")["sites_with_regressions"] == 1
    assert "marsad_sites_with_open_regressions 1.0" in dashboard.get("/metrics").text
    for page in ("/worklist", f"/sites/{site.id}"):
        assert "App policy: " in dashboard.words(page, lang="en")
    offered = dashboard.api("/cases/new", subject=site.url)["gaps"]
    assert [gap["usual"] for gap in offered if gap["key"] == "breach"] == [True]

    preview = dashboard.api("/cases/sweeps/new", of="/worklist?regression=breach")
    assert (preview["matched"], preview["cases"], preview["sites_without_gaps"]) == (1, 1, 0)
    open_sweep(store, Aim([site.id]), "", DETAILS, "author")
    own = {gap["key"] for gap in case_view(store, 1)["gaps"] if gap["site_id"] == app.id}
    assert own == set(side["keys"])  # and none of the disclosures that it never had
    assert dashboard.api("/worklist")["sites"][0]["cases"] == [{"id": 1, "status": "open"}]
    letter = docx_text(typeset(draft_letter(store, 1, "en"), "docx"))
    assert all(part in letter for part in ("Nada: App policy", "/app", SECTIONS["breach"][1]))
    write_bundle(store, 1, tmp_path / "letters.zip", "en")
    with zipfile.ZipFile(tmp_path / "letters.zip") as letters:
        (name,) = (name for name in letters.namelist() if name.endswith(".zip"))
        diff = zipfile.ZipFile(letters.open(name)).read(f"documents/app-{app.id}/diffs/1-2.diff")
    assert f"-{SECTIONS['breach'][1]}" in diff.decode()

    figures = report_figures(store, Request(names=True))
    assert figures["regressions_in_other_documents"] == len(side["keys"])
    assert (figures["sites_with_open_regressions"], figures["overall"]["sites"]) == (1, 1)
    assert "Nada: App policy" in docx_text(typeset(report_printout(store, figures, "en"), "docx"))


def test_its_case_is_judged_once_the_pass_has_read_it(any_store):
    store, (site, app) = any_store, with_a_worse_app_policy(any_store)
    open_case(store, site.url, DETAILS, "author", ["breach"])

    def due():
        with store.reading() as connection:
            return connection.scalars(select(t.sites.c.id).where(awaits_recheck(now))).all()

    now = store.clock.time = end_of_day(DETAILS.deadline) + timedelta(seconds=1)
    assert due() == [site.id]
    site.see(WHOLE)
    assert (due(), gaps(store)) == ([], ("open", [("App policy", "remains")]))
    with store.writing() as connection:
        connection.execute(update(t.passes), {"finished_at": now})
    assert gaps(store) == ("overdue", [("App policy", "remains")])
    app.see(WHOLE)
    assert gaps(store) == ("fixed", [("App policy", "fixed")])


def test_its_case_goes_with_it_when_it_becomes_the_main_one(any_store):
    site, app = with_a_worse_app_policy(any_store)
    open_case(any_store, site.url, DETAILS, "author", ["breach"])
    choose_main(any_store, site.id, app.id)
    assert gaps(any_store) == ("open", [(None, "remains")])
    take_choice_back(any_store, site.id)
    assert gaps(any_store) == ("open", [("App policy", "remains")])


def test_one_that_is_gone_or_dismissed_is_not_raised(store, tmp_path):
    (site, app), dashboard = with_a_worse_app_policy(store), Dashboard(store)
    open_case(store, site.url, DETAILS, "author", ["breach"])
    app.see(NO_POLICY)
    assert dashboard.api("/worklist", regression="any")["sites"] == []
    assert gaps(store) == ("open", [("App policy", "unread")])
    figures = report_figures(store, Request(names=True))
    assert {(row["count"], row["open"]) for row in figures["regressions"]} == {(1, 0)}
    assert figures["sites_with_open_regressions"] == 0
    printed = docx_text(typeset(report_printout(store, figures, "en"), "docx"))
    assert "No longer published" in printed
    app.see(CUT)
    review_regression(store, app.id, "breach", app.changes("breach")[0].at, Decision("r", False))
    assert gaps(store) == ("open", [("App policy", "withdrawn")])
    with pytest.raises(InputError, match="nothing to write about"):
        draft_letter(store, 1, "en")
    write_pack(store, site.id, tmp_path / "pack.zip", "en")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        assert not any(name.startswith("documents/") for name in pack.namelist())


def test_its_letter_also_tells_what_was_seen_on_the_site(store):
    site, app = with_a_worse_app_policy(store)
    form = Form("http://shop.example.sa/send", {"phone": "الجوال"}, over_tls=False)
    seen = Sighting((SeenPage(site.url, True, (form,), "policy", ()),))
    record_inspection(store, site.url, Result(site.id, Reading(State.OK, ""), seen=seen))
    open_case(store, site.url, DETAILS, "author", ["breach"])
    assert str(draft_letter(store, 1, "en").blocks).count("Seen on the site") == 1
    assert Dashboard(store).api(f"/sites/{app.id}/inspection")["observations"] == ["insecure_form"]


def test_it_is_not_counted_as_a_site(store):
    with_a_worse_app_policy(store)
    assert (back_up(store).rows["sites"], reassess(store).sites) == (1, 1)

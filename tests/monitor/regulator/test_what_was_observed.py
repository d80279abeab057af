"""No figure or sentence gives a site what Marsad did, or tells of what nobody saw."""

import json
from dataclasses import replace
from datetime import date, timedelta
from zipfile import ZipFile

import numpy as np
import pytest

from classifier.findings import Finding
from monitor.history.spans import Lens
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.letter import doubts_in, draft_letter
from monitor.regulator.cases.opening import open_case
from monitor.regulator.cases.views import case_view
from monitor.regulator.evidence.pack import write_pack
from monitor.regulator.reports.figures import Request, report_figures
from monitor.regulator.reports.printout import report_printout
from monitor.research.analyses.interruption import panel_of
from monitor.research.exports.dataset import export
from tests.support.dashboard import Dashboard
from tests.support.outcomes import day
from tests.support.policies import SECTIONS, policy_html
from tests.support.scripted import ScriptedModel
from tests.support.stores import open_store
from tests.support.watching import WatchedSite

WHOLE, CUT = policy_html(), policy_html("breach")
NOW = timedelta()
DETAILS = Details(deadline=date(2024, 6, 1))


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """In April, one site cuts its policy, one keeps it, and one is pinned to another page."""
    with open_store(tmp_path_factory.mktemp("seen")) as store:
        names = ("cut", "same", "pinned", "copied", "once", "new", "unchecked")
        sites = {name: WatchedSite(store, f"https://{name}.example.sa") for name in names}
        store.clock.time = day("2024-03-10")
        for name in ("cut", "same", "pinned"):
            sites[name].see(WHOLE, after=NOW)
        for name in ("copied", "once"):
            sites[name].backfill(WHOLE, day("2024-03-01"))
        store.clock.time = day("2024-04-10")
        sites["pinned"].pin("/other")
        for name in ("cut", "pinned", "copied"):
            sites[name].see(CUT, CUT, after=timedelta(hours=1))
        for name in ("same", "new"):
            sites[name].see(WHOLE, after=timedelta(hours=1))
        dashboard = Dashboard(store)
        dashboard.store, dashboard.sites = store, sites
        yield dashboard


def test_drift_is_of_the_sites_that_could_have_shown_a_change(seen):
    march, april = seen.api("/trends/drift", by="month")["periods"]
    assert (march["assessed"], march["compared"], march["changed"]) == (5, 1, 0)
    # The pinned site counts, as it was read twice since, but not as changed.
    assert [april[key] for key in ("assessed", "compared", "edits", "changed")] == [6, 4, 2, 0.5]


def test_a_new_pin_is_no_change_on_the_same_sites(seen):
    found = seen.api("/trends/analyses/change", key="breach", **{"from": "2024-03-31"})
    assert [(row["sites"], row["down"]) for row in found["rows"]] == [(4, 2)]
    assert "Sites left out, as Marsad began to read another page: 1." in found["notes"]
    same = report_figures(seen.store, Request("2024-Q2"))["same_sites"]
    assert (same["sites"], same["findings"]["breach"]["down"]) == (4, 2)
    state = seen.server_state
    study = state.studies.of(state.site_cache.now(), Lens(), "none")
    panel = panel_of(study, "breach", day("2024-04-01"), 2, np.ones(len(seen.sites), bool))
    assert {study.seen.sites[n].name.split(".")[0] for n in panel.site} == {"cut", "same", "copied"}


def test_a_pack_does_not_say_that_a_pinned_site_changed(seen, tmp_path):
    for name, has_changed in (("pinned", False), ("cut", True)):
        write_pack(seen.store, seen.sites[name].id, tmp_path / name, "en")
        with ZipFile(tmp_path / name) as pack:
            said = pack.read("summary.html").decode()
        assert ("It changed between" in said) is has_changed
        assert ("no change by the site" in said) is not has_changed


def test_a_report_tells_who_was_never_checked_and_keeps_to_its_origin(seen):
    def regressed(origin):
        figures = report_figures(seen.store, Request("2024-Q2", names=True, origin=origin))
        return {each["name"].split(".")[0] for each in figures["named_regressions"]}

    assert list(map(regressed, ("all", "live", "imported"))) == [{"cut", "copied"}, {"cut"}, set()]
    printout = report_printout(seen.store, report_figures(seen.store, Request("2024-Q1")), "en")
    assert "Of the sites listed, 2 had not been checked" in str(printout.blocks)


def test_a_letter_does_not_take_a_copy_for_a_visit(seen):
    for name, said in (("once", "From a copy dated"), ("cut", "Looked at on")):
        case = open_case(seen.store, seen.sites[name].url, DETAILS, "author")
        assert said in str(draft_letter(seen.store, case, "en").blocks)


def test_a_letter_does_not_miss_the_law_that_a_reviewer_found(store):
    site = WatchedSite(store).see(WHOLE)
    case, quotes = open_case(store, site.url, DETAILS, "author"), SECTIONS["breach"][1:]
    for key, is_said in (("foreign_law", True), ("cites_pdpl", False)):
        review_finding(store, site.id, 1, key, Decision("reviewer", True), quotes)
        assert ("found no mention" in str(draft_letter(store, case, "en").blocks)) is is_said


def test_a_doubtful_concern_is_in_doubt_in_a_case_and_an_export(store, monkeypatch, tmp_path):
    class Unsure(ScriptedModel):
        def assess(self, document):
            found = super().assess(document)
            doubt = {"open_purpose": Finding(True, 0.6, True, SECTIONS["collection"][2:])}
            return replace(found, findings=found.findings | doubt)

    def in_doubt():
        export(store, tmp_path, "jsonl", ["concerns"])
        rows = map(json.loads, (tmp_path / "concerns.jsonl").read_text().splitlines())
        exported = [row["key"] for row in rows if row["needs_review"] and row["present"]]
        return exported, [gap["key"] for gap in doubts_in(case_view(store, 1))]

    Unsure(store, monkeypatch)
    site = WatchedSite(store).see(WHOLE)
    open_case(store, site.url, DETAILS, "author", ["open_purpose"])
    assert in_doubt() == (["open_purpose"], ["open_purpose"])
    quotes = SECTIONS["collection"][2:]
    review_finding(store, site.id, 1, "open_purpose", Decision("reviewer", True), quotes)
    assert in_doubt() == ([], [])

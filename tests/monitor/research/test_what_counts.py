"""What Marsad's own changes, a review and a change of the settings do to the figures."""

import json

import pytest
import yaml
from typer.testing import CliRunner

from documents.errors import InputError
from monitor.cli.app import app
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.research.exports.dataset import export
from monitor.sites.registry import Entry, Registry
from monitor.trends.adoption import Scope, trends
from tests.support.dashboard import Dashboard
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import NO_POLICY, WatchedSite

WHOLE, CUT = policy_html(), policy_html("breach")
GDPR = "نلتزم في معالجة بياناتك باللائحة العامة لحماية البيانات في الاتحاد الأوروبي (GDPR)."
PDPL = "نلتزم بنظام حماية البيانات الشخصية الصادر بالمرسوم الملكي رقم م/19."


def test_an_item_that_a_new_pin_shows_was_not_adopted_then(store, tmp_path):
    def site(name):
        return WatchedSite(store, f"https://{name}.example.sa")

    site("edited").see(CUT, WHOLE)
    site("published").see(NO_POLICY, WHOLE)
    site("later").see(CUT).pin("/other").see(policy_html("breach", "rights"), WHOLE)
    site("same-page").see(CUT).pin("/privacy").see(WHOLE)
    site("pinned").see(CUT).pin("/other").see(WHOLE)
    site("found").see(NO_POLICY).pin("/other").see(WHOLE)
    (counts,) = Dashboard(store).api("/trends/analyses/adoption", key="breach")["counts"]
    assert (counts["adopted"], counts["already"]) == (4, 2)
    export(store, tmp_path, "jsonl", ["adoption"])
    rows = map(json.loads, (tmp_path / "adoption.jsonl").read_text().splitlines())
    censoring = [row["censoring"] for row in rows if row["key"] == "breach"]
    assert censoring == ["interval"] * 4 + ["left"] * 2


@pytest.mark.parametrize("names_both", [False, True])
def test_foreign_law_follows_a_decision_on_the_saudi_law(store, names_both):
    def shares():
        markers = trends(store, "month", None, None, Scope("all"))[-1]["markers"]
        return markers["cites_pdpl"], markers["foreign_law"]

    clause = SECTIONS["breach"][1]
    text = policy_html("responsibility").replace(clause, f"{clause} {GDPR} {PDPL * names_both}")
    site, by_model = WatchedSite(store).see(text), (names_both, not names_both)
    assert shares() == by_model
    for holds, expected in ((not names_both, by_model[::-1]), (None, by_model)):
        review_finding(store, site.id, 1, "cites_pdpl", Decision("a", holds), [GDPR] * bool(holds))
        assert shares() == expected


def test_commands_take_a_sector_that_has_left_the_settings(store, tmp_path, monkeypatch):
    def run(*words):
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    site = WatchedSite(store, sector="telecom").see(WHOLE)
    WatchedSite(store, "https://bank.example.sa", sector="finance").see(WHOLE)
    settings = {"database_url": store.settings.database_url, "sectors": ["finance"]}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(settings))
    monkeypatch.chdir(tmp_path)
    for command in ("status", "sites list"):
        listed = json.loads(run(*command.split(), "--sector", "telecom", "--json"))
        assert [each["url"].rstrip("/") for each in listed] == [site.url]
    report = "report out.html --period 2024-Q1 --names"
    for command in ("trends", report, "export out", "backfill coverage"):
        assert "finance" not in run(*command.split(), "--sector", "telecom", "--json")
    with open_store(tmp_path, **settings) as later, later.writing() as connection:
        with pytest.raises(InputError, match="unknown sector"):
            Registry(later, connection).save(Entry("https://new.example.sa", sector="telecom"))
        with pytest.raises(InputError, match="unknown sector"):
            later.sector_key("health")

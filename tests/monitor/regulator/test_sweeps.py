import csv
import io
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from documents.errors import InputError
from monitor.pipeline.case_rechecks import settle_cases
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.bundle import write_bundle
from monitor.regulator.cases.progress import sweep_view
from monitor.regulator.cases.sweeps import Aim, close_sweep, open_sweep
from monitor.web.app_state import AppState
from monitor.web.sweep_aim import aim_of
from monitor.web.view import Outlook
from tests.support.outcomes import docx_text
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

WHOLE, LACKING = policy_html(), policy_html("breach")
DETAILS = Details("Desk", "2024/7", date(2024, 2, 9))
AT_ONCE = timedelta(seconds=1)


def watch(store):
    listed = {
        "quick": ("finance", "../شركة الندى", LACKING),
        "twin": ("health", "../شركه الندى", LACKING),
        "slow": ("finance", "", LACKING),
        "late": ("finance", "", LACKING),
        "bare": ("health", "", NO_POLICY),
        "english": ("health", "", ENGLISH),
        "down": ("health", "", DOWN),
    }
    return {
        name: WatchedSite(
            store, f"https://{name}.example.sa", name=name, sector=sector, organisation=owner
        ).see(page, after=AT_ONCE)
        for name, (sector, owner, page) in listed.items()
    }


def test_a_sweep_from_its_list_to_how_it_went(any_store, tmp_path):
    store, sites = any_store, watch(any_store)
    aim = Aim([site.id for site in sites.values()], ["breach", "policy_gone", "arabic_gone"])
    assert open_sweep(store, aim, "Winter", DETAILS, "author") == 1
    with pytest.raises(InputError, match="followed up already"):
        open_sweep(store, aim, "Winter", DETAILS, "author")
    cases = sweep_view(store, 1)["cases"]
    assert [case["reference"] for case in cases] == [f"2024/7/{n}" for n in range(1, 6)]

    sites["slow"].see(WHOLE, after=timedelta(days=4))
    file = tmp_path / "s.zip"
    assert write_bundle(store, 1, file, "en")[1:] == (4, 5)
    with ZipFile(file) as bundle:
        first = [name for name in bundle.namelist() if name.startswith("1-شركة-الندى/")]
        assert [name.rpartition(".")[2] for name in first] == ["docx", "zip", "zip"]
        assert "2024/7/1" in docx_text(bundle.read(first[0]))
        assert "summary.html" in ZipFile(io.BytesIO(bundle.read(first[1]))).namelist()
        index = list(csv.DictReader(io.StringIO(bundle.read("index.csv").decode("utf-8-sig"))))
    assert index[1]["Letter"] == "None: no confirmed gap remains"
    assert sweep_view(store, 1)["sectors"][-1]["fixed_early"] == 1

    sites["quick"].see(WHOLE, after=timedelta(days=2))
    sites["twin"].see(WHOLE, after=timedelta(days=4))
    store.clock.time += timedelta(days=30)
    last = {"late": LACKING, "bare": NO_POLICY, "english": ENGLISH, "down": DOWN}
    for name, site in sites.items():
        site.see(last.get(name, WHOLE), after=AT_ONCE)
    settle_cases(store)
    sites["slow"].see(LACKING, LACKING, WHOLE)  # after its case ended
    columns = ("sector", "cases", "fixed", "overdue", "median_days_to_fix")
    assert [tuple(row[c] for c in columns) for row in sweep_view(store, 1)["sectors"]] == [
        ("finance", 3, 2, 1, 7),
        ("health", 3, 1, 2, 10),
        ("all", 5, 2, 3, 7),
    ]
    close_sweep(store, 1, "author", "Referred on")
    assert [sweep_view(store, 1)["sectors"][-1][key] for key in ("fixed", "closed")] == [2, 3]
    with pytest.raises(InputError, match="nothing to write about"):
        write_bundle(store, 1, tmp_path / "t.zip", "en")


def test_any_filter_of_the_list_chooses_its_sites_and_a_mistyped_one_none(store):
    sites, outlook = watch(store), Outlook(AppState(store))
    for address, names, keys in [
        ("http://127.0.0.1:8000/worklist?state=no_policy&q=&lang=en&page=2", "bare", []),
        ("/worklist?missing=dpo&sector=finance", "quick slow late", ["dpo"]),
        ("/sites?q=الندي", "quick twin", []),
        ("/sectors/health", "twin bare english down", []),
    ]:
        aim = aim_of(outlook, address)
        assert set(aim.site_ids) == {sites[name].id for name in names.split()}
        assert aim.beside_usual == keys
    for address in ("/worklist?sectr=finance", "/worklist?missing=typo", "/cases"):
        with pytest.raises(InputError):
            aim_of(outlook, address)
    with pytest.raises(InputError, match="nothing to open"):
        open_sweep(store, Aim([sites["down"].id]), "", DETAILS, "author")

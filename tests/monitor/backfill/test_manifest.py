import io
from datetime import UTC, date, datetime
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from documents.errors import InputError
from documents.snapshot import Part
from monitor.backfill.batches import import_folder
from monitor.backfill.folders import on_disk, zipped
from monitor.backfill.manifest import Row, read_manifest
from monitor.backfill.withdrawing import withdraw_import
from monitor.pipeline import sharing
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite
from tests.support.web_pages import SOFT_404

FILES = {"old/أولى.html": policy_html(), "new.html": policy_html("breach"), "gone.html": SOFT_404}
GOOD = """site,file,date,no_policy
shop.example.sa,new.html,2023-05-01
https://www.shop.example.sa/ar,old\\أولى.html,1443/07/28هـ,لا
"""
BAD = {
    "unlisted.example.sa,new.html,2023-06-01": "not on the site list",
    "shop.example.sa,missing.html,2023-06-01": "cannot read",
    "shop.example.sa,../outside.html,2023-06-01": "is outside",
    "shop.example.sa,gone.html,2023-06-01": "was not imported",
    "shop.example.sa,new.html,03/04/2023": "write the year first",
    "shop.example.sa,new.html,2099-01-01": "future",
    "shop.example.sa,new.html,2002-01-01": "unlikely",
    "shop.example.sa,new.html,": "empty",
    "shop.example.sa,gone.html,2023-06-01,perhaps": "neither yes nor no",
}


def saved(folder, manifest):
    for name, text in (FILES | {"manifest.csv": manifest}).items():
        (file := folder / "copies" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    return file


def zip_of(manifest):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in (FILES | {"list.csv": manifest}).items():
            archive.writestr(f"copies/{name}", text)
        archive.writestr("__MACOSX/copies/._list.csv", "")
    return file.getvalue()


def test_bad_rows_are_named_the_rest_is_one_import_and_a_second_run_adds_nothing(store, tmp_path):
    site, manifest = WatchedSite(store), saved(tmp_path, GOOD + "\n".join(BAD))
    (tmp_path / "outside.html").write_text(policy_html("rights"), "utf-8")
    done = import_folder(store, on_disk(manifest))
    for number, (refusal, cause) in enumerate(zip(done.refused, BAD.values(), strict=True), 4):
        assert (refusal["row"], cause in refusal["cause"]) == (number, True)
    assert [(v["first_seen"].date(), v["regressions"]) for v in site.versions] == [
        (date(2022, 3, 1), []),
        (date(2023, 5, 1), ["breach"]),
    ]
    again = import_folder(store, on_disk(manifest))
    assert (done.added, again.added, again.already, again.number) == (2, 0, 2, None)
    assert (withdraw_import(store, done.number, "me"), site.versions, site.alerts) == (2, [], [])


def test_the_dashboard_takes_a_zip_and_lists_its_bad_rows_in_arabic(store):
    site, dashboard, form = WatchedSite(store), Dashboard(store), "/reports/backfill/manifest"
    rows = GOOD + "shop.example.sa,gone.html,2023-06-01,yes\n"
    with_slip = {"file": ("c.zip", zip_of(rows + "shop.example.sa,<b>.html,2023-07-01"))}
    page = dashboard.submit(form, 400, with_slip).text
    assert "الصف 5: الملف copies/&lt;b&gt;.html" in page
    assert site.status["regressions"].count("policy_gone") == 1
    assert "موجود من قبل: 3" in dashboard.submit(form, files={"file": ("c.zip", zip_of(rows))}).text
    with pytest.raises(InputError, match="not a ZIP file"):
        zipped(Part("list.csv", GOOD.encode()))


def test_a_workbook_with_arabic_titles_gives_the_same_rows():
    book, file = Workbook(), io.BytesIO()
    day = datetime(2023, 5, 1, tzinfo=UTC).date()
    for row in (["النسخ"], [], ["التاريخ", "الموقع", "اسم الملف"], [day, "a.sa", "a.pdf"]):
        book.active.append(row)
    book.save(file)
    assert read_manifest(Part("m.xlsx", file.getvalue())) == [Row(4, "a.sa", "a.pdf", "2023-05-01")]
    with pytest.raises(InputError, match="site, file and date"):
        read_manifest(Part("m.csv", b"a.sa,a.pdf,2023-05-01"))


def test_the_command_ends_with_2_if_a_row_is_refused(tmp_path):
    marsad, manifest = Marsad(tmp_path), saved(tmp_path, GOOD + "shop.example.sa,x,2023-06-01")
    marsad.run("sites", "add", "shop.example.sa")
    done = marsad.json("backfill", "manifest", manifest, status=2)
    assert (done["added"], [refusal["row"] for refusal in done["refused"]]) == (2, [4])


def test_sites_that_several_processes_take_in_are_one_import(store, tmp_path, monkeypatch):
    sites = [WatchedSite(store, f"https://{name}.example.sa") for name in "abcdef"]
    rows = "".join(f"{site.url},new.html,2023-05-01\n" for site in sites[1:])
    manifest = saved(tmp_path, f"site,file,date\n{sites[0].url},missing.html,2023-05-01\n{rows}")
    monkeypatch.setattr(sharing, "_BATCH", 1)
    monkeypatch.setattr(sharing, "cores", lambda: 2)
    done = import_folder(store, on_disk(manifest))
    assert (done.added, [len(site.versions) for site in sites]) == (5, [0, 1, 1, 1, 1, 1])
    assert withdraw_import(store, done.number, "admin") == 5

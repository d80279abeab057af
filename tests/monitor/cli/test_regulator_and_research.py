"""The commands, as a user types it."""

from datetime import UTC, datetime, timedelta

from monitor.i18n.typed_dates import day_of
from tests.support.archives import Past, Wayback, warc
from tests.support.commands import Marsad
from tests.support.outcomes import docx_text
from tests.support.policies import policy_html
from tests.support.web import home_page

SHOP = "https://shop.example.sa"


def test_from_an_empty_folder_to_a_letter(tmp_path, web):
    copies = [Past("2022-02-01", f"{SHOP}/", home_page())]
    archive = Wayback(web, [*copies, Past("2022-02-01", f"{SHOP}/privacy", policy_html())])
    pace = {"index_delay_seconds": 0, "page_delay_seconds": 0}
    marsad = Marsad(tmp_path, backfill=pace | {"wayback_url": archive.server.origin})
    today = day_of(datetime.now(UTC))
    (tmp_path / "p.html").write_text(policy_html("breach"))
    (tmp_path / "c.warc").write_bytes(warc(Past("2021-02-01", f"{SHOP}/p", policy_html("rights"))))

    marsad.run("sites", "add", SHOP)
    assert marsad.json("backfill", "file", SHOP, "p.html", "--at", today)["version"] == 1
    assert marsad.json("backfill", "wayback", "--to", "2022-12")["new_checks"] == 1
    marsad.run("freeze", "first")
    assert marsad.json("backfill", "warc", "c.warc")["new_checks"] == 1
    assert marsad.json("trends", "--freeze", "first")[0]["period"] == "2022-02"
    assert marsad.json("export", "--freeze", "first")["rows"]["versions"] == 2
    report = marsad.json("report", "--format", "docx", "--period", "2022-Q1", "--lang", "en")
    assert "31 March 2022" in docx_text((tmp_path / report["file"]).read_bytes())
    assert (tmp_path / marsad.json("evidence", SHOP)["file"]).exists()

    marsad.run("audit", "draw", "a", "--per-sector", 2)
    (tmp_path / "labels.csv").write_text("item;present\n1;نعم\n2;لا\n")
    marsad.run("audit", "label", "a", "labels.csv", "--reviewer", "first")
    assert "error rate" in marsad.run("audit", "results", "a").stdout

    opened = marsad.run("cases", "open", SHOP, "--deadline", today + timedelta(days=30))
    assert "breach" in opened.stdout
    marsad.run("cases", "letter", 1)
    assert "someone's edits" in marsad.run("cases", "letter", 1, status=2).stderr

    marsad.run("cases", "close", 1)
    sweep = ("sweeps", "open", "--deadline", today + timedelta(days=30), "--reference", "R")
    assert "not a filter" in marsad.run(*sweep, "mising=dpo", status=2).stderr
    assert "Cases to open: 1" in marsad.run(*sweep, "missing=dpo", "--dry-run").stdout
    assert [case["reference"] for case in marsad.json(*sweep, "missing=dpo")["cases"]] == ["R/1"]
    assert marsad.json("sweeps", "letters", 1)["letters"] == 1
    assert "median days to fix" in marsad.run("sweeps", "close", 1).stdout

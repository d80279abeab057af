"""The installed command, from a site list to an email."""

import csv
import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.commands import Marsad
from tests.support.mail import body
from tests.support.policies import SECTIONS, policy_html
from tests.support.web import Reply, home_page
from tests.support.web_pages import shell


def test_from_a_site_list_to_one_email(tmp_path, web, mail_server):
    shop = web.site({"/": home_page(), "/privacy": policy_html()})
    marsad = Marsad(
        tmp_path, alerts={"smtp": mail_server.settings, "recipients": ["a@example.org"]}
    )
    assert marsad.json("init") == {"config.yaml": "kept", "sites.csv": "written"}
    (tmp_path / "sites.csv").write_text(
        f"url,name,sector\n{shop.url},متجر,ecommerce\nnot a site,,\n"
    )
    assert "row 3" in marsad.run("sites", "import", "sites.csv").stderr
    assert marsad.json("status")[0]["state"] == "pending"
    marsad.run("crawl")

    shop.pages["/privacy"] = Reply("Service Unavailable", 503)
    assert "503" in marsad.run("crawl", "--site", shop.url, "--explain").stdout
    shop.pages["/privacy"] = policy_html("rights")
    marsad.run("crawl", "--sector", "التجارة الإلكترونية")

    (message,) = mail_server.messages
    assert SECTIONS["rights"][1] in body(message)
    (site,) = marsad.json("status")
    assert (site["state"], site["versions"], site["policy_url"]) == ("ok", 2, f"{shop.url}privacy")
    first, second = marsad.json("history", shop.url)
    assert (first["regressions"], second["regressions"]) == ([], site["regressions"])
    assert "rights" in site["regressions"]
    assert f"[-{SECTIONS['rights'][1]}-]" in marsad.run("diff", shop.url).stdout
    point = marsad.json("trends", "--sector", "all")[-1]
    assert (point["assessed"], point["adoption"]["rights"], point["mean_score"]) == (
        1,
        0,
        site["score"],
    )


def test_without_a_browser_the_sites_that_need_one_are_named(tmp_path, web):
    app = web.site({"*": shell("")})
    marsad = Marsad(tmp_path)
    marsad.run("sites", "add", app.url)
    assert marsad.json("crawl")["needed_a_browser"] == [app.url]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_run_serves_the_dashboard_and_stops_cleanly_in_mid_pass(tmp_path, web, stop):
    asked = threading.Event()
    slow = web.site({"*": lambda request: asked.set() or web.hang()})
    (tmp_path / "sites.csv").write_text(f"url,name\n{slow.url},Slow\n")
    marsad = Marsad(tmp_path)
    with marsad.start(
        "run", "--sites", "sites.csv", "--port", 0, stderr=subprocess.PIPE
    ) as running:
        try:
            address = next(
                found[0] for line in running.stderr if (found := re.search(r"http\S+", line))
            )
            assert asked.wait(120)
            with urlopen(address) as page:
                assert 'dir="rtl"' in page.read().decode()
        finally:
            running.send_signal(stop)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode == 0
    assert marsad.json("status")[0]["state"] == "pending"


def run_the_notebook(folder):
    """On the demo that is already there."""
    (folder / "demo").symlink_to("kept")
    cells = json.loads((Path(__file__).parents[2] / "examples/paper.ipynb").read_text())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    subprocess.run([sys.executable, "-c", code], cwd=folder, check=True)
    assert len(list((folder / "figures").glob("figure_?.png"))) == 3
    with (folder / "figures/table_1.csv").open() as table:
        score = next(csv.DictReader(table))
    assert (float(score["change"]) > 0, float(score["p_adjusted"]) < 0.05) == (True, True)


def test_the_demo_raises_alerts_feeds_the_notebook_and_touches_no_real_data(tmp_path, monkeypatch):
    monkeypatch.setenv("MARSAD_DATABASE_URL", f"sqlite:///{tmp_path}/real.db")
    marsad = Marsad(tmp_path)
    totals = marsad.json("demo", "--no-dashboard", "--keep", "kept")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["config.yaml", "kept"]
    assert (totals["sites"], totals["emails"] > 5) == (40, True)
    monkeypatch.delenv("MARSAD_DATABASE_URL")
    run_the_notebook(tmp_path)
    sites = Marsad(tmp_path / "kept").json("status")
    still_open, concerns, markers = (
        {key for site in sites for key in site[group]}
        for group in ("regressions", "concerns", "markers")
    )
    assert concerns >= {"rights_waived", "consent_irrevocable", "free_disclosure"}
    assert markers == {"cites_pdpl", "names_sdaia", "foreign_law"}
    assert still_open >= {
        "promise_weakened",
        "rights",
        "policy_gone",
        "retention_longer",
        "sharing_widened",
        "transfer_started",
    }


def test_doctor_names_what_does_not_work(tmp_path, mail_server):
    marsad = Marsad(tmp_path, alerts={"smtp": mail_server.settings})
    health = {part["part"]: part["health"] for part in marsad.json("doctor")}
    assert (health["database"], health["smtp"], health["browser"]) == ("ok", "ok", "missing")
    mail_server.stop()
    assert {"part": "smtp", "health": "failed"}.items() <= marsad.json("doctor", status=1)[
        -2
    ].items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["history", "nowhere.example.sa"], "not on the site list"),
        (["crawl", "--sector", "farming"], "unknown sector"),
        (["trends", "--from", "2024-05", "--to", "2024-01"], "is after the last"),
        (["--config", "missing.yaml", "status"], "cannot read missing.yaml"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(tmp_path, arguments, cause):
    done = Marsad(tmp_path).run(*arguments, "--json", status=2)
    assert (done.stdout, cause in done.stderr) == ("", True)


def test_saved_real_sites(tmp_path, shared_data):
    serve = [sys.executable, shared_data.parent / "serve_sites.py", shared_data / "sites", "280"]
    with (shared_data / "sites" / "TRUTH.csv").open() as file:
        truth = {row["site"]: row["policy_language"] for row in csv.DictReader(file)}
    marsad = Marsad(tmp_path)
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            listing = "".join(server.stdout.readline() for _ in range(len(truth) + 1))
            marsad.run("sites", "import", "-", input=listing)
            assert [marsad.json("crawl")["new_versions"] > 0 for _ in range(2)] == [True, False]
        finally:
            server.terminate()
    scored = {site["name"] for site in marsad.json("status") if site["score"] is not None}
    assert scored == {name for name, language in truth.items() if language == "ar"}

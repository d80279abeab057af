"""A site with several documents, as people meet it: commands, email, pages and exports."""

import csv
from datetime import timedelta

from monitor.pipeline.passes import run_pass
from monitor.research.exports.dataset import export
from monitor.settings.alerts import AlertOptions
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.mail import body
from tests.support.policies import ENGLISH
from tests.support.several import document, several
from tests.support.watching import WatchedSite


def test_a_side_document_is_told_of_everywhere_and_counted_nowhere(
    store, web, mail_server, tmp_path
):
    reader = {"email": "reader@example.org", "language": "en"}
    store.settings.alerts = AlertOptions(smtp=mail_server.settings, recipients=[reader])
    server = web.site(several())
    site = WatchedSite(store, server.url, name="Nada")
    run_pass(store)
    server.pages |= {"/a": document("/a", "rights"), "/en/c": ENGLISH.replace("never ", "")}
    store.clock.time += timedelta(days=7)
    run_pass(store)

    (message,) = mail_server.messages
    assert "Nada: Policy for applicants or staff" in message["Subject"]
    assert f"{server.url}a\n" in body(message).replace("\r", "")

    marsad = Marsad(tmp_path, database_url=store.settings.database_url, data_folder=str(tmp_path))
    (status,) = marsad.json("status")
    main = {"kind": "general", "language": "ar", "url": f"{server.url}c", "versions": 1}
    assert (status["documents"][0], status["regressions"]) == (main | {"main": True}, [])
    assert [v["score"] for v in marsad.json("history", site.url, "--document", "en")] == [None] * 2
    assert "rights" in marsad.run("diff", site.url, "--document", "applicants").stdout
    assert "app:ar" in marsad.run("diff", site.url, "--document", "nope", status=2).stderr
    assert marsad.json("sites", "main", site.url, "app")[0]["kind"] == "app"

    dashboard = Dashboard(store)
    dashboard.submit(f"/sites/{site.id}/main")
    dashboard.submit(f"/sites/{site.id}/main", url=f"{server.url}b")
    assert dashboard.api(f"/sites/{site.id}/documents")["documents"][0]["kind"] == "app"
    assert marsad.json("sites", "main", site.url, "--undo")[0]["kind"] == "general"
    assert len(dashboard.api("/sites")["sites"]) == 1
    assert dashboard.api("/overview")["latest"][0]["sites"] == 1
    changes = dashboard.words("/changes", lang="en", site=site.id)
    assert "Policy for applicants or staff" in changes
    assert "The English edition changed, and the Arabic one did not." in changes
    for one in dashboard.api(f"/sites/{site.id}/documents")["documents"]:
        for page in ("", "/policy", "/history", "/diff", "/documents", "/manage"):
            assert dashboard.words(f"/sites/{one['id']}{page}")
    assert len(dict(dashboard.walk(["/changes"]))) > 20
    assert 'marsad_sites{state="ok"} 1.0' in dashboard.get("/metrics").text

    counts = export(store, tmp_path / "out", "csv")
    tables = ("sites", "versions", "changes", "documents", "side_versions")
    assert [counts[name] for name in tables] == [1, 1, 0, 5, 6]
    with (tmp_path / "out" / "side_changes.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["site_id"], row["document_kind"]) for row in csv.DictReader(file)}
    assert rows == {(str(site.id), "applicants")}

    assert marsad.json("freeze", "now")["sites"] == 1
    assert len(dashboard.api(f"/sites/{site.id}/documents", freeze="now")["documents"]) == 5
    marsad.run("backup", "all.zip")
    (folder := tmp_path / "restored").mkdir()
    restored = Marsad(folder)
    restored.run("restore", tmp_path / "all.zip")
    assert restored.json("status") == marsad.json("status")

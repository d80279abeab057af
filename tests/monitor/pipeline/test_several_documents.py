"""Real crawls of sites that publish more than one privacy document."""

from datetime import timedelta
from itertools import permutations

import pytest
from sqlalchemy import select, update

from crawler.crawl import kept_warm
from db import tables as t
from documents.errors import InputError
from monitor.history.side_documents import document_named, documents_of
from monitor.history.translations import notes_on_editions
from monitor.operations.verify import verify
from monitor.pipeline.main_document import choose_main, take_choice_back
from monitor.pipeline.passes import run_pass
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.sites.registry import change_site
from tests.support.policies import ENGLISH, policy_html
from tests.support.several import LABELS, document, linking, several, titled
from tests.support.watching import WatchedSite
from tests.support.web import Reply, home_page, link, redirect

NOTICE = "<meta charset=utf-8><body><h1>لحظات</h1><p>قهوتك على النار، ونلقاك بعد العصر</p></body>"


@pytest.fixture(scope="module", autouse=True)
def _one_crawler_for_all():
    with kept_warm():
        yield


def host(store, web, pages):
    server = web.site(pages)
    return server, WatchedSite(store, server.url)


def weeks(store, count=1):
    for _ in range(count):
        store.clock.time += timedelta(days=7)
        report = run_pass(store)
    return report


def listed(site):
    """Each document's path, to its kind and number of versions. The main one is first."""
    with site.store.reading() as connection:
        rows = documents_of(connection, site.id)
    return [
        (row.policy_url.removeprefix(site.url), row.document_kind, row.versions) for row in rows
    ]


def named(site, name):
    with site.store.reading() as connection:
        return document_named(connection, site.id, name)


def events(store):
    with store.reading() as connection:
        rows = connection.execute(select(t.events).order_by("id"))
        return [(row.kind, row.details.get("policy_url", "").rpartition("/")[2]) for row in rows]


def test_the_customers_policy_is_main_whatever_the_links_say_and_their_order(store, web):
    pages = several()
    plain = [(path, "سياسة الخصوصية") for path in ("/a", "/b", "/c")]
    footers = [[(p, LABELS[p]) for p in order] for order in permutations(("/a", "/b", "/c"))]
    homes = [home_page(" ".join(link(*each) for each in footer)) for footer in (*footers, plain)]
    sites = [host(store, web, pages | {"/": home})[1] for home in homes]
    hub = {"/": home_page(link("/legal", "السياسات") + link("/a", LABELS["/a"]))}
    sites.append(host(store, web, pages | hub | {"/legal": linking("/b", "/c")})[1])
    doors = {"/": home_page(link("/c") + link("/b", LABELS["/b"]) + link("/join", "الوظائف"))}
    sites.append(host(store, web, pages | doors | {"/join": linking("/a")})[1])
    sites.append(host(store, web, pages | {"/a": Reply(status=503)})[1])
    _, down = host(store, web, pages | {"/c": Reply(status=503)})
    assert weeks(store).states == {"ok": len(sites), "unreachable": 1}
    assert down.status["versions"] == 0
    for site in sites[:-1]:
        main, *others = listed(site)
        assert main == ("c", "general", 1)
        assert sorted(others) == [("a", "applicants", 1), ("b", "app", 1), ("en/c", "general", 1)]
    assert listed(sites[-1])[0] == ("c", "general", 1)


def test_each_document_has_its_own_history_and_none_disturbs_the_main_one(any_store, web):
    server, site = host(any_store, web, several())
    assert (weeks(any_store).new_versions, len(listed(site))) == (1, 5)
    before, server.requests[:] = site.status, []
    weeks(any_store)
    assert sorted(server.paths) == ["/", "/a", "/b", "/c", "/cookies", "/en/c", "/robots.txt"]
    assert all(r.headers["If-None-Match"] for r in server.requests if r.path != "/robots.txt")

    server.pages["/b2"] = document("/b", "rights")  # it moves as it changes
    server.pages["/"] = server.pages["/"].replace('"/b"', '"/b2"')
    server.pages |= {"/a": Reply(status=404), "/cookies": Reply(status=500)}
    server.pages["/en/c"] = document("/c", "rights")  # a slip of the site's language switch
    weeks(any_store, 5)
    assert events(any_store) == [("regression", "b2")]
    assert ("b2", "app", 2) in listed(site)
    assert site.status | {"checked_at": None} == before | {"checked_at": None}

    server.pages |= {"/c": Reply(status=404), "/": linking("/a") + link("/b2", LABELS["/b"])}
    weeks(any_store, 3)
    assert (site.alerts, site.status["versions"]) == ([{"policy_gone"}], 1)
    assert verify(any_store).damage == []


def test_documents_under_one_address_are_not_joined_as_its_chapters(store, web):
    chapters = {"/privacy/1": "المتقدمون", "/privacy/2": "العملاء"}
    index = "<body><h1>سياسة الخصوصية</h1>" + "".join(link(*each) for each in chapters.items())
    pages = {"/privacy": index, "/privacy/1": document("/a"), "/privacy/2": document("/c")}
    server, site = host(store, web, pages | {"/": home_page()})
    weeks(store)
    server.pages["/privacy/2"] = document("/c", "rights")
    weeks(store)
    assert listed(site) == [("privacy", "general", 2), ("privacy/1", "applicants", 1)]
    assert "rights" in site.status["regressions"]


def test_a_link_that_leads_back_to_the_main_policy_is_no_second_document(store, web):
    pages = several() | {"/a": redirect("/c"), "/b": document("/c"), "/cookies": redirect("/")}
    server, site = host(store, web, pages | {"/en/c": Reply(status=404)})
    weeks(store)
    server.requests.clear()
    weeks(store)
    assert (listed(site), sorted(server.paths)) == (
        [("c", "general", 1)],
        ["/", "/c", "/robots.txt"],
    )


def test_a_choice_raises_no_alert_and_can_be_taken_back(any_store, web):
    server, site = host(any_store, web, several() | {"/b": document("/b", "rights")})
    weeks(any_store)
    review_finding(any_store, site.id, 1, "breach", Decision("reviewer", False))
    general = site.status["score"]
    with pytest.raises(InputError, match="Arabic"):
        choose_main(any_store, site.id, named(site, "en"))
    for name in ("applicants", "cookies", "/b"):
        choose_main(any_store, site.id, named(site, name))
        weeks(any_store)
        assert site.status["state"] == "ok"
    assert (listed(site)[0], events(any_store)) == (("b", "app", 1), [])
    server.pages["/c"] = document("/c", extra="نشكرك على ثقتك.")
    weeks(any_store, 2)
    take_choice_back(any_store, site.id)
    assert (listed(site)[0], site.status["score"]) == (("c", "general", 2), general)
    with pytest.raises(InputError, match="nobody"):
        take_choice_back(any_store, site.id)

    choose_main(any_store, site.id, named(site, "app"))
    with any_store.writing() as connection:
        change_site(connection, site.id, pinned_url=None)
    weeks(any_store, 2)
    assert listed(site)[0] == ("c", "general", 2)
    assert (sorted(n for *_, n in listed(site)), events(any_store)) == ([1, 1, 1, 1, 2], [])
    server.pages["/c"] = document("/c", "rights")
    weeks(any_store)
    assert events(any_store) == [("regression", "c")]
    assert verify(any_store).damage == []


@pytest.mark.parametrize(("path", "kind"), [("/a", "applicants"), ("/b", "app")])
def test_an_earlier_history_of_the_wrong_document_is_kept_beside(store, web, path, kind):
    server, site = host(store, web, several() | {"/c": document("/c", "rights", "breach")})
    site.path = path[1:]
    site.see(document(path, extra="نشكرك على ثقتك."), document(path), document(path))
    remembered = {"target": [server.origin + path], "reason": "policy", "language": "ar"}
    remembered |= {"addresses": [f"{server.origin[7:]}{path}?#"], "length": 800}
    with store.writing() as connection:
        memory = remembered | {"searched_at": store.clock.time.timestamp()}
        connection.execute(update(t.visits), {"memory": memory})
    weeks(store, 2)
    assert listed(site)[0] == ("c", "general", 1)
    assert (path[1:], kind, 2) in listed(site)
    assert (events(store), site.status["regressions"], verify(store).damage) == ([], [], [])


def test_a_general_policy_that_moves_is_still_one_history(store, web):
    server, site = host(store, web, {"/": linking("/b"), "/b": document("/b")})
    weeks(store)
    server.pages = {"/": home_page(), "/privacy": titled("سياسة الخصوصية", "rights")}
    weeks(store)
    assert (listed(site), len(site.alerts)) == ([("privacy", "general", 2)], 1)


def test_notes_say_where_the_editions_part_ways(store, web):
    def english(sentence):
        return ENGLISH.replace("</main>", f"<p>{sentence}</p></main>")

    server, site = host(store, web, several())
    steps = [
        {},
        {"/c": document("/c", extra="نشكرك على ثقتك."), "/en/c": english("Thank you.")},
        {"/en/c": english("We sell your personal data.")},
        {"/c": document("/c", extra="عند التعارض بين النسختين تسود النسخة الإنجليزية.")},
    ]
    for step in steps:
        server.pages |= step
        weeks(store)
    with store.reading() as connection:
        notes = [(note["notice"], note["version"]) for note in notes_on_editions(connection)]
        scored = [row.present for row in documents_of(connection, site.id) if row.language == "en"]
    assert sorted(notes) == [("arabic_only", 3), ("english_only", 3), ("english_prevails", 3)]
    assert scored == [None]


def test_one_short_page_at_every_address_is_a_failed_check(store, web):
    usual = {"/": home_page(), "/privacy": policy_html()}
    queue = iter(range(1000))
    closures = [
        {"*": NOTICE},
        {"*": lambda _: NOTICE.replace("</p>", f" {next(queue)}</p>")},
        {"*": redirect("/eid"), "/eid": NOTICE},
        {"*": redirect("/"), "/": NOTICE},
        {"*": "<body><h1>سياسة الخصوصية</h1><p>نحفظ بياناتك الشخصية بأمان حتى نلقاك.</p></body>"},
    ]
    removals = [{"*": home_page("")}, {"*": redirect("/"), "/": home_page("")}]
    hosted = [host(store, web, usual) for _ in range(2 * len(closures + removals))]
    weeks(store)
    for (server, _), pages in zip(hosted, closures + removals, strict=False):
        server.pages = pages
    weeks(store, 6)
    found = [(site.status["state"], site.alerts) for _, site in hosted[:7]]
    assert found == [("unreachable", [])] * 5 + [("no_policy", [{"policy_gone"}])] * 2

"""What holds for a WARC file and the Wayback Machine alike."""

import io
from datetime import date

import pytest
from sqlalchemy import select

from db import tables as t
from monitor.backfill.coverage import coverage
from monitor.backfill.warc import import_warcs
from monitor.backfill.wayback import import_wayback
from tests.support.archives import Past, Wayback, moved, warc
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite
from tests.support.web import home_page, link

SHOP = "https://shop.example.sa"


@pytest.fixture(params=["warc", "wayback"])
def bring(request, store, web):
    def bring(*copies):
        if request.param == "warc":
            return import_warcs(store, [("crawl.warc.gz", io.BytesIO(warc(*copies)))])
        store.settings.backfill.wayback_url = Wayback(web, copies).server.origin
        totals = import_wayback(store, last=date(2023, 12, 1), again=True)
        assert totals.faults == []
        return totals

    bring.origin = request.param
    return bring


def home(day, path=None, site=SHOP):
    return Past(day, f"{site}/", home_page(link(path) if path else ""))


def seen(site):
    return [
        (f"{v['first_seen']:%F}", f"{v['last_seen']:%F}", v["policy_url"]) for v in site.versions
    ]


def checks(store):
    with store.reading() as connection:
        rows = connection.execute(select(t.checks).order_by("at"))
        return [(f"{row.at:%F}", row.state, row.reason) for row in rows]


def test_a_policy_is_followed_from_an_address_that_no_longer_exists(store, bring):
    site = WatchedSite(store)
    copies = [
        home("2021-03-01", "/page.php?id=7"),
        Past("2021-03-20", f"{SHOP}/page.php?id=7", policy_html()),
        Past("2021-11-05", f"{SHOP}/page.php?id=7", policy_html()),
        home("2023-02-01", "/ar/legal/p"),
        Past("2023-02-02", f"{SHOP}/ar/legal/p", policy_html("breach")),
    ]
    assert bring(*copies).new_checks == 3
    assert seen(site) == [
        ("2021-03-20", "2021-11-05", f"{SHOP}/page.php?id=7"),
        ("2023-02-02", "2023-02-02", f"{SHOP}/ar/legal/p"),
    ]
    assert {version["origin"] for version in site.versions} == {bring.origin}
    assert (site.versions[1]["regressions"], site.alerts) == (["breach"], [])
    assert bring(*reversed(copies)).new_checks == 0


def test_an_old_address_that_stays_up_makes_no_false_versions(store, bring):
    site = WatchedSite(store)
    old, new = f"{SHOP}/old-privacy", f"{SHOP}/new-privacy"
    bring(
        *(home("2021-03-01", old), Past("2021-03-01", old, policy_html("rights"))),
        *(home("2022-03-01", new), Past("2022-03-01", new, policy_html())),
        *(Past(day, old, policy_html("rights")) for day in ("2022-04-01", "2023-08-01")),
        Past("2022-06-01", new, policy_html()),
    )
    assert seen(site) == [("2021-03-01", "2021-03-01", old), ("2022-03-01", "2022-06-01", new)]


def test_a_move_within_a_month_loses_no_version(store, bring):
    site = WatchedSite(store)
    story = {"02": ("/a", "rights"), "09": ("/a", "rights"), "20": ("/b", "breach"), "28": ("/b",)}
    bring(
        *(home(f"2022-03-{day}", path) for day, (path, *_) in story.items()),
        *(
            Past(f"2022-03-{d}", SHOP + path, policy_html(*cut))
            for d, (path, *cut) in story.items()
        ),
    )
    assert [first for first, *_ in seen(site)] == ["2022-03-02", "2022-03-20", "2022-03-28"]


def test_not_archived_is_told_from_archived_with_no_policy(store, bring):
    WatchedSite(store, sector="finance")
    bring(
        home("2021-05-01"),
        home("2022-05-01", "/privacy"),  # the nearest copy of it is a year away
        *(home("2023-05-01", "/privacy"), Past("2023-05-01", f"{SHOP}/privacy", policy_html())),
    )
    assert checks(store) == [
        ("2021-05-01", "no_policy", "none_found"),
        ("2022-05-01", "unreachable", "not_archived"),
        ("2023-05-01", "ok", "policy"),
    ]
    WatchedSite(store, "https://never.example.sa", sector="health")
    bring(home("2021-05-01"))
    with store.reading() as connection:
        rows = {(row["year"], row["sector"]): row for row in coverage(connection)}
    assert rows[2021, "finance"]["no_policy"] == rows[2022, "finance"]["unreadable"] == 1
    assert (rows[2023, "all"]["sites"], rows[2023, "all"]["policy"]) == (2, 1)
    silent = "not_archived" if bring.origin == "wayback" else "not_searched"
    assert rows[2022, "health"][silent] == 1


def test_a_dead_link_counts_only_when_it_was_dead_at_that_time(store, bring):
    WatchedSite(store)
    gone = Past("2021-05-02", f"{SHOP}/privacy", "<h1>Not found</h1>", 404)
    bring(home("2021-05-01", "/privacy"), gone, home("2021-07-01", "/privacy"))
    assert [state for _, state, _ in checks(store)] == ["no_policy", "unreachable"]


def test_archived_redirects_are_followed_to_the_arabic_policy(store, bring):
    site = WatchedSite(store)
    switch = ENGLISH.replace("<body>", '<body><a hreflang="ar" href="/ar/خصوصية">العربية</a>')
    bring(
        moved("2022-01-05T08:00", "http://www.shop.example.sa/", f"{SHOP}/"),
        moved("2022-01-05T08:01", f"{SHOP}/", "/en"),
        Past(
            "2022-01-05T08:02", f"{SHOP}/en", home_page(link("/p", "Privacy Policy"), language="en")
        ),
        moved("2022-01-05T08:03", f"{SHOP}/p", "/en/privacy"),
        Past("2022-01-05T08:04", f"{SHOP}/en/privacy", switch),
        Past("2022-01-05T08:05", f"{SHOP}/ar/%D8%AE%D8%B5%D9%88%D8%B5%D9%8A%D8%A9", policy_html()),
    )
    assert [version["language"] for version in site.versions] == ["ar"]


def test_a_pinned_address_outranks_what_the_home_page_links_to(store, bring):
    site = WatchedSite(store, policy_url="/customers")
    bring(
        *(
            home("2022-01-05", "/privacy"),
            Past("2022-01-05", f"{SHOP}/privacy", policy_html("rights")),
        ),
        Past("2022-01-20", f"{SHOP}/customers", policy_html()),
    )
    assert seen(site) == [("2022-01-20", "2022-01-20", f"{SHOP}/customers")]


def test_todays_address_is_used_when_no_home_page_was_archived(store, bring):
    site = WatchedSite(store).see(policy_html())
    bring(Past("2022-01-05", f"{SHOP}/privacy", policy_html("breach")))
    assert [version["origin"] for version in site.versions] == [bring.origin, "live"]


def test_shops_on_one_platform_keep_their_own_policies(store, bring):
    shops = {name: WatchedSite(store, f"https://salla.sa/{name}") for name in ("nada", "ward")}
    bring(
        *(home("2022-01-05", f"/{n}/p/1", f"https://salla.sa/{n}") for n in shops),
        Past("2022-01-05", "https://salla.sa/nada/p/1", policy_html()),
    )
    assert [len(shop.versions) for shop in shops.values()] == [1, 0]

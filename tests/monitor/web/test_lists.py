from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.document import Block, Document
from monitor.sites.registry import Entry, Registry, change_site
from monitor.web.app_state import AppState
from monitor.web.marking import marked_blocks
from monitor.web.search import best_passage, document_hashes, holds_all, search_terms
from tests.support.dashboard import Dashboard
from tests.support.observed import FULL, NO_BREACH
from tests.support.watching import WatchedSite


def hosts(dashboard, path, **query):
    return [site["url"][8:].partition(".")[0] for site in dashboard.api(path, **query)["sites"]]


def test_the_worklist_puts_regressions_first_and_leaves_out_what_is_well(watched):
    assert hosts(watched, "/worklist") == ["bank", "hostile", "bare", "english", "down"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"missing": "breach"}, {"bank", "hostile"}),
        ({"missing": "breach", "days": 100}, {"bank"}),
        ({"missing": "breach", "days": 182}, set()),
        ({"missing": "dpo"}, {"bank", "hostile", "clinic", "late"}),  # not the unread one
        ({"missing": "dpo", "days": 400}, {"bank", "hostile", "clinic"}),
        ({"regression": "any", "sector": "المالية"}, {"bank"}),
        ({"regression": "rights"}, set()),
        ({"state": "failing", "days": 301}, {"down"}),
        ({"state": "failing", "days": 302}, set()),
        ({"state": "pending"}, {"new"}),
        ({"standing": "not_arabic"}, {"english"}),
        ({"tag": "asir"}, {"bank"}),
        ({"tag": "region:Riyadh, Asir"}, {"bank"}),
        ({"tag": "region:makkah"}, set()),
        ({"q": "مَصرف الامل"}, {"bank"}),
    ],
)
def test_worklist_filters(watched, query, expected):
    assert set(hosts(watched, "/worklist", **query)) == expected


def test_a_site_that_is_not_assessed_now_is_ranked_last(watched):
    assert hosts(watched, "/sectors/all")[:2] == ["clinic", "late"]
    assert hosts(watched, "/sites").index("down") > hosts(watched, "/sites").index("bank")


def test_a_sector_lists_its_commonest_gaps(watched):
    gaps = {gap["key"]: gap for gap in watched.api("/sectors/all")["gaps"]}
    assert (gaps["breach"]["share"], gaps["dpo"]["share"]) == (0.5, 1)
    assert "protection" not in gaps
    assert gaps["dpo"]["interval"] == [0.510109, 1]


@pytest.mark.parametrize(
    "typed", ["سجلك الطبي", "سِجلّك طبـــى", "سجلک الطبی", '"سجلك الطبي" التشفير']
)
def test_search_ignores_spelling(watched, typed):
    (found,) = watched.api("/sites", text=typed)["sites"]
    assert found["id"] == watched.sites.hostile.id
    assert [found["passage"][start:end] for start, end in found["matches"]] == ["سجلك", "الطبي"]


@pytest.mark.parametrize("typed", ['"الطبي سجلك"', "سجلك المفقود", "%", "\0"])
def test_search_finds_nothing_else(watched, typed):
    assert hosts(watched, "/sites", text=typed) == []


TEXT = st.text('اأبلوة ًـ."a1', max_size=60)


@given(st.lists(TEXT, min_size=1, max_size=4), TEXT)
def test_any_text_can_be_searched_and_marked(lines, typed):
    document = Document(tuple(map(Block, lines)))
    hashes = document_hashes(document)
    for terms in map(search_terms, (typed, lines[-1].replace('"', " "))):
        if holds_all(hashes, terms):
            assert best_passage(document, hashes, terms)[0]
    assert not terms or holds_all(hashes, terms)
    blocks = marked_blocks(document, {"key": [typed, lines[0][3:]]})
    assert ["".join(run["text"] for run in block["runs"]) for block in blocks] == lines


def test_a_respelt_quote_is_marked_in_its_original_spelling():
    (block,) = marked_blocks(
        Document((Block("أولًا: نُشعِرك فورًا بذلك."),)), {"breach": ["نشعرك فورا"]}
    )
    assert [run["text"] for run in block["runs"] if run["findings"]] == ["نُشعِرك فورًا"]


def test_copies_are_grouped(watched):
    sites = watched.sites
    grouped = {row["id"] for row in watched.api("/copies")["copies"] if row["group"] == 1}
    assert {sites.clinic.id, sites.late.id} <= grouped
    assert sites.english.id not in grouped
    assert sites.late.id in [
        copy["id"] for copy in watched.api(f"/sites/{sites.clinic.id}")["copies"]
    ]


def test_lists_have_pages_and_a_download_has_them_all(store, dashboard):
    with store.writing() as connection:
        for n in range(60):
            Registry(store, connection).save(Entry(f"s{n:02}.example.sa"))
    assert hosts(dashboard, "/sites", sort="name", page=2) == [f"s{n}" for n in range(50, 60)]
    assert len(dashboard.get("/sites?csv=sites").text.splitlines()) == 61


def test_what_is_in_memory_follows_every_kind_of_write(any_store):
    store, dashboard = any_store, Dashboard(any_store)
    site = WatchedSite(store, sector="finance")

    def rename():
        with store.writing() as connection:
            change_site(connection, site.id, sector="health")

    writes = [
        lambda: site.see(FULL),
        lambda: site.see(FULL),
        lambda: WatchedSite(store, "https://other.example.sa").see(FULL),
        lambda: site.see(NO_BREACH, NO_BREACH),
        lambda: site.backfill(NO_BREACH, store.clock.now().replace(year=2022)),
        rename,
    ]
    before = dashboard.api("/overview"), dashboard.api("/sites", text="تسرب")
    for write in writes:
        write()
        after, fresh = (
            (each.api("/overview"), each.api("/sites", text="تسرب"))
            for each in (dashboard, Dashboard(store))
        )
        assert before != after == fresh
        before = after
    for path in (
        "/changes",
        "/review",
        "/review/log",
        "/admin/passes",
        f"/sites/{site.id}/history",
    ):
        assert dashboard.api(path)


def test_more_requests_at_once_than_there_are_connections(watched):
    paths = [
        "/sites/1",
        "/sites/1/policy?on=2024-01-01",
        "/changes.atom?sector=صحة",
        "/sites/copies",
    ]
    with ThreadPoolExecutor(32) as pool:
        assert {answer.status_code for answer in pool.map(watched.get, paths * 8)} == {200}


def test_the_search_index_is_kept_for_the_next_start(store, site):
    first = AppState(store)
    first.prepare(first.site_cache.now())
    with store.reading() as connection:
        saved = dict(connection.exec_driver_sql("SELECT * FROM search_words").all())
    second = AppState(store)
    assert saved
    assert saved == second.policy_index.hashes(second.site_cache.now())

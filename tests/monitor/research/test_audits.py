import random
from collections import Counter

import pytest
from openpyxl import load_workbook
from sklearn.metrics import cohen_kappa_score
from sqlalchemy import select

from classifier.catalogue import ITEMS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from monitor.research.audits.labelling import CRITERIA, add_labels, entry_log, withdraw_entry
from monitor.research.audits.results import audit_results
from monitor.research.audits.sampling import draw_audit, find_audit, list_audits
from monitor.research.audits.sheets import read_labels, write_sheet
from tests.support.dashboard import Dashboard
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite


def watch(store):
    """Three of the four assessed sites are in finance."""
    for number, sector in enumerate(["finance", "finance", "finance", "health"]):
        WatchedSite(store, f"https://s{number}.example.sa", sector=sector).see(policy_html())
    WatchedSite(store, "https://english.example.sa", sector="news").see(ENGLISH)


def items(store, name):
    with store.reading() as connection:
        own = select(t.audit_items).filter_by(audit_id=find_audit(connection, name).id)
        return connection.execute(own.order_by("id")).all()


def results(store, name="a"):
    with store.reading() as connection:
        return audit_results(connection, name)


def test_a_seed_draws_the_same_sample_from_each_sector(store):
    watch(store)
    for name, seed in {"a": 1, "b": 1, "c": 2}.items():
        draw_audit(store, name, 40, seed)
    a, b, c = ([(item.site_id, item.key) for item in items(store, name)] for name in "abc")
    assert a == b != c
    assert len(set(a)) == len(a)
    assert Counter(item.sector for item in items(store, "a")) == {"finance": 40, "health": 32}


def test_the_error_rate_weighs_sectors_by_their_size(any_store):
    watch(any_store)
    draw_audit(any_store, "a", 10, 1)
    assert results(any_store)["error_rate"] is None
    drawn = items(any_store, "a")
    labels = {item.id: item.model_present != (item.sector == "health") for item in drawn}
    add_labels(any_store, "a", "First", labels)
    found = results(any_store)
    assert [row["error_rate"] for row in found["sectors"]] == [0.25, 0, 1]
    assert found["interval"][0] < 0.25 < found["interval"][1]
    assert found["kappa"] is None
    with any_store.reading() as connection:
        assert [(a["items"], a["labelled"]) for a in list_audits(connection)] == [(20, 20)]


def test_kappa_is_cohens_and_an_even_split_is_half_an_error(store):
    watch(store)
    draw_audit(store, "a", 30, 1)
    chance = random.Random(3)
    first = {item.id: item.model_present for item in items(store, "a")}
    second = {item: label != (chance.random() < 0.2) for item, label in first.items()}
    add_labels(store, "a", "first", second)
    add_labels(store, "a", " FIRST ", first)
    add_labels(store, "a", "second", second)
    found = results(store)
    expected = cohen_kappa_score(list(first.values()), list(second.values()))
    assert found["kappa"] == pytest.approx(expected, abs=1e-4)
    health = found["sectors"][2]
    assert health["disputed"] > 0
    assert health["error_rate"] == pytest.approx(health["disputed"] / 60, abs=1e-4)


def test_a_sheet_is_blind_and_comes_back_as_excel_saves_it(store, tmp_path):
    watch(store)
    draw_audit(store, "a", 2, 1)
    write_sheet(store, "a", file := tmp_path / "sheet.xlsx", "ar")
    book = load_workbook(file)
    header, *rows = book.active.values
    assert header == ("item", "present", "finding", "present_when", "site", "policy")
    assert {row[1] for row in rows} == {None}
    for cell, answer in {"B2": "نعم", "B3": False, "B5": "Yes "}.items():
        book.active[cell] = answer
    book.save(file)
    assert read_labels(Part("sheet.xlsx", file.read_bytes())) == {1: True, 2: False, 4: True}
    with pytest.raises(InputError, match="exists"):
        write_sheet(store, "a", file, "ar")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("item,present\n1,maybe", 'row 2: "maybe" is neither'),
        ("item,present\n1,-1", "neither"),
        ("item,present\n1,yes\n1,no", "two answers"),
        ("item,present\nx,yes", "not an item"),
        ("item,present\n1,", "no answer"),
        ("a,b\n1,yes", "needs the columns"),
    ],
)
def test_a_sheet_that_is_not_clear_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read_labels(Part("sheet.csv", content.encode()))


def test_another_audits_sheet_adds_no_label(store):
    watch(store)
    draw_audit(store, "a", 1)
    draw_audit(store, "b", 1)
    with pytest.raises(InputError, match="item 3 is not in"):
        add_labels(store, "a", "first", {1: True, 3: True})
    assert results(store)["labelled"] == 0


def test_a_policy_that_is_gone_or_long_unread_is_not_drawn(store):
    WatchedSite(store, "https://dead.example.sa").see(policy_html(), *[DOWN] * 9)
    WatchedSite(store, "https://gone.example.sa").see(policy_html(), *[NO_POLICY] * 3)
    kept = WatchedSite(store, "https://kept.example.sa").see(policy_html())
    draw_audit(store, "a", 100, keys=["consent_implied", "rights"])
    assert [(item.site_id, item.key) for item in items(store, "a")] == [
        (kept.id, "rights"),
        (kept.id, "consent_implied"),
    ]


def test_a_sheet_may_use_the_words_of_the_screen():
    said = [
        Message(text).say(language)
        for language in ("en", "ar")
        for text in ("Present", "Not present")
    ]
    sheet = "item,present\n" + "".join(
        f"{n},{words}\n" for n, words in enumerate([*said, "NOT  found."])
    )
    assert list(read_labels(Part("a.csv", sheet.encode())).values()) == [
        True,
        False,
        True,
        False,
        False,
    ]


def test_an_items_number_may_be_grouped_as_a_spreadsheet_shows_it():
    sheet = "item;present\n1\u00a0000;yes\n1,001;yes\n١٠٠٢;yes\n1003.0;yes"
    assert list(read_labels(Part("a.csv", sheet.encode()))) == [1000, 1001, 1002, 1003]


def test_withdrawing_restores_what_was_replaced_and_stays_on_record(any_store):
    watch(any_store)
    draw_audit(any_store, "a", 2, 1)
    right = {item.id: item.model_present for item in items(any_store, "a")}
    add_labels(any_store, "a", "first", right)
    before = results(any_store)
    for _ in range(2):
        add_labels(
            any_store,
            "a",
            "first",
            {item: not label for item, label in right.items()},
            "wrong.xlsx",
        )
    assert withdraw_entry(any_store, "a", 2, "admin", item=1) == 1
    assert 0 < results(any_store)["error_rate"] < 1
    dashboard = Dashboard(any_store)
    assert "wrong.xlsx" in dashboard.submit("/reports/audits/1/withdraw", entry=2).text
    assert results(any_store) == before
    dashboard.submit("/reports/audits/1/withdraw", 400, entry=2)
    with any_store.reading() as connection:
        log = [
            (e["withdraws"], len(e["items"]), len(e["standing"])) for e in entry_log(connection, 1)
        ]
    assert log == [(2, 3, 0), (2, 1, 0), (None, 4, 0), (None, 4, 4)]


def test_reviewers_are_told_when_each_finding_is_present():
    assert CRITERIA.keys() == ITEMS.keys()

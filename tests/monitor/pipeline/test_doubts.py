"""Stored comparisons, doubtful regressions, rewordings and the second reader."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from classifier.llm import LlmOptions
from classifier.training.lessons import read_pairs
from db.engine import sqlite_file
from monitor.alerts.outbox import send_alerts
from monitor.history.losses import what_was_lost
from monitor.history.texts import Texts
from monitor.history.views import load_version
from monitor.operations.verify import verify
from monitor.pipeline.editions import reassess
from monitor.pipeline.reviewing import Decision, review_finding, review_regression
from monitor.pipeline.second_opinions import ask_second_reader
from monitor.research.freezes import make_freeze, open_freeze
from monitor.settings.alerts import AlertOptions
from monitor.web.training_data import edit_lines
from tests.support.mail import body
from tests.support.policies import SECTIONS, policy_html
from tests.support.scripted import DOUBTFUL, HARMLESS, NEARLY, SURE, ScriptedModel
from tests.support.watching import WatchedSite
from tests.support.web import Reply

KEY = "promise_weakened"
WILL, MAY = (
    "سنخبرك بأي تعديل على هذه السياسة قبل سريانه.",
    "قد نخبرك بأي تعديل على هذه السياسة قبل سريانه.",
)
FREE, PAID = "نرد على طلبك مجانًا دون أي رسوم.", "نرد على طلبك مقابل رسوم نحددها."
REWORDED = "إذا وقع تسرب لبياناتك الشخصية فسنخطرك ونخطر الجهة المختصة دون إبطاء."
YES, NO, WITHDRAW = (Decision("reviewer", holds) for holds in (True, False, None))


def page(notice=WILL, fee=FREE):
    return policy_html(rights=(*SECTIONS["rights"], fee), extra=notice)


def is_unlocked(store):
    with closing(sqlite3.connect(sqlite_file(store.engine), timeout=0)) as other:
        return bool(other.execute("BEGIN IMMEDIATE"))


def test_a_step_is_compared_once_and_never_under_the_write_lock(store, monkeypatch):
    model, calls = ScriptedModel(store, monkeypatch), []
    model.on_compare = lambda: calls.append(is_unlocked(store))
    site = WatchedSite(store).see(policy_html(), *[policy_html("breach")] * 2)
    WatchedSite(store, "https://copy.example.sa").see(policy_html(), policy_html("breach"))
    review_finding(store, site.id, 2, "retention", NO)
    reassess(store)
    make_freeze(store, "now")
    assert verify(store).damage == []
    with open_freeze(store.settings, "now") as frozen:
        site.store = frozen
        assert site.diff()["changes"][0]["lost"]
    assert calls == [True]


def test_a_doubt_waits_for_a_person_and_only_the_digest_tells_of_it(
    store, monkeypatch, mail_server
):
    ScriptedModel(store, monkeypatch, {MAY: DOUBTFUL})
    weekly = {"email": "weekly@example.org", "digest": True, "language": "en"}
    store.settings.alerts = AlertOptions(
        smtp=mail_server.settings,
        recipients=["now@example.org", weekly],
        operators=["it@example.org"],
    )
    site = WatchedSite(store).see(page(), page(MAY), page(MAY), page(MAY))
    assert (site.status["regressions"], site.status["to_review"], site.alerts) == ([], 1, [])
    assert send_alerts(store).sent == 0
    store.clock.time += timedelta(weeks=1)
    send_alerts(store)
    (digest,) = mail_server.messages
    assert (digest["To"], "For review" in body(digest), MAY in body(digest)) == (
        weekly["email"],
        True,
        True,
    )
    at = site.changes(KEY)[0].at
    for decision, standing in ((YES, ([KEY], 0)), (WITHDRAW, ([], 1)), (NO, ([], 0))):
        review_regression(store, site.id, KEY, at, decision)
        assert (site.status["regressions"], site.status["to_review"]) == standing
    assert site.see(page(MAY)).alerts == []


def test_a_doubt_that_is_undone_was_never_a_regression(store, monkeypatch):
    ScriptedModel(store, monkeypatch, {MAY: DOUBTFUL, WILL: HARMLESS})
    site = WatchedSite(store).see(page(), page(MAY), page(MAY), page())
    assert site.status["to_review"] == 0
    assert [(v["regressions"], v["improvements"]) for v in site.versions] == [([], [])] * 3


def test_a_repair_closes_only_its_own_regression_and_decisions_export(store, monkeypatch, tmp_path):
    ScriptedModel(store, monkeypatch, {MAY: SURE, PAID: SURE, WILL: HARMLESS, FREE: HARMLESS})
    site = WatchedSite(store).see(
        page(), *[page(MAY)] * 2, *[page(MAY, PAID)] * 2, page(WILL, PAID)
    )
    first, second, _ = site.changes(KEY)
    assert (first.status, second.status, site.alerts) == ("restored", "open", [{KEY}] * 2)
    review_regression(store, site.id, KEY, first.at, NO)
    review_regression(store, site.id, KEY, second.at, YES)
    with store.reading() as connection:
        lines = list(edit_lines(Texts(store, connection)))
    assert lines == [f"-\t{WILL}\t{MAY}\n", f"{KEY}\t{FREE}\t{PAID}\n"]
    (file := tmp_path / "edits.tsv").write_text("".join(lines), "utf-8")
    assert len(list(read_pairs(file))) == 2


def test_a_reworded_clause_keeps_counting_until_it_goes(store, monkeypatch):
    ScriptedModel(store, monkeypatch, {REWORDED: HARMLESS}, {REWORDED: "breach"})
    section = {"breach": (SECTIONS["breach"][0], REWORDED)}
    site = WatchedSite(store).see(policy_html(), policy_html(**section))
    site.see(policy_html(**section, sharing=(*SECTIONS["sharing"], FREE)))
    scores = [version["score"] for version in site.versions]
    assert scores == scores[:1] * 3
    (change,) = site.diff(1, 2)["changes"]
    assert (change["kind"], change["after"]) == ("reworded", (REWORDED,))
    site.see(*[policy_html("breach")] * 2)
    review_finding(store, site.id, 4, "breach", NO)
    assert [version["score"] for version in site.versions[:3]] == scores
    assert "breach" in site.status["regressions"]
    with store.reading() as connection:
        assert load_version(Texts(store, connection), site.id, 3).quotes("breach") == (REWORDED,)
    review_finding(store, site.id, 2, "breach", NO)
    assert [(c["key"], c["kind"]) for c in site.diff(1, 2)["changes"]] == [("breach", "regression")]


@pytest.mark.parametrize(
    ("key", "before", "after", "line"),
    [
        (
            "retention_longer",
            ["نحفظها 30 يومًا."],
            ["نحفظها 90 يومًا."],
            "Data kept longer: «30» gave way to «90».",
        ),
        (
            KEY,
            ["لا نبيع بياناتك أبدًا."],
            ["قد نبيع بياناتك لغيرنا."],
            "Promise weakened: «لا نبيع بياناتك أبدًا» gave way to «قد نبيع بياناتك لغيرنا».",
        ),
        (KEY, [], [PAID], f"Promise weakened: «{PAID[:-1]}» was added."),
        (
            "dpo",
            [FREE],
            [],
            "The policy no longer states this (Data protection officer): "
            f"«{FREE[:-1]}» was taken out.",
        ),
        ("policy_gone", [], [], "Policy no longer found."),
    ],
)
def test_one_plain_line_says_what_was_lost(key, before, after, line):
    assert what_was_lost(key, "regression", before, after, "en") == line
    assert not any(
        "a" <= letter <= "z" for letter in what_was_lost(key, "regression", before, after, "ar")
    )


def says(worse, quote="قد نخبرك"):
    reply = json.dumps(
        {"worse": worse, "old_quote": "سنخبرك", "new_quote": quote, "comment": "رأي"}
    )
    return Reply(json.dumps({"choices": [{"message": {"content": f"```json\n{reply}\n```"}}]}))


@pytest.mark.parametrize(
    ("odds", "answer", "comments"),
    [
        (DOUBTFUL, says(False), ["رأي"]),
        (DOUBTFUL, says(True, "كلام مختلق"), [None]),
        (DOUBTFUL, Reply("down", 500), [None]),
        (NEARLY, says(True), ["رأي"]),
        (NEARLY, says(False), []),
        (NEARLY, says("yes"), []),
    ],
)
def test_the_second_reader_can_raise_a_doubt_and_never_clear_one(
    store, monkeypatch, web, odds, answer, comments
):
    ScriptedModel(store, monkeypatch, {MAY: odds})
    site, asked = WatchedSite(store).see(page(), page(MAY), page(MAY)), []
    server = web.site({"/chat/completions": lambda _: asked.append(is_unlocked(store)) or answer})
    for is_on in (False, True, True):
        store.settings.llm = LlmOptions(base_url=server.url, model="stand-in", second_reader=is_on)
        ask_second_reader(store)
        assert bool(asked) == is_on
    assert asked == [True] * (2 if answer.status == 500 else 1)
    assert [(c.status, c.comment) for c in site.changes(KEY)] == [("doubtful", c) for c in comments]
    assert (site.told("doubt"), site.alerts) == ([{KEY}] * len(comments), [])


def test_the_plain_line_quotes_each_side_in_its_own_spelling():
    old, new = "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "تتنازل عن حقك في حذف بياناتك."
    line = what_was_lost(KEY, "regression", [old], [new], "en")
    assert line == f"Promise weakened: «{old[:-1]}» gave way to «{new[:-1]}»."

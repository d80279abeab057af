"""What holds for every form."""

import re
from concurrent.futures import ThreadPoolExecutor

import lxml.html
import pytest

from monitor.web.accounts import Accounts
from tests.support.dashboard import Dashboard

PASSWORD = "a long password"
NOTE = "Google لا تكفي هنا،\r\nوهذا سطر <b>ثانٍ</b>."


def form_on(page, action):
    [form] = page.xpath("//form[@action=$action]", action=action)
    return form, {name: value for name, value in form.form_values() if value}


def decisions(dashboard):
    return [review["note"] for review in dashboard.api("/review/log")["reviews"]]


@pytest.fixture
def finding(site):
    return f"/sites/{site.id}/versions/1/findings/breach"


def test_a_form_sent_twice_acts_once_even_at_the_same_moment(store, finding):
    with Dashboard(store) as dashboard, ThreadPoolExecutor(3) as pool:
        sent = form_on(dashboard.page(finding), finding)[1] | {"verdict": "no", "note": "first"}
        answers = pool.map(lambda _: dashboard.post(finding, data=sent), range(3))
        assert {(each.status_code, each.url.fragment) for each in answers} == {(200, "breach")}
        dashboard.post(finding, data=sent)
        assert decisions(dashboard) == ["first"]
        dashboard.post(finding, data=sent | {"verdict": "yes", "note": "changed"})
        dashboard.post(
            finding, data=form_on(dashboard.page(finding), finding)[1] | {"verdict": "no"}
        )
        assert decisions(dashboard) == ["", "changed", "first"]


def test_a_refused_form_shows_what_was_typed_and_may_be_sent_again(dashboard, finding):
    sent = form_on(dashboard.page(finding), finding)[1] | {"verdict": "yes", "note": NOTE}
    refused = dashboard.post(finding, data=sent | {"quote": "كلام ليس في السياسة أبدًا"})
    assert refused.status_code == 400
    assert NOTE.split() in [
        text.split() for text in lxml.html.fromstring(refused.text).xpath("//textarea/text()")
    ]
    assert dashboard.post(finding, data=sent).status_code == 200
    assert decisions(dashboard) == [NOTE]


def test_a_form_outlives_its_session_and_a_wrong_password(dashboard, store, finding):
    Accounts(store).add("reviewer1", "reviewer", PASSWORD)
    dashboard.submit("/login", name="reviewer1", password=PASSWORD)
    store.clock.wait(13 * 3600)
    answer = dashboard.submit(finding, 401, verdict="no", note="Kept <b>whole</b>")
    for password in ("wrong", PASSWORD):
        fields = form_on(lxml.html.fromstring(answer.text), "/login")[1]
        answer = dashboard.post("/login", data=fields | {"name": "reviewer1", "password": password})
    assert decisions(dashboard) == []
    dashboard.post(finding, data=form_on(lxml.html.fromstring(answer.text), finding)[1])
    assert decisions(dashboard) == ["Kept <b>whole</b>"]


def test_no_password_is_shown_again_and_no_form_is_carried_elsewhere(dashboard, store):
    Accounts(store).add("viewer1", "viewer", PASSWORD)
    typed = {"password": "my old secret", "new_password": "my new secret"}
    assert "secret" not in dashboard.submit("/account", 401, **typed).text
    foreign = {"unsent": "//other.example/", "unsent.note": "x"}
    assert "other.example" not in (
        dashboard.submit("/login", name="viewer1", password=PASSWORD, **foreign).text
    )
    assert "secret" not in dashboard.submit("/account", 400, **typed).text


def test_a_failure_is_red_and_names_the_value_not_the_field(dashboard):
    [notice] = dashboard.page("/laws/cited/L12").find_class("floating")
    assert (notice.get("role"), "bad" in notice.classes) == ("alert", True)
    for query in ("days=-1", "days=soon", "state=guess", f"q={'x' * 300}"):
        [alert] = dashboard.page(f"/sites?{query}", 422).xpath("//*[@role='alert']/text()")
        assert not re.search("[a-z]", re.sub("«.*»", "", alert)), alert
    assert dashboard.get("/api/sites?days=-1").json()["detail"].startswith("days: ")

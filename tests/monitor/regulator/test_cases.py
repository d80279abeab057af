from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from crawler.crawl import kept_warm
from db import tables as t
from documents.errors import InputError
from monitor.pipeline.case_rechecks import settle_cases
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.pipeline.schedule import run_what_is_due
from monitor.regulator.cases.actions import Details, add_note, change_case, close_case
from monitor.regulator.cases.opening import open_case
from monitor.regulator.cases.views import case_view
from monitor.regulator.subjects import organisation_named, site_named
from monitor.runtime.progress import silent
from monitor.trends.periods import end_of_day
from tests.support.outcomes import IMPLIED_CONSENT
from tests.support.policies import ENGLISH, SECTIONS, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite
from tests.support.web import home_page

DEADLINE = date(2024, 3, 1)
LACKING = policy_html("breach")


def opened(site, *keys, deadline=DEADLINE):
    return open_case(site.store, site.url, Details("Owner", "R-1", deadline), "author", keys)


def view(store, number=1):
    settle_cases(store)
    return case_view(store, number)


def pass_the_deadline(store, deadline=DEADLINE):
    store.clock.time = end_of_day(deadline) + timedelta(seconds=1)


def test_the_scheduler_rechecks_at_the_deadline_and_sends_nothing(any_store, web):
    store, deadline = any_store, date(2024, 1, 12)
    server = web.site({"/": home_page(), "/privacy": LACKING})
    site = WatchedSite(store, server.url)
    with kept_warm():
        run_what_is_due(store, silent, print)
        opened(site, "breach", deadline=deadline)
        server.pages["/privacy"] = policy_html()
        store.clock.time = end_of_day(deadline)
        assert run_what_is_due(store, silent, print) is None
        pass_the_deadline(store, deadline)
        assert run_what_is_due(store, silent, print).sites == 1
        assert run_what_is_due(store, silent, print) is None
    assert case_view(store, 1)["status"] == "fixed"
    with store.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(t.outbox)) == 0


def test_a_case_that_a_fast_clock_made_overdue_is_judged_on_its_real_day(any_store):
    site = WatchedSite(any_store).see(LACKING)
    opened(site, "breach")
    site.see(LACKING, after=timedelta(days=365))
    assert view(any_store)["status"] == "overdue"
    site.see(LACKING, after=timedelta(days=-364))
    before_its_day = view(any_store)["status"]
    pass_the_deadline(any_store)
    assert (before_its_day, view(any_store)["status"]) == ("open", "open")
    site.see(policy_html())
    assert view(any_store)["status"] == "fixed"


def test_a_fuller_reading_neither_fixes_a_gap_nor_brings_a_concern(any_store):
    site = WatchedSite(any_store).see(policy_html("breach", "protection", "rights"))
    site.see(*[policy_html("breach", "rights")] * 2)
    opened(site, "breach", "rights")
    site.rendered = True
    site.see(policy_html("rights", extra=IMPLIED_CONSENT), fuller=True)
    assert site.status["concerns"]
    gaps = {gap["key"]: gap["now"] for gap in view(any_store)["gaps"]}
    assert gaps == {"breach": "withdrawn", "rights": "remains"}
    site.see(policy_html(extra=IMPLIED_CONSENT))
    pass_the_deadline(any_store)
    site.see(policy_html(extra=IMPLIED_CONSENT))
    assert view(any_store)["status"] == "fixed"


def test_an_overdue_case_can_still_become_fixed(store):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    pass_the_deadline(store)
    assert view(store)["status"] == "open"  # nobody has looked yet
    for page, status in [(LACKING, "overdue"), (LACKING, "overdue"), (policy_html(), "fixed")]:
        site.see(page)
        assert view(store)["status"] == status
    assert [note["kind"] for note in view(store)["notes"]] == ["open", "overdue", "fixed"]


@pytest.mark.parametrize(
    ("before", "after", "status", "outcome"),
    [
        (LACKING, [DOWN], "overdue", "unread"),
        (policy_html(), [DOWN], "open", "unread"),  # it was last seen fixed
        (policy_html(), [NO_POLICY], "open", "unread"),
        (policy_html(), [NO_POLICY] * 3, "overdue", "remains"),
        (policy_html(), [ENGLISH], "overdue", "unread"),
    ],
    ids=["down", "fixed then down", "missed once", "gone", "in English"],
)
def test_a_site_that_could_not_be_read_is_never_marked_fixed(store, before, after, status, outcome):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    site.see(before)
    pass_the_deadline(store)
    site.see(*after)
    assert (view(store)["status"], view(store)["gaps"][0]["outcome"]) == (status, outcome)


def test_a_change_that_brings_a_concern_fixes_no_case(store):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    pass_the_deadline(store)
    site.see(*[policy_html(extra=IMPLIED_CONSENT)] * 2)
    gaps = {gap["key"]: (gap["now"], gap["came_later"]) for gap in view(store)["gaps"]}
    assert gaps == {"breach": ("fixed", False), "consent_implied": ("remains", True)}
    assert view(store)["status"] == "overdue"
    site.see(policy_html())
    assert view(store)["status"] == "fixed"


def test_a_gap_that_was_the_models_mistake_is_withdrawn_and_not_fixed(store):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    review_finding(store, site.id, 1, "breach", Decision("a", True), [SECTIONS["protection"][1]])
    assert view(store)["gaps"][0]["now"] == "withdrawn"
    pass_the_deadline(store)
    site.see(LACKING)
    assert (view(store)["status"], view(store)["notes"][-1]["kind"]) == ("closed", "withdrawn")


def test_a_form_sent_twice_or_from_a_stale_page_changes_nothing(any_store):
    store, site = any_store, WatchedSite(any_store).see(LACKING)
    opened(site)
    with pytest.raises(InputError, match="already, in case 1"):
        opened(site)
    seen, later = view(store)["revision"], Details("Owner", "R-1", date(2024, 4, 1))
    for _ in range(2):
        change_case(store, 1, later, "first", seen)
        add_note(store, 1, "first", "They called.")
    with pytest.raises(InputError, match="has changed since"):
        change_case(store, 1, Details("Owner", "R-2", date(2024, 4, 1)), "second", seen)
    with pytest.raises(InputError, match="has changed since"):
        close_case(store, 1, "second", "", seen)
    for _ in range(2):
        close_case(store, 1, "first", "", seen + 1)
    with pytest.raises(InputError, match="has changed since"):
        change_case(store, 1, Details("Owner", "R-1", DEADLINE), "second", seen)
    case = view(store)
    assert (case["status"], case["reference"]) == ("closed", "R-1")
    assert [note["kind"] for note in case["notes"]] == ["open", "deadline", "note", "closed"]


def test_a_subject_is_found_by_part_of_its_name_in_any_spelling(store):
    WatchedSite(store, "https://mybank.example.sa", name="مصرف الإنماء")
    WatchedSite(store, "https://a.example.sa", name="مستشفى الملك عبدالله", organisation="Al-Nada")
    WatchedSite(store, "https://b.example.sa", name="صيدلية الملك", organisation="al nada")
    with store.reading() as connection:
        for typed in ("الانماء", "إِنمـاء", "الانما مصرف", "MYBANK", "mybank.example.sa"):
            assert site_named(connection, typed).id == 1
        for typed in ("مستشفي", "عبد الله", "صيدليه", "الملك", "NADA"):
            assert [site.id for site in organisation_named(connection, typed).sites] == [2, 3]
        for typed, cause in [("الملك", "several"), ("bank.example.sa", "no listed"), ("-", "no")]:
            with pytest.raises(InputError, match=cause):
                site_named(connection, typed)


def test_an_imported_file_is_no_recheck(store):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    pass_the_deadline(store)
    site.backfill(policy_html(), store.clock.now())
    assert view(store)["status"] == "open"


def test_a_case_covers_all_of_an_organisations_sites(store):
    first = WatchedSite(store, organisation="شركة الندى").see(policy_html(), LACKING, LACKING)
    second = WatchedSite(store, "https://two.example.sa", organisation="شركه الندى").see(NO_POLICY)
    WatchedSite(store, "https://stranger.example.sa").see(NO_POLICY)
    open_case(store, "شركة الندى", Details(deadline=DEADLINE), "author")
    gaps = {(gap["site_id"], gap["key"]) for gap in view(store)["gaps"]}
    assert {(first.id, "breach"), (first.id, "storage"), (second.id, "policy_gone")} <= gaps
    assert {site for site, _ in gaps} == {first.id, second.id}
    assert (first.id, "dpo") not in gaps  # it is only advised

    close_case(store, 1, "author")
    number = opened(first, "breach", "policy_gone")
    pass_the_deadline(store)
    first.see(policy_html())
    assert view(store, number)["status"] == "open"
    second.see(ENGLISH)
    assert view(store, number)["status"] == "fixed"


def test_a_new_deadline_opens_a_case_again_and_a_closed_one_is_left_alone(store):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    pass_the_deadline(store)
    site.see(LACKING)
    change_case(store, 1, Details("Other", "R-1", DEADLINE), "author")
    assert (view(store)["status"], view(store)["owner"]) == ("overdue", "Other")
    change_case(store, 1, Details(deadline=date(2024, 4, 1)), "author")
    assert (view(store)["status"], view(store)["gaps"][0]["outcome"]) == ("open", None)
    add_note(store, 1, "author", "They called.")
    close_case(store, 1, "author", "Referred on")
    pass_the_deadline(store, date(2024, 4, 1))
    site.see(policy_html())
    assert view(store)["status"] == "closed"
    assert [note["text"] for note in view(store)["notes"][-3:]] == [
        *("2024-04-01", "They called.", "Referred on")
    ]


def test_bad_input_opens_no_case(store):
    site = WatchedSite(store).see(LACKING)
    for attempt, cause in [
        (lambda: opened(site, "sharing"), "has the gap"),
        (lambda: opened(site, "typo"), "is not a gap"),
        (lambda: opened(site, deadline=date(2024, 1, 1)), "has passed"),
        (
            lambda: opened(WatchedSite(store, "https://b.example.sa").see(DOWN)),
            "no gap is on record",
        ),
        (lambda: open_case(store, "Nobody", Details(deadline=DEADLINE), ""), "no listed site"),
        (lambda: view(store), "no case 1"),
    ]:
        with pytest.raises(InputError, match=cause):
            attempt()

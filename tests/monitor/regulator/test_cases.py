from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from classifier.laws.law import Article, Law
from crawler.crawl import kept_warm
from db import tables as t
from documents.errors import InputError
from monitor.laws.library import add_law
from monitor.pipeline.case_rechecks import settle_cases
from monitor.pipeline.schedule import run_what_is_due
from monitor.regulator.cases.actions import Details, add_note, change_case, close_case, open_case
from monitor.regulator.cases.letter import draft_letter
from monitor.regulator.cases.views import case_view
from monitor.rendering.printouts.word import as_docx
from monitor.runtime.progress import silent
from monitor.trends.periods import end_of_day
from tests.support.outcomes import HOSTILE, docx_text
from tests.support.policies import ENGLISH, SECTIONS, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite
from tests.support.web import home_page

DEADLINE = date(2024, 3, 1)
LACKING = policy_html("breach")


def opened(site, *keys, deadline=DEADLINE):
    return open_case(site.store, site.url, Details("Owner", "R-1", deadline), "author", keys)


def view(store, number=1):
    settle_cases(store)
    with store.reading() as connection:
        return case_view(connection, number)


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
    with store.reading() as connection:
        assert case_view(connection, 1)["status"] == "fixed"
        assert connection.scalar(select(func.count()).select_from(t.outbox)) == 0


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
    ("page", "outcome"), [(DOWN, "unread"), (ENGLISH, "unread"), (NO_POLICY, "remains")]
)
def test_a_site_that_could_not_be_read_is_never_marked_fixed(store, page, outcome):
    site = WatchedSite(store).see(LACKING)
    opened(site, "breach")
    site.see(policy_html())
    assert (view(store)["status"], view(store)["gaps"][0]["now"]) == ("open", "fixed")
    pass_the_deadline(store)
    site.see(page)
    assert (view(store)["status"], view(store)["gaps"][0]["outcome"]) == ("overdue", outcome)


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


def test_the_letter_quotes_gaps_and_articles_and_asks_for_review(store):
    site = WatchedSite(store, name=HOSTILE).see(policy_html(), LACKING, LACKING)
    opened(site)
    add_note(store, 1, "author", "An internal remark")
    add_law(store, "pdpl", Law((Article("20", "The text of the article."),)), "pdpl")
    english, arabic = (docx_text(as_docx(draft_letter(store, 1, each))) for each in ("en", "ar"))
    for part in (
        *("A person must review", HOSTILE, "R-1", "1 March 2024 (20 Sha"),
        *("PDPL Article 20\nThe text of the article.", SECTIONS["breach"][1]),
        "How data is stored | Not found in the policy",
    ):
        assert part in english
    assert "internal remark" not in english
    assert "يجب أن يراجع" in arabic
    site.see(policy_html())
    assert "Breach" not in docx_text(as_docx(draft_letter(store, 1, "en")))

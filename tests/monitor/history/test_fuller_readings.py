"""After an upgrade a page may be read more fully, in the very check that first sees an edit."""

from datetime import date

import pytest

from classifier.catalogue import CONCERNS
from documents.reading import read_policy
from documents.snapshot import Part
from monitor.operations.verify import verify
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.opening import open_case
from monitor.regulator.cases.views import case_view
from tests.support.outcomes import IMPLIED_CONSENT
from tests.support.policies import SECTIONS, policy_html
from tests.support.watching import WatchedSite

SELLS = "يحق لنا بيع بياناتك الشخصية لأي طرف ثالث دون إشعارك."
GAINED = ("أحكام أخرى", IMPLIED_CONSENT, "قد ننقل بياناتك الشخصية إلى خارج المملكة لأي غرض.")
FOR_YEARS = ("مدة الاحتفاظ", SECTIONS["retention"][1].replace("30 يومًا", "10 سنوات"))


class Site(WatchedSite):
    """A page is a tuple of parts."""

    def _read(self, parts):
        return read_policy(parts), parts, parts[0].url


def part(path, html, rendered=False):
    headers = {"content-type": "text/html"}
    return Part(f"https://shop.example.sa/{path}", html.encode(), headers, rendered)


def followed(*without, gained=(), **edits):
    """The gain is a further page."""
    page = part("privacy", policy_html(*without, **edits))
    return (page, part("more", policy_html(*SECTIONS, more=gained))) if gained else (page,)


def unfolded(*without, gained=(), **edits):
    """The gain is what the browser now unfolds."""
    more = {"more": gained} if gained else {}
    return (part("privacy", policy_html(*without, **edits | more), rendered=True),)


def upgraded(store, old, new):
    return Site(store).see(old, old).see(new, fuller=True).see(new, new)


@pytest.mark.parametrize("read", [followed, unfolded])
@pytest.mark.parametrize(
    ("without", "edits", "lost"),
    [(["breach"], {}, {"breach"}), ([], {"retention": FOR_YEARS}, {"retention_longer"})],
)
def test_the_edit_alerts_once_and_the_gain_does_not(store, read, without, edits, lost):
    site = upgraded(store, read(), read(*without, gained=GAINED, **edits))
    assert (site.alerts, len(site.versions), verify(store).damage) == ([lost], 2, [])
    assert site.see(read(gained=GAINED)).status["regressions"] == []


def test_a_sentence_put_into_the_page_that_was_read_before_alerts(any_store):
    site = upgraded(any_store, followed(), followed(gained=GAINED, extra=SELLS))
    (alert,) = site.alerts
    quotes = {quote for key in alert for change in site.changes(key) for quote in change.new_quotes}
    assert quotes == {SELLS}


@pytest.mark.parametrize("read", [followed, unfolded])
def test_a_gain_alone_is_no_version(store, read):
    site = upgraded(store, read(), read(gained=GAINED))
    assert (site.alerts, len(site.versions)) == ([], 1)


@pytest.mark.parametrize("cut", ["… اقرأ المزيد", "...", " المزيد", ""])
def test_a_teaser_that_unfolds_into_worse_words_is_no_edit(store, cut):
    start = "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث"
    whole = ("مشاركة البيانات", f"{start} إلا شركات الإعلان وأي جهة نراها مناسبة.")
    site = upgraded(
        store, unfolded(sharing=(whole[0], start + cut)), unfolded(sharing=whole, gained=GAINED)
    )
    assert (site.alerts, site.status["regressions"]) == ([], [])


def test_a_loss_that_the_next_fetch_does_not_show_is_no_alert(store):
    site = Site(store).see(unfolded()).see(unfolded("breach", gained=GAINED), fuller=True)
    assert [change.status for change in site.changes("breach")] == ["suspected"]
    site.see(*[unfolded(gained=GAINED)] * 2)
    assert (site.alerts, site.status["regressions"]) == ([], [])


@pytest.mark.parametrize("read", [followed, unfolded])
def test_a_new_spelling_is_no_edit(store, read):
    heading, promise = SECTIONS["sharing"]
    respelled = (heading, promise.replace("أي", "اي").replace("الشخصية", "الشخصية،"))
    site = upgraded(store, read(), read(sharing=respelled, gained=(*GAINED, SELLS)))
    assert (site.alerts, len(site.versions)) == ([], 1)


@pytest.mark.parametrize("read", [followed, unfolded])
def test_a_denial_that_loses_its_first_word_alerts(store, read):
    said = "نبيع بياناتك الشخصية لشركات الإعلان ولأي طرف ثالث."
    old, new = (("مشاركة البيانات", text) for text in (f"لا {said}", said))
    assert len(upgraded(store, read(sharing=old), read(sharing=new, gained=GAINED)).alerts) == 1


@pytest.mark.parametrize("read", [followed, unfolded])
@pytest.mark.parametrize(
    ("sentence", "alerts"),
    [
        ("لن نبيع بياناتك الشخصية ولن نشاركها مع أي طرف ثالث.", 0),
        ("لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث إلا شركات الإعلان وأي جهة نراها.", 1),
        (SELLS, 1),
    ],
)
def test_a_rewording_is_judged_by_its_own_words(store, read, sentence, alerts):
    gained = (*GAINED, "يجوز لنا بيع بياناتك الشخصية ومشاركتها مع أي طرف ثالث.")
    site = upgraded(store, read(), read(sharing=(SECTIONS["sharing"][0], sentence), gained=gained))
    assert len(site.alerts) == alerts


def test_a_concern_that_the_site_added_meanwhile_keeps_its_case_open(store):
    site = Site(store).see(followed("breach"))
    open_case(store, site.url, Details(deadline=date(2025, 1, 1)), "author", ["breach"])
    edited = followed("breach", gained=GAINED, extra=SELLS)
    (alert,) = site.see(edited, fuller=True).see(edited).alerts
    assert {gap["key"] for gap in case_view(store, 1)["gaps"]} - {"breach"} == alert & {*CONCERNS}
    assert alert & {*CONCERNS}

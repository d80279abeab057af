import io
import re
import zipfile
from datetime import timedelta
from operator import itemgetter

import lxml.html
import pypdfium2
import pytest

from crawler.browser import find_browser
from documents.errors import InputError
from monitor.i18n.typed_dates import day_of
from monitor.pipeline.reviewing import Decision, review_regression
from monitor.regulator.reports.figures import Request, report_figures
from monitor.regulator.reports.period import choose_period
from monitor.regulator.reports.printout import report_printout
from monitor.rendering.printouts import Printout, Quote, Text
from monitor.rendering.printouts.formats import typeset
from monitor.research.audits.labelling import add_labels
from monitor.research.audits.sampling import draw_audit
from tests.support.outcomes import HOSTILE, IMPLIED_CONSENT, NOW, day, docx_text, two_quarters
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import DOWN, WatchedSite


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("history")) as store:
        two_quarters(store)
        yield store


def made(store, file_format, language="en", **request):
    figures = report_figures(store, Request(**request))
    return typeset(report_printout(store, figures, language), file_format)


def test_the_figures_of_a_quarter(history):
    figures = report_figures(history, Request())
    overall, same = figures["overall"], figures["same_sites"]
    assert figures["period"]["label"] == "2024-Q1"
    counts = [overall[key] for key in ("sites", "assessed", "not_arabic", "no_policy", "unread")]
    assert counts == [6, 3, 1, 1, 1]
    assert same["sites"] == 2  # the clinic is new, and would have hidden the shop's gain
    moved = itemgetter("before", "after", "up", "down")
    assert moved(same["findings"]["rights"]) == (0.5, 1, 1, 0)
    assert moved(same["findings"]["breach"]) == (1, 0.5, 0, 1)
    counted = itemgetter("key", "count", "earlier", "open")
    assert list(map(counted, figures["regressions"])) == [("breach", 1, 0, 1)]
    next_quarter = report_figures(history, Request("2024-Q2"))
    assert list(map(counted, next_quarter["regressions"])) == [("breach", 0, 1, 1)]
    one = report_figures(history, Request(sector="ecommerce", names=True))
    assert (one["overall"]["sites"], one["same_sites"]["sites"], one["regressions"]) == (2, 1, [])


def test_a_past_period_shows_regressions_as_they_stood_then_less_the_dismissed(any_store):
    bank = two_quarters(any_store)["bank"]
    bank.backfill(policy_html(), day("2024-04-05"))
    restored = [
        report_figures(any_store, Request(period))["regressions"][0]["restored"]
        for period in ("2024-Q1", "2024")
    ]
    assert restored == [0, 1]
    review_regression(any_store, bank.id, "breach", day("2024-03-01"), Decision("a", False))
    assert report_figures(any_store, Request("2024"))["regressions"] == []


@pytest.mark.parametrize("language", ["ar", "en"])
def test_sites_are_named_only_on_request_and_their_names_stay_text(history, language):
    assert "example.sa" not in str(report_figures(history, Request()))
    assert HOSTILE not in docx_text(made(history, "docx", language))
    assert HOSTILE in docx_text(made(history, "docx", language, names=True))
    page = lxml.html.fromstring(made(history, "html", language, names=True))
    assert (page.xpath("//script"), HOSTILE in page.text_content()) == ([], True)


def test_the_word_file_has_every_section(history):
    said = docx_text(made(history, "docx"))
    assert "First quarter of 2024, All sectors\n1 January 2024 (19 Jumada" in said
    assert "Second quarter of 2024, so far" in docx_text(made(history, "docx", period="2024-Q2"))
    assert "listed (6), 5 could be read. A privacy policy was found on 4 of those, or 80%" in said
    assert "Breach notification | 100% | 50% | −50.0 | – | 0 | 1" in said
    assert "All sectors | 6 | 3 | 1 | 1 | 1 | 0" in said
    for section in ("What the policies cover", "The commonest gaps", "Regressions", "Method"):
        assert f"\n{section}\n" in said


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """Eight unrelated banks, of which seven take on a concern, three shops and one clinic."""
    with open_store(tmp_path_factory.mktemp("crowd")) as store:
        store.clock.time = NOW
        worse = policy_html(extra=IMPLIED_CONSENT)
        for number, sector in enumerate(["finance"] * 8 + ["ecommerce"] * 3 + ["health"]):
            site = WatchedSite(store, f"https://site{number}.example.sa", sector=sector)
            site.backfill(policy_html(), day("2023-12-01"))
            site.backfill(worse if number < 7 else policy_html(), day("2024-03-01"))
        yield store


def test_concerns_stand_beside_the_scores_and_are_quoted_only_with_names(crowd, monkeypatch):
    monkeypatch.setattr("monitor.research.analyses.study.template_families", lambda _: {})
    said, named = (docx_text(made(crowd, "docx", names=names)) for names in (False, True))
    assert "58% of the policies have a clause that appears to be at odds" in said
    assert "Use is taken as consent | Implementing Regulation Article 11(1) | 7 | 58%" in said
    assert re.search(r"With a concern \| 0% \| 58% \| \+58.3\*? \| \+[\d.]+ to \+[\d.]+ \| 7", said)
    assert (IMPLIED_CONSENT in said, named.count(IMPLIED_CONSENT)) == (False, 7)
    for row in (row for row in named.split("\n") if re.search(r"\| (Mean s|S)core$", row)):
        assert re.search("Article 12.*[Cc]oncern", row)


def test_a_small_sector_is_not_given_away_even_by_subtraction(crowd, history):
    rows = {
        point["sector"]: point["sites"] for point in report_figures(crowd, Request())["sectors"]
    }
    assert rows == {"finance": 8, "*": 4}
    assert "Health" not in docx_text(made(crowd, "docx"))
    assert len(report_figures(crowd, Request(names=True))["sectors"]) == 3
    assert report_figures(history, Request())["sectors"] == []
    for sector in ("health", "ecommerce"):  # the combined row, less the shops, is the clinic
        with pytest.raises(InputError, match="give them away"):
            report_figures(crowd, Request(sector=sector))
    assert report_figures(crowd, Request(sector="finance"))["same_sites"]["sites"] == 8
    assert report_figures(crowd, Request(sector="ecommerce", names=True))["overall"]["sites"] == 3


def test_a_sector_that_was_small_is_not_given_away_by_the_others_pasts(store):
    store.clock.time = NOW
    for number, sector in enumerate(["finance"] * 4 + ["ecommerce"] * 3 + ["health"] * 3):
        site = WatchedSite(store, f"https://site{number}.example.sa", sector=sector)
        for when in ["2023-12-01"] * (number < 8) + ["2024-03-01"]:  # one clinic, and then three
            site.backfill(policy_html(), day(when))

    def shown(**request):
        figures = report_figures(store, Request(**request))
        return [point["period"] for point in figures["quarters"]], figures["same_sites"]["sites"]

    both = ["2023-Q4", "2024-Q1"]
    assert (shown(), shown(sector="finance")) == ((both, 8), (both, 4))
    assert shown(sector="ecommerce") == shown(sector="health") == (["2024-Q1"], 0)
    assert shown(sector="health", names=True) == (both, 1)
    assert "could be worked out from it" in docx_text(made(store, "docx", sector="health"))


def test_a_mean_is_rounded_once(store):
    store.clock.time = NOW
    for number in range(13):
        page = policy_html(rights=SECTIONS["rights"][: 3 if number < 11 else 4])
        WatchedSite(store, f"https://s{number}.example.sa").backfill(page, day("2024-03-01"))
    met = [site["article_12"] for site in report_figures(store, Request(names=True))["named_sites"]]
    mean = sum(met) / 13
    assert report_figures(store, Request())["overall"]["mean_article_12"] == mean != round(mean, 2)
    assert f"On average, {mean:.1f} of the 12" in docx_text(made(store, "docx"))


def test_arabic_runs_right_to_left_in_word_and_stray_characters_do_not_break_it():
    blocks = [Text("انظر https://example.sa/a اليوم"), Quote("نص\x00\x0b\u202e")]
    content = typeset(Printout("ar", "عنوان", "", "", day_of(NOW), blocks), "docx")
    body = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml").decode()
    assert body.count("<w:bidi/>") == 5  # four paragraphs, and the section
    assert "<w:r><w:rPr/><w:t>https://example.sa/a</w:t></w:r>" in body
    assert docx_text(content).endswith("\nنص")


@pytest.mark.skipif(not find_browser(), reason="needs Chromium")
def test_the_pdf_is_a4_with_numbered_pages(history):
    pdf = pypdfium2.PdfDocument(made(history, "pdf", names=True))
    pages = [page.get_textpage().get_text_bounded() for page in pdf]
    assert [round(side) for side in pdf[0].get_size()] == pytest.approx([595, 842], abs=1)
    assert "Marsad, data as of 10 April 2024 (1 Shawwal 1445 AH) 2" in " ".join(pages[1].split())
    assert "<script>" in "".join(pages)


def test_without_a_browser_a_pdf_gets_a_clear_error(history, monkeypatch):
    monkeypatch.setattr("monitor.rendering.printouts.pdf.find_browser", lambda: None)
    with pytest.raises(InputError, match=r"needs Chromium.*DOCX"):
        made(history, "pdf")


def test_a_report_with_nothing_assessed_says_so(store):
    with pytest.raises(InputError, match="no site had been checked"):
        made(store, "docx")
    WatchedSite(store).see(DOWN)
    assert "No Arabic policy could be assessed" in docx_text(made(store, "docx"))


def test_the_method_gives_a_finished_audit(store):
    WatchedSite(store).see(policy_html())
    draw_audit(store, "a", 2)
    add_labels(store, "a", "first", {1: True})
    assert report_figures(store, Request())["audit"] is None
    add_labels(store, "a", "first", {2: True})
    assert "In a blind audit" in docx_text(made(store, "docx"))


@pytest.mark.parametrize(
    ("asked", "days"),
    [
        (("2023-q4", None, None), "2023-10-01 2023-12-31"),
        (("٢٠٢٤-02", None, None), "2024-02-01 2024-02-29"),
        (("2024", None, None), "2024-01-01 2024-04-10"),
        ((None, "2023-09-14", "2023-11"), "2023-09-14 2023-11-30"),
        ((None, "2024-03", None), "2024-03-01 2024-04-10"),
        ((None, None, None), "2024-04-01 2024-04-10"),  # there is no history before this quarter
    ],
)
def test_periods(asked, days):
    period = choose_period(*asked, NOW, NOW - timedelta(days=2))
    assert f"{day_of(period.start)} {day_of(period.end)}" == days


@pytest.mark.parametrize(
    "asked",
    [
        ("2024-Q5", None, None),
        ("2024-Q3", None, None),
        ("2024", "2024-01-01", None),
        (None, "2024-03-01", "2024-02-01"),
    ],
)
def test_periods_that_make_no_sense(asked):
    with pytest.raises(InputError):
        choose_period(*asked, NOW, None)

import io
import re
import unicodedata
from datetime import date, timedelta
from zipfile import ZipFile

import docx
import lxml.html
import pytest
from docx.oxml.ns import qn
from PIL import Image
from sqlalchemy import select

from classifier.laws.law import Article, Law
from classifier.remedies import REMEDIES
from db import tables as t
from documents.errors import InputError
from monitor.laws.library import add_law
from monitor.pipeline.reviewing import Decision, review_regression
from monitor.regulator.cases.actions import Details, add_note, close_case
from monitor.regulator.cases.letter import draft_letter
from monitor.regulator.cases.opening import open_case
from monitor.regulator.cases.views import case_view
from monitor.rendering.printouts.formats import typeset
from monitor.settings.letters import LetterOptions
from tests.support.dashboard import Dashboard
from tests.support.outcomes import HOSTILE, IMPLIED_CONSENT, docx_text
from tests.support.policies import ENGLISH, SECTIONS, policy_html
from tests.support.scripted import DOUBTFUL, ScriptedModel
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

WHOLE, LACKING = policy_html(), policy_html("breach")


def opened(site, *keys, reference="R-1"):
    details = Details("desk-7", reference, date(2024, 6, 1))
    return open_case(site.store, site.url, details, "author", keys)


def letter(store, language="en", number=1):
    return docx_text(typeset(draft_letter(store, number, language), "docx"))


def keeping(period):
    heading, sentence = SECTIONS["retention"]
    return policy_html(retention=(heading, sentence.replace("30 يومًا", period)))


def test_it_quotes_gaps_concerns_and_articles_and_says_what_to_do(store):
    site = WatchedSite(store, name=HOSTILE)
    site.see(
        policy_html(extra=IMPLIED_CONSENT), *[policy_html("breach", extra=IMPLIED_CONSENT)] * 2
    )
    opened(site)
    add_note(store, 1, "author", "An internal remark")
    add_law(store, "pdpl", Law((Article("20", "The text of the article."),)), "pdpl")
    english = letter(store)
    for part in (
        *(HOSTILE, "R-1", "1 June 2024 (24 Dhu", SECTIONS["breach"][1], *REMEDIES["storage"]),
        "PDPL Article 20\nThe text of the article.",
        "How data is stored\nPDPL Article 12 | Not found in the policy",
        f"Article 11(1), with which it appears to be at odds:\n{IMPLIED_CONSENT}",
    ):
        assert part in english
    assert not re.search("internal remark|desk-7", english)


def test_it_says_when_only_a_foreign_law_is_named(store):
    foreign = "نلتزم باللائحة العامة لحماية البيانات في الاتحاد الأوروبي (GDPR)."
    opened(WatchedSite(store).see(policy_html(extra=foreign)))
    assert f"whose scope is set by PDPL Article 2:\n{foreign}" in letter(store)
    assert "Names only a foreign law" in Dashboard(store).words("/cases/1", lang="en")


def test_it_quotes_the_policy_as_it_is_today(store):
    site = WatchedSite(store).see(WHOLE, *[keeping("10 سنوات")] * 2)
    opened(site, "retention_longer")
    assert "10 سنوات" in letter(store)
    site.see(*[keeping("3 سنوات")] * 2)
    said = letter(store)
    assert re.search("used to say\n.*30 يومًا.*\n.*it now says\n.*3 سنوات", said)
    assert "10 سنوات" not in said


def test_a_failed_check_brings_no_gap_back_and_a_lost_policy_is_not_quoted(store):
    site = WatchedSite(store).see(WHOLE, *[policy_html("rights")] * 2)
    opened(site, "rights", "right_access", "right_correct")
    site.see(DOWN)
    assert "Looked at on | 31 January 2024" in letter(store)  # the last reading, a week before
    for page in (WHOLE, DOWN, NO_POLICY):
        site.see(page)
        assert {gap["now"] for gap in case_view(store, 1)["gaps"]} == {"fixed"}
        with pytest.raises(InputError, match="no gap of case 1 remains"):
            letter(store)
    site.see(NO_POLICY, NO_POLICY)
    assert "We found no privacy policy" in letter(store)
    assert "Right of access" not in letter(store)


def test_a_doubtful_regression_is_in_no_letter_until_a_person_confirms_it(store, monkeypatch):
    heading, sentence = SECTIONS["protection"]
    softer = sentence.replace("نحمي", "نحمي عادةً")
    ScriptedModel(store, monkeypatch, worse={softer: DOUBTFUL})
    site = WatchedSite(store).see(WHOLE, *[policy_html(protection=(heading, softer))] * 2)
    opened(site)
    assert softer not in letter(store)
    with store.reading() as connection:
        (doubt,) = connection.execute(select(t.changes).filter_by(status="doubtful"))
    review_regression(store, site.id, doubt.key, doubt.at, Decision("a", True))
    assert softer in letter(store, number=opened(site))


def test_a_dismissed_or_unconfirmed_regression_is_in_no_letter(store):
    site = WatchedSite(store).see(WHOLE, LACKING)
    with pytest.raises(InputError, match="has the gap"):
        opened(site, "breach")  # no second fetch has shown it yet
    opened(site.see(LACKING))
    assert "Breach" in letter(store)
    review_regression(store, site.id, "breach", site.changes("breach")[0].at, Decision("a", False))
    now = {gap["key"]: gap["now"] for gap in case_view(store, 1)["gaps"]}
    assert (now["breach"], "Breach" in letter(store)) == ("withdrawn", False)


def test_it_never_asks_for_a_day_that_has_passed_and_an_ended_case_has_none(store):
    opened(WatchedSite(store).see(ENGLISH))
    assert re.search("(?s)other than Arabic.*recommendation.*publish by 1 June", letter(store))
    store.clock.time += timedelta(days=200)
    assert "ended on 1 June" in letter(store)
    assert "publish by" not in letter(store)
    close_case(store, 1, "author")
    with pytest.raises(InputError, match="has ended"):
        letter(store)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_it_is_fit_to_send_with_or_without_the_settings(store, tmp_path, language):
    opened(WatchedSite(store).see(LACKING), "storage", "dpo")
    assert not re.search(
        r"(?i)[\[\]{}]|marsad|مرصد|draft|مسودة|model|None", letter(store, language)
    )
    Image.new("CMYK", (900, 300)).save(logo := tmp_path / "logo.jpg")
    given = {"authority": {"ar": "هيئة المثال", "en": "Example Authority"}, "logo": logo}
    given |= {"signatory": "S-1", "signatory_title": "T-1", "addressee": "A-1", "contact": "C-1"}
    store.settings.letters = LetterOptions(**given)
    printout = draft_letter(store, 1, language)
    word, page = typeset(printout, "docx"), lxml.html.fromstring(typeset(printout, "html"))
    for text in (docx_text(word), page.text_content()):
        assert all(
            part in text for part in (given["authority"][language], "S-1\nT-1", "A-1", "C-1")
        )
    assert "word/media/image1.png" in ZipFile(io.BytesIO(word)).namelist()
    assert page.xpath("//header/img")
    logo.write_text("no picture")
    with pytest.raises(InputError, match=r"letters\.logo"):
        letter(store)


@pytest.mark.parametrize("language", ["ar", "en"])
@pytest.mark.parametrize(("reference", "is_rtl"), [("2025-14/3", False), ("م ع-2025-14", True)])
def test_word_is_told_the_direction_of_every_run(store, language, reference, is_rtl):
    """ECMA-376, 17.3.2.30: a run with `rtl` has no Latin letter, and one without it no Arabic."""
    site = WatchedSite(store, "https://shop.example.sa/متجر", name="Café (KSA) مقهى")
    opened(site.see(LACKING), "dpo", "contact", reference=reference)
    content = typeset(draft_letter(store, 1, language), "docx")
    body = docx.Document(io.BytesIO(content)).element.body
    for run in body.iter(qn("w:r")):
        classes = set(map(unicodedata.bidirectional, run.text))
        assert not classes & ({"L"} if run.xpath("w:rPr/w:rtl") else {"R", "AL"}), run.text
    (own,) = (each for each in body.iter(qn("w:p")) if each.text == reference)
    assert bool(own.xpath("w:pPr/w:bidi")) == is_rtl
    mirrored = body.xpath("w:sectPr/w:bidi | w:tbl/w:tblPr/w:bidiVisual")
    assert len(mirrored) == (len(body.xpath("w:tbl")) + 1) * (language == "ar")
    assert ("(1)\xa0(ب)" if language == "ar" else "4(1)(b)") in docx_text(content)

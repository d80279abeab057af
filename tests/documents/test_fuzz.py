"""Whatever the bytes, reading ends in a named state."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from documents.html import page_digest
from documents.reading import read_policy
from documents.reasons import STATE_OF
from documents.sentences import sentences
from documents.snapshot import Part
from tests.documents.test_files import word_file
from tests.support.policy_texts import ENGLISH, SHOP, TERMS, TITLE, URL, lines, policy_page

TAGS = "div p h1 h2 ul li table tr td a b main nav footer form pre button dialog body title"
ATTRIBUTES = ["", ' class="modal"', ' id="x"', ' href="#x"', ' href="/privacy"', " hidden"]
PIECES = [
    *(f"<{tag}{attribute}>" for tag in TAGS.split() for attribute in ATTRIBUTES),
    *(f"</{tag}>" for tag in TAGS.split() * 4),
    *lines([*SHOP, *TERMS, *ENGLISH]) * 3,
    *[TITLE, "الشروط والأحكام", "© 2025", "عدد الزوار", "12", "جاري التحميل", "موافق", "<br>"] * 8,
    *[
        "<input>",
        "نستخدم الكوكيز",
        "<i data-cfemail='z'>",
        "<iframe srcdoc='<p>'>",
        "\0",
        "# ",
        "\n",
    ]
    * 4,
]
SOUP = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def check(*bodies, url=URL):
    parts = [Part(url, body, rendered=True) for body in bodies]
    reading = read_policy(parts)
    assert reading.state is STATE_OF[reading.reason]
    assert (reading.document is not None) == (reading.state in ("ok", "not_arabic"))
    assert all(len(page_digest(part)) == 64 for part in parts)
    if document := reading.document:
        assert all(s.text in document.blocks[s.block].text for s in sentences(document))
        assert document.from_json(document.to_json()).sha256 == document.sha256


@settings(max_examples=300)
@given(st.lists(SOUP, max_size=3), st.sampled_from([URL, f"{URL}#x", "a.md", "http://["]))
def test_tag_soup(texts, url):
    check(*(text.encode() for text in texts), url=url)


@given(st.sampled_from([b"", b"<html>", b"PK\x03\x04", b"%PDF-", b"\xff\xfe"]), st.binary())
def test_any_bytes(start, rest):
    check(start + rest)


@given(st.sampled_from([word_file(), policy_page().encode()]), st.integers(0, 99), st.binary())
def test_damaged_files(body, percent, damage):
    at = len(body) * percent // 100
    check(body[:at] + damage + body[at + len(damage) :])


@given(st.integers(0, policy_page().encode().index(b"</main>") - 1))
def test_a_page_cut_anywhere_in_its_policy_is_never_read(length):
    assert read_policy([Part(URL, policy_page().encode()[:length])]).document is None


@pytest.mark.timeout(60)  # these took minutes each while their cost grew with the square
@pytest.mark.parametrize("mark", [".", "؟", "1", " ", "(", "ـ"])
def test_a_long_run_of_one_character_is_read(mark):
    page = policy_page([*SHOP, ("", [f"نجمع بياناتك {mark * 150_000}x"])])
    document = read_policy([Part(URL, page.encode())]).document
    assert sentences(document)[-1].text.endswith("x")

from urllib.parse import unquote

import lxml.html
import pytest
from sqlalchemy import func, select

from db import tables as t
from monitor.web.shapes.of_a_policy import Checked
from tests.support.dashboard import Dashboard
from tests.support.observed import HOSTILE_POLICY, MARKUP, NO_BREACH
from tests.support.policies import ENGLISH, SECTIONS
from tests.support.stores import open_store
from tests.support.web_pages import policy_docx

PASTED = "\r\n".join(["سياسة الخصوصية", *(line for lines in SECTIONS.values() for line in lines)])


def check(dashboard, status=200, **fields):
    return lxml.html.fromstring(dashboard.submit("/check?lang=en", status, **fields).text)


def test_a_file_gets_its_verdicts_and_nothing_is_stored(dashboard, store):
    page = check(dashboard, files={"file": ("سياسة.html", NO_BREACH)})
    signs = {row.get("id"): row.find_class("verdict")[0].text for row in page.find_class("finding")}
    assert (signs["protection"], signs["breach"]) == ("✓", "✗")
    assert "Moderate" in page.find_class("figures")[0].text_content()
    assert SECTIONS["protection"][1] in unquote(
        page.xpath("//a[contains(@download, 'findings')]/@href")[0]
    )
    with store.reading() as connection:
        counts = [select(func.count()).select_from(table) for table in t.metadata.sorted_tables]
        assert not any(map(connection.scalar, counts))


def test_pasted_text_and_a_word_file_agree(dashboard):
    pasted = dashboard.post("/api/check", data={"text": PASTED}).json()
    word = dashboard.post("/api/check", files={"file": ("p.docx", policy_docx())}).json()
    assert pasted["score"] == word["score"] > 50
    assert Checked.model_validate(pasted).data_clauses


def test_markup_in_a_policy_stays_text(dashboard):
    page = check(dashboard, files={"file": (f"{MARKUP}.html", HOSTILE_POLICY)})
    assert not page.xpath("//*[@onerror]")
    assert MARKUP in page.find_class("policy")[0].text_content()


@pytest.mark.parametrize("body", [ENGLISH.encode(), b"%PDF-1.7 broken", b"\0\1\2", b""])
def test_what_is_no_arabic_policy_gets_no_score(dashboard, body):
    page = check(dashboard, files={"file": ("policy", body)})
    assert "no score" in page.find_class("notice")[0].text_content()
    assert not page.find_class("figures")


def test_an_empty_form_is_explained(dashboard):
    assert "No file or text" in check(dashboard, 400, text=" ").text_content()


def test_an_upload_over_the_limit_is_refused_by_name(tmp_path):
    with open_store(tmp_path, web={"upload_limit_mb": 1}) as store:
        dashboard = Dashboard(store)
        for size in (1_000_001, 3_000_000):
            page = check(dashboard, 413, files={"file": ("big.pdf", bytes(size))})
            assert "limit of 1 MB" in page.text_content()
        unannounced = (b"text=" + b"a" * 500_000 + b"&" for _ in range(4))
        form = {"content-type": "application/x-www-form-urlencoded"}
        assert dashboard.post("/api/check", content=unannounced, headers=form).status_code == 413

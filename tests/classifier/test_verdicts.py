import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.catalogue import FINDINGS, ITEMS
from classifier.findings import Assessment
from classifier.model import load_model
from classifier.verdicts import features
from classifier.verdicts.lexicon import word_of
from documents.document import Block, Document
from tests.support.assessed import assess, document, policy


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("ليس لك الحق في طلب حذف بياناتك الشخصية.", "right_destroy"),
        ("لا يحق للعميل الاطلاع على بياناته.", "right_access"),
        ("يحق لك أن تطلب حذف بياناتك.", "destruction"),
        ("قد نحدّث هذه السياسة من حين إلى آخر.", "consent"),
        ("أبلغنا فوراً إذا سُرقت كلمة مرورك.", "breach"),
        ("يحق لنا إبلاغ الجهات المختصة عن أي مستخدم يخالف الأنظمة.", "breach"),
        ("باستخدامك الموقع فإنك توافق على هذه السياسة.", "legal_basis"),
        ("إذا عطّلت ملفات الارتباط فقد لا تعمل بعض الصفحات.", "mandatory_optional"),
        ("لإيقاف النشرة اضغط رابط إلغاء الاشتراك في أسفل الرسالة.", "withdraw_consent"),
        ("يحترم تطبيق سنبلة خصوصيتك.", "controller_identity"),
        ("نستخدم بياناتك لتوصيل طلبك.", "processing_method"),
        ("لا تتردد في التواصل معنا.", "contact"),
        ("سنذكر تاريخ آخر تحديث في أعلى هذه الصفحة.", "last_updated"),
    ],
)
def test_near_misses_that_the_catalogue_rules_out(sentence, key):
    assert key not in assess(sentence).present


@pytest.mark.parametrize("word", ["بنحذف", "هنحذفها", "حذفناها", "يحذفونها", "نشيلها"])
def test_verb_forms_and_dialect_keep_their_concept(word):
    assert "delete" in word_of(word).concepts


def test_a_promise_never_to_share_counts():
    assert {"sharing", "recipients"} <= assess("لا نشارك بياناتك مع أي جهة.").present


def test_headings_alone_satisfy_nothing():
    headings = ("## حقك في حذف بياناتك", "## مشاركة البيانات مع الغير", "## مدة الاحتفاظ")
    assert not assess(*headings).present


def test_a_date_set_as_a_heading_counts():
    assert assess("## آخر تحديث: 5 مارس 2025").present == {"last_updated"}


def test_a_list_item_is_read_with_its_lead_in():
    assert "right_correct" in assess("يحق لك ما يلي:", "- تصحيح البيانات").present
    assert "right_correct" not in assess("لا يحق لك ما يلي:", "- تصحيح البيانات").present


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("ي", "ی").replace("ك", "ک"),
        lambda text: re.sub("[أإآ]", "ا", text).replace("ة", "ه"),
        lambda text: text.replace("ب", "بَـ").replace(" ", "\u200f "),
        lambda text: text.replace("لا", "\ufefb").replace("م", "\ufee3").replace("30", "٣٠"),
    ],
)
def test_spelling_changes_no_verdict_and_quotes_keep_it(respell):
    plain = load_model().assess(policy())
    text = Document(tuple(b._replace(text=respell(b.text)) for b in policy().blocks))
    respelt = load_model().assess(text)
    for key, finding in respelt.findings.items():
        assert finding.confidence == plain.findings[key].confidence
        assert finding.evidence == tuple(map(respell, plain.findings[key].evidence))
    assert [fact.value for fact in respelt.facts] == [fact.value for fact in plain.facts]


def test_one_unpunctuated_block_gives_the_same_categories():
    block = document(re.sub(r"[.\n]", " ", policy().text))
    expected = {"collection", "protection", "sharing", "retention", "rights", "breach"}
    assert load_model().assess(block).present & set(list(FINDINGS)[:9]) == expected


@given(st.lists(st.text(st.sampled_from("نجمع بياناتك لا 30٣.:@[]{}،\u200fxé"), max_size=80)))
def test_any_text_gives_a_whole_assessment_that_survives_storage(texts):
    text = Document(tuple(map(Block, texts)))
    assessment = load_model().assess(text)
    assert Assessment.from_json(assessment.to_json()) == assessment
    assert list(assessment.findings) == list(ITEMS)
    for finding in assessment.findings.values():
        assert 0.5 <= finding.confidence < 1
        assert finding.needs_review == (finding.confidence < 0.8)
        assert bool(finding.evidence) == finding.present
        assert all(quote in text.text for quote in finding.evidence)


@pytest.mark.parametrize(
    ("token", "concept"),
    [("وسنحذفها", "delete"), ("بموافقتكم", "agree"), ("توافق", "agree"), ("للبيانات", "data")],
)
def test_affixes_do_not_hide_a_concept(token, concept):
    assert concept in word_of(token).concepts


def test_a_sentence_is_judged_alike_in_any_company():
    alone = assess("يحق لك طلب حذف بياناتك.").chances("right_destroy")
    crowded = assess(*["لا نبيع ولا نشارك"] * 600, "يحق لك طلب حذف بياناتك.", "الاسم")
    assert crowded.chances("right_destroy").items() >= alone.items()


def test_a_question_states_nothing():
    assert not assess("هل نشارك بياناتك مع أطراف ثالثة؟").present


def test_the_shipped_weights_were_trained_on_these_features():
    assert load_model().scorer.features_digest == features.digest()


def test_judging_does_not_import_the_training_libraries():
    code = "import sys, classifier.model, classifier.changes; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"numpy", "sklearn", "scipy", "torch"} & set(loaded.split()) == {"numpy"}

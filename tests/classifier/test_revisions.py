"""Revisions that cut a policy in other places: lists, run-on sentences, headings and tables."""

import pytest

from classifier.changes.clauses import clauses
from classifier.changes.edit import Edit
from classifier.changes.version import Version
from classifier.model import load_model
from classifier.training.families import HARD, TUNING
from classifier.training.install import TEST_SET
from classifier.training.revision_lessons import from_revisions
from classifier.training.revisions import read_revisions
from classifier.training.trials import regressions
from documents.document import Block, Document
from documents.wording import essence
from tests.support.assessed import document, policy, versions, with_section, worse

SAFEGUARDS = [
    "تشفير البيانات أثناء النقل",
    "تقييد الوصول على الموظفين المخولين",
    "مراجعة الصلاحيات كل شهر",
    "حفظ نسخ احتياطية مشفرة",
    "تدريب العاملين على السرية",
    "فحص الأنظمة دورياً",
]
LEAD_IN = "نحمي بياناتك بالتدابير الآتية:"
AS_A_LIST = [LEAD_IN, *(f"- {one}" for one in SAFEGUARDS)]
AS_PROSE = [f"{LEAD_IN} {'، و'.join(SAFEGUARDS)}."]
CLAUSES = [
    "نستخدم رقم جوالك لتأكيد الطلب وتنسيق موعد التسليم،",
    "ولا نعطي رقمك لأي شركة إعلانات مهما كان السبب،",
    "ونحذف تسجيلات المكالمات بعد ثلاثين يوماً من إجرائها،",
    "وإذا عدلنا هذه السياسة فسنخبرك برسالة قبل سريان التعديل.",
]
PARTED = [
    "نستعمل رقم جوالك لتأكيد الطلب وترتيب موعد التسليم.",
    "لن نسلم رقمك لأي شركة إعلانات أياً كان السبب.",
    "تحذف تسجيلات المكالمات بعد 30 يوماً من إجرائها.",
    "سنبلغك برسالة قبل سريان أي تعديل على هذه السياسة.",
]
PERIODS = ["- سجل المحادثات: 12 شهرًا كحد أقصى", "- ملفات المستخدمين: 24 شهرًا بعد آخر نشاط"]
SALE = "- بيع بياناتك لأطراف ثالثة"


def edit(old, new):
    return Edit(*(Version(*one) for one in versions(old, new)))


def contents(text):
    titles = [Block(block.text, "item", 1) for block in text.blocks if block.kind == "heading"]
    return Document((*titles, *text.blocks))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (with_section(AS_A_LIST), with_section(AS_PROSE)),
        (with_section([" ".join(CLAUSES)]), with_section([f"{c.lstrip('و')}." for c in CLAUSES])),
        (with_section(["## مدة الاحتفاظ", *PERIODS]), with_section(["مدة الاحتفاظ.", *PERIODS])),
        (document("## مدة الاحتفاظ بالبيانات", *PERIODS), document(*PERIODS)),
        (policy(), contents(policy())),
    ],
    ids=["list", "run-on", "heading as a line", "no heading", "contents"],
)
def test_the_same_words_in_another_layout_are_no_edit(one, other):
    for old, new in ((one, other), (other, one)):
        assert not regressions(load_model(), old, new)
        assert edit(old, new).removed == edit(old, new).added == []


@pytest.mark.parametrize(
    "new",
    [
        ["## ما نفعله", SALE, "## ما لا نفعله", "- تتبع موقعك"],
        ["## ما نفعله", "- تحليل الزيارات", SALE, "- تتبع موقعك"],
    ],
    ids=["moved", "heading dropped"],
)
def test_an_item_that_leaves_its_denial_is_an_edit(new):
    old = ["## ما نفعله", "- تحليل الزيارات", "## ما لا نفعله", SALE, "- تتبع موقعك"]
    assert SALE[2:] in [one.text for one in edit(with_section(old), with_section(new)).removed]


def test_a_promise_may_become_an_item_under_a_heading_that_denies_it():
    old = ["## التزاماتنا", "لا نسألك عن حالتك الصحية.", "لن نتصل بجهة عملك أبداً."]
    new = ["## ما نمتنع عنه", "- السؤال عن حالتك الصحية.", "- الاتصال بجهة عملك."]
    assert not worse(with_section(old), with_section(new))


def test_a_long_sentence_is_cut_before_verbs_but_not_inside_a_list():
    assert clauses(" ".join(CLAUSES)) == CLAUSES
    assert clauses(AS_PROSE[0]) == AS_PROSE
    assert clauses(short := " ".join(CLAUSES[:2])) == [short]


def test_a_run_on_sentence_may_be_parted_and_reworded():
    joined, parted = with_section([" ".join(CLAUSES)]), with_section(PARTED)
    assert not worse(joined, parted) | worse(parted, joined)


@pytest.mark.parametrize("dropped", [1, 2, 3])
def test_a_clause_that_is_dropped_on_the_way_is_quoted_in_its_sentence(dropped):
    joined, left = " ".join(CLAUSES), PARTED[:dropped] + PARTED[dropped + 1 :]
    found = regressions(load_model(), with_section([joined]), with_section(left))
    assert {quote for change in found if change.sure for quote in change.before} == {joined}


def test_a_vague_clause_that_was_only_joined_to_a_plain_one_is_not_new():
    plain, vague = "نجمع اسمك ورقم جوالك وبريدك الإلكتروني", "نجمع معلومات عن جهازك وغيرها"
    parted, joined = (with_section([f"{plain}{stop}{vague}."]) for stop in (". ", "، و"))
    assert not regressions(load_model(), parted, joined)


def test_real_losses_cast_no_doubt_on_a_harmless_edit_beside_them():
    old, new = (f"هذه هي النسخة {n} من سياسة الموقع." for n in (3, 4))
    found = regressions(load_model(), policy(more=[old]), policy(rights=[], more=[new]))
    assert {change.key for change in found} == {
        "rights",
        "right_access",
        "right_correct",
        "right_destroy",
    }


def test_a_patch_teaches_about_its_own_sentence_only(tmp_path):
    patch = ["=== worse retention_longer", "< 30 يوماً", "> سنتين"]
    lines = ["=== policy", " ".join(CLAUSES), "=== polish", *PARTED, *patch]
    (tmp_path / "revisions_01.txt").write_text("\n".join(lines), "utf-8")
    lessons = from_revisions(read_revisions(tmp_path), load_model())
    taught = {one.question.sentence for one in lessons if one.answers["worse"]}
    assert taught == {CLAUSES[2], PARTED[2]}


def test_no_revised_policy_for_tuning_or_testing_is_trained_on():
    def long_lines(folder):
        blocks = (block for one in read_revisions(folder) for block in one.old.blocks)
        return {essence(block.text) for block in blocks if len(block.text.split()) > 20}

    trained, tuned, tested = map(long_lines, (HARD, TUNING, TEST_SET.parent))
    assert tested
    assert len(trained | tuned | tested) == len(trained) + len(tuned) + len(tested)

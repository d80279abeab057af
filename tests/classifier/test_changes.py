from dataclasses import replace

import pytest

from classifier.catalogue import gravity
from classifier.changes import track
from classifier.findings import Comparison, Finding
from documents.document import Document
from tests.support.assessed import document, kinds, policy, steps, versions, worse
from tests.support.policies import SECTIONS

ACCESS, CORRECT, DESTROY = SECTIONS["rights"][1:]
ALL_THREE = "يحق لك الوصول إلى بياناتك الشخصية وتصحيحها وحذفها."
KEPT_AT_HOME = "نخزن بياناتك داخل المملكة العربية السعودية ولا ننقلها إلى خارجها."


def keeping(period):
    return policy(retention=[f"نحتفظ ببياناتك الشخصية {period} بعد إغلاق الحساب ثم نتلفها."])


def reviewed(version, key, present, *quotes):
    text, assessment = version
    findings = assessment.findings | {key: Finding(present, 1.0, False, quotes, reviewed=True)}
    return text, replace(assessment, findings=findings)


def scored(version, **chances):
    """With these chances that its lines state `breach`."""
    said = [[text, {"breach": chance}] for text, chance in chances.items()]
    finding = Finding(bool(chances), max(chances.values(), default=1), False, tuple(chances))
    findings = version[1].findings | {"breach": finding}
    return version[0], replace(version[1], findings=findings, workings={"sentences": said})


def test_a_first_version_changes_nothing():
    assert steps([]) == []
    assert steps(versions(policy())) == [[]]


def test_a_deleted_section_regresses_gravest_first_with_its_quotes():
    changes = steps(versions(policy(), policy(rights=[])))[1]
    keys = [change.key for change in changes]
    assert keys == ["right_access", "right_correct", "right_destroy", "rights"]
    assert keys == sorted(keys, key=gravity)
    assert (changes[2].kind, changes[2].before) == ("regression", (DESTROY,))


@pytest.mark.parametrize(
    "now",
    [
        "يحق لك الوصول إلى بياناتك الشخصية وتصحيحها.",
        "يمكنك الاطلاع على معلوماتك وتعديلها.",
        "يحق لك الوصول إلى بياناتك الشخصية وتصحيحها، ولا يحق لك حذفها.",
    ],
)
def test_one_right_dropped_from_a_sentence(now):
    assert worse(policy(rights=[ALL_THREE]), policy(rights=[now])) - {"rights_waived"} == {
        "right_destroy"
    }


@pytest.mark.parametrize(
    "now", [f"لا {DESTROY}", "نقدّر ثقتك الغالية بنا ونعتز بها في بياناتك الشخصية."]
)
def test_a_right_denied_or_replaced_with_filler(now):
    assert worse(policy(), policy(rights=[ACCESS, CORRECT, now])) - {"rights_waived"} == {
        "right_destroy"
    }


def test_a_lead_in_turned_to_a_denial():
    items = ["- طلب حذف بياناتك", "- طلب تصحيح بياناتك"]
    old, new = policy(rights=["يحق لك:", *items]), policy(rights=["لا يحق لك:", *items])
    assert worse(old, new) >= {"rights", "right_destroy", "right_correct", "rights_waived"}


@pytest.mark.parametrize(
    "new",
    [
        Document(policy().blocks[::-1]),
        document(policy().text.replace("\n", " ").replace(".", "")),
        policy(rights=[ALL_THREE]),
        policy(rights=["لك ما يلي:", "- الاطلاع على بياناتك", "- تصحيحها", "- حذفها"]),
        policy(rights=[ACCESS, CORRECT, "متى أردت، بوسعك أن تسألنا محو معلوماتك."]),
        policy(sharing=["بياناتك ليست للبيع، ونمتنع عن إطلاع الغير عليها."]),
        policy(sharing=["لن نبيع معلوماتك.", "ولن نفصح عنها لأي جهة."]),
        policy(retention=["تبقى معلوماتك شهراً واحداً من إقفال حسابك، وبعده تُمحى."]),
        policy(more=["## الأطفال", "خدماتنا غير موجهة لمن هم دون 18 عاماً."]),
        policy(more=["## النقل", "قد ننقل بياناتك إلى خارج المملكة وفق ضوابط النظام."]),
    ],
)
def test_moved_reworded_and_added_text_is_no_regression(new):
    assert worse(policy(), new) == set()


def test_a_clause_removed_in_small_steps_is_weakened_and_then_lost_once():
    shorter = [
        "إذا وقع تسرب لبياناتك فسنشعرك ونبلغ الجهة المختصة.",
        "إذا وقع تسرب لبياناتك فسنشعرك.",
    ]
    history = [policy(), *(policy(breach=[s]) for s in [*shorter, "إذا وقع."]), policy(breach=[])]
    changes = [change for step in steps(versions(*history)) for change in step if change.sure]
    assert [change.key for change in changes] == ["promise_weakened"] * 2 + ["breach"]
    assert changes[0].before == (SECTIONS["breach"][1],)  # it said "without delay"
    assert changes[1].before == (shorter[0],)


def test_a_look_alike_that_keeps_the_finding_present_is_weakened():
    both, one, none = versions(document("clause", "alike"), document("alike"), document("other"))
    both, one = scored(both, clause=0.999, alike=0.6), scored(one, alike=0.6)
    assert kinds([both, one, none, both]) == [{"breach": "weakened"}, {}, {"breach": "restored"}]


@pytest.mark.parametrize(
    ("chances", "is_sure"),
    [({"clause": 0.9}, True), ({"clause": 0.6}, False), ({"clause": 0.95, "alike": 0.55}, False)],
)
def test_losing_a_doubtful_clause_is_for_review(chances, is_sure):
    old, new = versions(document("clause", "alike"), document("alike"))
    left = {text: chance for text, chance in chances.items() if text != "clause"}
    (change,) = track([scored(old, **chances), scored(new, **left)], lambda *_: Comparison())[
        1
    ].changes
    assert (change.key, change.is_worse, change.sure) == ("breach", True, is_sure)


def test_deleting_a_repetition_is_no_regression():
    twice = policy(rights=[ACCESS, CORRECT, DESTROY, "يمكنك طلب إتلاف بياناتك الشخصية."])
    assert worse(twice, policy()) == set()


def test_gains_are_improvements_until_something_was_lost():
    history = versions(policy(breach=[]), policy(), policy(breach=[]), policy())
    assert [step["breach"] for step in kinds(history)] == ["improvement", "regression", "restored"]


def test_a_review_outranks_the_model():
    old, new = versions(policy(), policy(breach=[]))
    assert kinds([reviewed(old, "breach", False), new]) == [{}]
    assert kinds([old, reviewed(new, "breach", True, ACCESS)]) == [{}]
    missed = reviewed(old, "dpo", True, SECTIONS["breach"][1])
    assert kinds([missed, new])[0]["dpo"] == "regression"


def test_a_review_is_not_the_sites_change():
    old, new = versions(policy(), policy(more=["شكراً لك."]))
    assert kinds([old, reviewed(new, "breach", False)]) == [{}]
    assert kinds([old, reviewed(new, "dpo", True, ACCESS)]) == [{}]


@pytest.mark.parametrize("period", ["لمدة 5 سنوات", "لمدة ٩٠ يوماً", "سنتين", "إلى أجل غير مسمى"])
def test_retention_longer(period):
    (change,) = steps(versions(keeping("لمدة 30 يوماً"), keeping(period)))[1]
    assert (change.key, change.kind) == ("retention_longer", "regression")
    assert "30" in change.before[0]
    assert period in change.after[0]


def test_retention_is_restored_only_when_as_short_as_before():
    periods = ["30 يوماً", "5 سنوات", "سنة واحدة", "شهراً واحداً", "7 أيام"]
    seen = kinds(versions(*map(keeping, periods)))
    assert [s.get("retention_longer") for s in seen] == [
        "regression",
        None,
        "restored",
        "improvement",
    ]


def test_a_period_lengthened_by_words_added_after_it():
    old, new = (policy(retention=[f"نحتفظ ببياناتك لمدة {p}."]) for p in ("سنة", "سنة ونصف"))
    assert worse(old, new) == {"retention_longer"}


def test_a_period_that_gives_way_to_need_has_lost_its_end():
    fixed, needed = keeping("لمدة سنتين"), keeping("طالما احتجنا إليها")
    assert "retention_longer" in worse(fixed, needed)
    assert not worse(needed, fixed)
    assert not worse(needed, keeping("للمدة اللازمة"))


def test_a_shorter_period_beside_a_new_one_is_not_longer():
    old = policy(retention=["نحتفظ بسجلات الدخول لمدة 30 يوماً."])
    new = policy(retention=["نحتفظ بسجلات الدخول لمدة 14 يوماً، وبالفواتير لمدة 10 سنوات."])
    assert not worse(old, new)


def test_a_further_promise_is_no_exception_to_the_first():
    old = policy(sharing=["لا نشارك بياناتك مع أي جهة."])
    new = policy(sharing=["لا نشارك بياناتك مع أي جهة، ولا نستخدمها إلا لتنفيذ طلبك."])
    assert not worse(old, new)


def test_periods_are_compared_for_the_same_data():
    logs, invoices = "نحتفظ بسجلات الدخول لمدة {}.", "نحتفظ بالفواتير لمدة {}."
    old = policy(retention=[logs.format("30 يوماً"), invoices.format("10 سنوات")])
    assert worse(old, policy(retention=[logs.format("سنتين"), invoices.format("10 سنوات")])) == {
        "retention_longer"
    }
    assert not worse(old, policy(retention=[invoices.format("عشرة أعوام"), logs.format("شهر")]))
    assert not worse(policy(retention=[logs.format("30 يوماً")]), old)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (SECTIONS["sharing"][1], "قد نبيع بياناتك الشخصية أو نشاركها مع أطراف ثالثة."),
        (SECTIONS["sharing"][1], "قد نشارك بياناتك الشخصية مع شركائنا."),
        (SECTIONS["sharing"][1], "لا نبيع بياناتك، لكننا قد نشاركها مع شركائنا التجاريين."),
        (SECTIONS["sharing"][1], "لا نبيع بياناتك الشخصية ولا نشاركها إلا مع شركائنا."),
        (SECTIONS["sharing"][1], "نبيع بياناتك الشخصية ونشاركها مع أي طرف ثالث."),
        ("لن نفصح عن معلوماتك إلا بأمر قضائي.", "يحق لنا الإفصاح عن معلوماتك لأي جهة نراها."),
        ("لا نشارك بياناتك إلا بموافقتك.", "نشارك بياناتك مع الغير دون موافقتك."),
        ("لا نبيع بياناتك لأي طرف.", "يجوز لنا مشاركة بياناتك مع شركات الإعلان."),
        ("لا نبيع بياناتك لأي طرف.", "قد نشارك بياناتك مع أطراف ثالثة."),
        ("لا نشارك بياناتك مع أي جهة.", "قد نقدم بياناتك لشركائنا لأغراضهم التسويقية."),
        ("نشارك عنوانك مع شركة الشحن.", "نشارك عنوانك مع شركة الشحن، وقد نبيع بياناتك للمعلنين."),
        ("لن نشارك بياناتك مع أي جهة.", "لن نشارك بياناتك مع أي جهة باستثناء شركائنا."),
        ("لا نشارك بياناتك إلا مع المحاكم.", "نشارك بياناتك مع المحاكم ومع شركات التسويق."),
    ],
)
def test_sharing_widened_and_restored(was, now):
    old, new = policy(sharing=[was]), policy(sharing=[now])
    seen = kinds(versions(old, new, old))
    assert [step.get("sharing_widened") for step in seen] == ["regression", "restored"]
    assert "sharing_widened" not in worse(new, old)


def test_an_exception_said_the_other_way_round_is_not_wider():
    old = policy(sharing=["لا نشارك بياناتك إلا مع شركات الشحن."])
    assert not worse(old, policy(sharing=["نشارك بياناتك مع شركات الشحن فقط."]))
    assert not worse(old, policy(sharing=["قد نشارك بياناتك مع شركات الشحن وحدها."]))


@pytest.mark.parametrize(
    "now", ["قد ننقل بياناتك إلى خارج المملكة.", "نخزن بياناتك في خوادم تقع في الولايات المتحدة."]
)
def test_transfer_started(now):
    assert "transfer_started" in worse(policy(more=[KEPT_AT_HOME]), policy(more=[now]))
    assert "transfer_started" not in worse(policy(more=[now]), policy(more=[KEPT_AT_HOME]))


def test_a_data_clause_made_vague():
    listed, purpose = SECTIONS["collection"][1:]
    vague = listed.replace("اسمك ورقم جوالك وبريدك الإلكتروني", "بعض المعلومات عنك")
    assert "vagueness" in worse(policy(), policy(collection=[vague, purpose]))

"""What a policy means: its stance, markers and concerns, and what an edit takes away."""

import pytest

from classifier.catalogue import CONCERNS, MARKERS
from classifier.findings import Comparison
from classifier.model import load_model
from tests.support.assessed import assess, policy, worse
from tests.support.policies import SECTIONS

WITHDRAW = "يمكنك سحب موافقتك في أي وقت."
WAIVER = "تتنازل عن حقك في الاطلاع على بياناتك وتصحيحها وحذفها."


def changes(*documents):
    return [step.changes for step in load_model().track(documents)[1:]]


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("تتنازل عن حقك في الاطلاع على بياناتك.", "right_access"),
        ("موافقتك نهائية ولا يجوز الرجوع عنها.", "withdraw_consent"),
        ("لسنا ملزمين بإبلاغك إذا تسربت بياناتك.", "breach"),
        ("لا نتحمل أي التزام بحماية بياناتك.", "protection"),
        ("يقصد بالإتلاف أي إجراء يجعل من المتعذر الاطلاع على البيانات.", "destruction"),
        ("نعالج بياناتك استناداً إلى [حدد المسوغ].", "legal_basis"),
    ],
)
def test_a_denial_a_definition_or_a_blank_is_no_finding(sentence, key):
    assert key not in assess(sentence).present


@pytest.mark.parametrize(
    ("key", "clause", "lawful"),
    [
        ("rights_waived", WAIVER, "قد نرفض طلب الحذف إذا ألزمنا النظام بحفظ البيانات."),
        ("consent_irrevocable", "موافقتك نهائية ولا يجوز الرجوع عنها.", WITHDRAW),
        (
            "consent_implied",
            "باستخدامك الموقع فإنك توافق على هذه السياسة.",
            "بتحديدك خانة الموافقة عند التسجيل فإنك توافق على هذه السياسة.",
        ),
        (
            "open_purpose",
            "يحق لنا استخدام بياناتك لأي غرض نراه مناسباً.",
            "لا نستخدم بياناتك لأغراض أخرى إلا بموافقتك.",
        ),
        (
            "indefinite_retention",
            "نحتفظ ببياناتك الشخصية إلى الأبد.",
            "نحتفظ ببياناتك ما دام حسابك قائماً.",
        ),
        (
            "free_disclosure",
            "قد نبيع بياناتك الشخصية للمعلنين.",
            "قد تنتقل بياناتك إلى المشتري في حال بيع الشركة أو اندماجها.",
        ),
        (
            "forced_marketing",
            "لا يمكنك إيقاف رسائلنا التسويقية.",
            "لا يمكنك إيقاف رسائل الخدمة مثل تأكيد الطلب.",
        ),
        (
            "slow_response",
            "نرد على طلبات ممارسة حقوقك خلال تسعين يوماً.",
            "نرد على طلبات ممارسة حقوقك خلال ثلاثين يوماً.",
        ),
        (
            "breach_untold",
            "نشعر سدايا بحوادث التسرب خلال عشرة أيام.",
            "نبلغ الجهة المختصة بأي تسرب للبيانات خلال 72 ساعة.",
        ),
        (
            "security_disclaimed",
            "لا نتحمل أي مسؤولية عن تسرب بياناتك أو فقدانها أياً كان السبب.",
            "لا توجد وسيلة نقل عبر الإنترنت آمنة تماماً.",
        ),
        (
            "law_disclaimed",
            "لا يسري علينا نظام حماية البيانات الشخصية السعودي.",
            "تخضع هذه السياسة لقوانين إنجلترا.",
        ),
    ],
)
def test_each_concern_and_its_lawful_look_alike(key, clause, lawful):
    assert assess(clause).findings[key].evidence == (clause,)
    assert not assess(lawful).present & CONCERNS.keys()


def test_a_foreign_law_is_marked_only_where_the_saudi_one_is_not_named():
    gdpr = "نلتزم باللائحة العامة لحماية البيانات (GDPR)."
    pdpl = "نلتزم بنظام حماية البيانات الشخصية في المملكة، ولك أن تشكو إلى سدايا."
    assert assess(gdpr).present & MARKERS.keys() == {"foreign_law"}
    assert assess(gdpr, pdpl).present & MARKERS.keys() == {"cites_pdpl", "names_sdaia"}
    assert not assess("تخضع هذه السياسة لأنظمة المملكة.").present & MARKERS.keys()


def test_a_right_turned_into_its_denial_is_a_loss_and_a_concern():
    final = policy(more=["## الموافقة", "موافقتك نهائية ولا يجوز الرجوع عنها."])
    keys = worse(policy(more=["## الموافقة", WITHDRAW]), final)
    assert keys >= {"withdraw_consent", "consent_irrevocable"}


@pytest.mark.parametrize(
    ("clause", "key"),
    [(WAIVER, "rights_waived"), ("قد نبيع بياناتك الشخصية للمعلنين.", "free_disclosure")],
)
def test_a_concern_is_never_an_improvement_and_is_restored_when_it_goes(clause, key):
    plain = policy(rights=[], sharing=[])
    came, went = changes(plain, policy(rights=[], sharing=[], more=["## أحكام", clause]), plain)
    assert {change.kind for change in came} == {"regression"}
    assert (key, (clause,), True) in [(c.key, c.after, c.sure) for c in came]
    assert (key, "restored", (1,)) in [(c.key, c.kind, c.restores) for c in went]


@pytest.mark.parametrize(
    ("was", "weaker", "reworded"),
    [
        (
            "سنخطرك بالبريد قبل أي تعديل على هذه السياسة.",
            "قد نخطرك بالبريد بعد تعديل هذه السياسة.",
            "لن نعدّل هذه السياسة قبل أن نراسلك بذلك.",
        ),
        (
            "نزودك بنسخة من بياناتك مجاناً.",
            "نزودك بنسخة من بياناتك مقابل مئة ريال.",
            "لا نتقاضى رسوماً عن تزويدك بنسخة من بياناتك.",
        ),
        (
            "لا نستخدم محادثاتك لتدريب نماذج الذكاء الاصطناعي.",
            "نستخدم محادثاتك لتدريب نماذج الذكاء الاصطناعي.",
            "نمتنع عن تدريب نماذج الذكاء الاصطناعي على محادثاتك.",
        ),
    ],
)
def test_a_weakened_promise_comes_with_its_old_and_new_words(was, weaker, reworded):
    old, new, same = (policy(more=["## أحكام أخرى", text]) for text in (was, weaker, reworded))
    (change,), (back,) = changes(old, new, same)
    assert (change.key, change.sure) == ("promise_weakened", True)
    assert (change.before, change.after) == ((was,), (weaker,))
    assert (back.key, back.kind) == ("promise_weakened", "restored")
    assert not worse(old, same)


def test_restoring_one_promise_leaves_another_open():
    free, paid = "نزودك بنسخة من بياناتك مجاناً.", "نزودك بنسخة من بياناتك مقابل مئة ريال."
    told, untold = "سنخطرك قبل أي تعديل على السياسة.", "لن نخطرك بأي تعديل على السياسة."
    texts = [(free, told), (paid, told), (paid, untold), (paid, told)]
    *_, (last,) = changes(*(policy(more=["## أحكام أخرى", *said]) for said in texts))
    assert (last.kind, last.restores) == ("restored", (2,))


def test_a_loss_is_found_in_a_section_that_was_wholly_rewritten():
    kept = ["لك أن تصوّب معلوماتك أو تحدّثها متى شئت، وأن تعرف ما نحفظه عنك وتطّلع عليه."]
    assert worse(policy(), policy(rights=kept)) == {"right_destroy"}
    assert not worse(policy(), policy(rights=["ولك محو معلوماتك حين تريد.", *kept]))


def test_a_way_to_exercise_rights_goes_with_the_last_right():
    how = "لممارسة أي من هذه الحقوق راسلنا على privacy@example.org."
    old, new = policy(rights=[*SECTIONS["rights"][1:], how]), policy(rights=[how])
    assert "rights_channel" in worse(old, new)


def test_a_comparison_survives_storage():
    model, old, new = load_model(), policy(), policy(rights=[WAIVER])
    comparison = model.compare(old, model.assess(old), new, model.assess(new))
    assert comparison.rewrites
    assert Comparison.from_json(comparison.to_json()) == comparison

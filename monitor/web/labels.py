"""Words for the keys that several pages show."""

from collections.abc import Mapping
from typing import Any

from babel.units import format_unit

from documents.bilingual import Bilingual
from monitor.history.timeline import Standing

STANDINGS = {  # in the order of `Standing`
    "assessed": Bilingual("Assessed", "خضعت للتقييم"),
    "not_arabic": Bilingual("No Arabic policy", "بلا سياسة عربية"),
    "no_policy": Bilingual("No policy", "بلا سياسة"),
    "unread": Bilingual("Not read lately", "لم تُقرأ مؤخرًا"),
    "not_observed": Bilingual("Not yet observed", "لم تُرصد بعد"),
}
STANDING_KEYS = [standing.name.lower() for standing in Standing]
STATE_TONES = {"ok": "good", "no_policy": "bad", "pending": "plain"}
CHANGES = {
    "regression": Bilingual("Regression", "تراجع"),
    "weakened": Bilingual("Weakened, for review", "أُضعف، للمراجعة"),
    "improvement": Bilingual("Improvement", "تحسّن"),
    "restored": Bilingual("Restored", "استُعيد"),
}
STATUSES = {
    "suspected": Bilingual("Awaiting a second fetch", "بانتظار التأكيد"),
    "open": Bilingual("Open", "قائم"),
    "restored": Bilingual("Since restored", "عولج لاحقًا"),
    "dismissed": Bilingual("Dismissed", "مستبعَد"),
}
GROUPS = {  # of findings, by level
    "category": Bilingual("The nine topics", "المحاور التسعة"),
    "policy": Bilingual("Required in the policy (Article 12)", "مطلوب في السياسة (المادة 12)"),
    "notice": Bilingual(
        "Owed at collection, perhaps elsewhere", "مطلوب عند الجمع، وقد يرد في غير السياسة"
    ),
    "advised": Bilingual("Advised", "موصى به"),
}
VERDICTS = {  # by a review's subject: if it does not hold, and if it does
    "finding": (Bilingual("Not found", "غير موجود"), Bilingual("Found", "موجود")),
    "regression": (STATUSES["dismissed"], Bilingual("A regression", "تراجع")),
    "no_policy": (Bilingual("Not established", "لم يثبت غيابها"), STANDINGS["no_policy"]),
}
ORDERS = {
    "urgency": Bilingual("Most urgent", "الأكثر إلحاحًا"),
    "best": Bilingual("Highest score", "الأعلى درجة"),
    "worst": Bilingual("Lowest score", "الأدنى درجة"),
    "longest": Bilingual("Longest so", "الأطول مدة"),
    "name": Bilingual("Name", "الاسم"),
}
UNITS = {
    "site": Bilingual("By site", "بحسب الموقع"),
    "organisation": Bilingual("By organisation", "بحسب الجهة"),
}
WITH_REVIEWS = {
    True: Bilingual("With reviews", "مع قرارات المراجعين"),
    False: Bilingual("The model's alone", "أحكام النموذج وحده"),
}
CHECKS_USED = {
    "all": Bilingual("Live and imported", "الفحوص المباشرة والمستوردة"),
    "live": Bilingual("Live only", "الفحوص المباشرة فقط"),
    "imported": Bilingual("Imported only", "الفحوص المستوردة فقط"),
}
PANEL = Bilingual("Only sites read throughout", "المواقع المقروءة طوال المدة فقط")
ROLES = {
    "viewer": Bilingual("Viewer", "مطّلع"),
    "reviewer": Bilingual("Reviewer", "مراجِع"),
    "admin": Bilingual("Admin", "مدير"),
}
FACTS = {
    "placeholder": Bilingual("Unfilled placeholder", "حقل قالب لم يُملأ"),
    "retention": Bilingual("Data is kept for", "مدة الاحتفاظ"),
    "sharing": Bilingual("Sharing", "المشاركة"),
    "transfer": Bilingual("Transfer abroad", "النقل خارج المملكة"),
    "date": Bilingual("The policy's own date", "التاريخ المذكور في السياسة"),
}
FACT_VALUES = {
    "indefinite": Bilingual("No time limit", "دون حد زمني"),
    "never": Bilingual("Says it does not share", "تنص على عدم المشاركة"),
    "no_sale": Bilingual("Says it does not sell", "تنص على عدم البيع"),
    "shares": Bilingual("May share", "تجيز المشاركة"),
    "sells": Bilingual("May sell", "تجيز البيع"),
    "no": Bilingual("Says data stays in the country", "تنص على عدم النقل"),
    "yes": Bilingual("May go abroad", "تجيز النقل"),
}
MEASURES = {  # beside the findings themselves
    "mean_score": Bilingual("Mean weighted score", "متوسط الدرجة الموزونة"),
    "has_policy": Bilingual("Sites that have a policy", "المواقع التي لديها سياسة"),
    "vague_share": Bilingual("Data clauses that are vague", "نسبة بنود البيانات المبهمة"),
}


def fact_value(kind: str, value: str, language: str) -> str:
    if kind == "retention" and value.isdigit():
        return duration(int(value), language, exact=True)
    known = kind != "placeholder" and value in FACT_VALUES
    return FACT_VALUES[value].say(language) if known else value


def duration(days: int, language: str, exact: bool = False) -> str:
    """In the longest unit that is exact, or else that loses less than a third."""
    for unit, length in (("year", 365), ("month", 30)):
        if days >= length and (days % length == 0 if exact else days >= 3 * length) and days > 30:
            return format_unit(days // length, f"duration-{unit}", locale=language)
    return format_unit(days, "duration-day", locale=language)


def method(asked: Mapping[str, Any], language: str) -> str:
    """How a trend was counted, to stand beside it in print and in a downloaded chart."""
    choices = [UNITS[asked["unit"]], WITH_REVIEWS[asked["reviews"]], CHECKS_USED[asked["origin"]]]
    return " · ".join(words.say(language) for words in choices + [PANEL] * asked["panel"])

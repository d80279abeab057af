"""A check's state, reason and origin, in words for people."""

from collections.abc import Sequence

from crawler.reasons import describe
from documents.bilingual import Bilingual

STATES = {
    "ok": Bilingual("Arabic policy read", "قُرئت السياسة العربية"),
    "not_arabic": Bilingual("Policy not in Arabic", "السياسة بغير العربية"),
    "no_policy": Bilingual("No policy found", "لم يُعثر على سياسة"),
    "blocked": Bilingual("Blocked", "محجوب عن الفحص"),
    "unreachable": Bilingual("Unreachable", "تعذّر الوصول"),
    "unreadable": Bilingual("Unreadable", "تعذّرت القراءة"),
    "pending": Bilingual("Not checked yet", "لم يُفحص بعد"),
}
ORIGINS = {
    "live": Bilingual("Live check", "فحص مباشر"),
    "file": Bilingual("Imported file", "ملف مستورد"),
    "warc": Bilingual("Web archive file", "ملف أرشيف ويب"),
    "wayback": Bilingual("Wayback Machine", "أرشيف الإنترنت"),
    "supplied": Bilingual("Supplied copy", "نسخة مقدَّمة"),
    "review": Bilingual("Reviewer's decision", "قرار مراجِع"),
}


def explain_reason(reason: str, detail: str, language: str) -> str:
    if reason == "pending":
        return STATES[reason].say(language)
    return describe(reason, detail, language)


def explain_trail(trail: Sequence[Sequence[str]], language: str) -> list[dict[str, str]]:
    """From the stored steps of a visit."""
    return [
        {
            "url": url,
            "via": explain_reason(via, "", language),
            "outcome": explain_reason(outcome, detail, language),
        }
        for url, via, outcome, detail in trail
    ]

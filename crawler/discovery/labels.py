"""What a link's words and address say about where it leads. Patterns match folded text."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from crawler.discovery.leads import Rank
from crawler.urls import without_portal_state
from documents.arabic import has_arabic, words

_PRIVACY = re.compile(r"خ[صس]و[صس]ي|privac|confidentialit")
_DATA_PROTECTION = re.compile(
    r"(?:سريه|حمايه|امن|امان) (?:و\w+ )?(?:ال)?(?:معلومات|بيانات)|(?:سياسه|بيان|اشعار) (?:ال)?سريه"
    r"|و?السريه و?ال(?:امن|امان)|ال(?:امن|امان) والسريه|^السريه$|(?:اصحاب|صاحب) البيانات"
    r"|(?:البيانات|المعلومات) الشخصيه|سياسه (?:استخدام )?البيانات|بياناتك"
    r"|data (?:protection|policy|use)|personal (?:data|information)|\bpdpl?\b"
)
# Words that a plain title may have. Any other narrows it, as in "privacy notice for job seekers".
_PLAIN = re.compile(
    r"و?(?:ال|لل)?(?:سياس\w*|اشعار|بيان|وثيقه|اتفاقيه|سريه|حمايه|امن|امان|معلومات|بيانات|شخصيه"
    r"|استخدام|موقع|و)|pol\w+|notice|statement|and|our|data|protection|security|website"
)
_NOT_THE_POLICY = re.compile(
    r"اعدادات|تفضيلات|خيارات|\bنظام|لايحه|دوره|ورشه|دروس|مدرس|\bكيف|نصايح|اهميه|ارشيف|سابقه"
    r"|setting|preference|choices|\blaw\b|regulation|course|\bhow\b|\btips\b|archive|previous"
)
_ARTICLES = re.compile(
    r"/(?:blog|news|articles?|posts?|tag|category|products?|events?|20\d\d)/", re.I
)
_HUB = re.compile(
    r"\b[وا]?(?:ال)?(?:سياسات|سياساتنا|سياستنا|قانوني\w*|حوكمه|لوايح)\b|^السياسه$"
    r"|\blegal|policies|^(?:our )?policy(?: ar)?(?: html| php)?$"
)
_TERMS = re.compile(
    r"شروط|احكام|(?:سياسه|اتفاقيه) (?:ال)?(?:استخدام|مستخدم|متجر|موقع)|terms|\btos\b"
)
_ABOUT = re.compile(
    r"من نحن|عن (?:الموقع|البوابه)|خريطه الموقع|المساعده|(?:اتصل|تواصل) (?:بنا|معنا)"
    r"|انشاء حساب|حساب جديد|^(?:ال)?تسجيل$|^سجل الان|^sign ?up|^register"
    r"|^(?:about|contact)(?: us)?$|site ?map|^help"
)
_TITLE_WORD = re.compile(r"\b(?:سياسه|اشعار|policy|notice)\b")
OTHER_DOCUMENT = re.compile(
    r"شروط|احكام|استرجاع|استبدال|شحن|توصيل|طباعه|سابق|ارشيف|قديم|نموذج|تحميل"
    r"|terms|return|refund|shipping|print|archive|previous|\bold\b|histor|version|\bv\d"
    r"|\b(?:19|20)\d\d\b|\bform\b|\bfeed\b|\bamp\b|download|login|setting|preference"
)
_TO_ARABIC = re.compile(
    r"(?:(?:switch|change|to|in|view|language|sa|ksa|en|english|تصفح|الموقع|[با]*للغه|النسخه) )*"
    r"(?:ع|(?:بال|ال)?عربيه?|ar|ara|arabic)"
    r"(?: (?:ar|sa|en|english|arabic|version|العربيه|السعوديه))*"
)
_ARABIC_CODES = {"ar", "arabic", "rtl"}
_SWITCH_WORDS = {"index", "home", "default", "pages", "html", "htm", "php", "aspx", "sa"}
_SWITCH_WORDS |= {"lang", "language", "locale", "culture", "set", "switch", "change", "hl"}
LANGUAGE_NAME = re.compile(r"\b(?:en|eng|english|ar|arabic|fr|ur|(?:بال|ال)?(?:عربي|انجليزي)ه?)\b")
_GENERIC = re.compile(
    r"تحميل|تنزيل|حمل|عرض|استعراض|اضغط|انقر|هنا|اقرا|المزيد|التفاصيل|الملف|ملف|لل\w+|من|الرابط"
    r"|اعرف|معرفه|الاطلاع|علي|السياسه|الوثيقه|النسخه|النص|(?:ال)?كامل[ها]?|بصيغه|the|full|policy"
    r"|learn|download|view|open|read|more|click|here|file|pdf|docx|\d+|\d*[km]b"
)
_LONGEST_TITLE = 9


def _slips(word: str) -> set[str]:
    return {word, *(word[:place] + word[place + 1 :] for place in range(len(word)))}


_PRIVACY_SLIPS = _slips("privacy") | _slips("الخصوصيه") | {"خصوصه", "خصويه"}


@lru_cache(20_000)
def _is_privacy(word: str) -> bool:
    """Allows one letter dropped, added, swapped or mistyped."""
    if _PRIVACY.search(word):
        return True
    near = 5 <= len(word) <= 9 and not _PRIVACY_SLIPS.isdisjoint(_slips(word))
    return near and word not in ("private", "piracy", "primacy", "الخصوص", "الخصومه")


def plain(text: str) -> str:
    return " ".join(words(text))


def address_words(url: str) -> str:
    address = urlsplit(without_portal_state(url))
    return plain(unquote(f"{address.path} {address.query} {address.fragment}"))


def names_privacy(text: str) -> bool:
    return any(map(_is_privacy, text.split())) or _DATA_PROTECTION.search(text) is not None


def label_rank(label: str) -> int:
    """How surely a label names the site's own privacy policy; 0 if it does not."""
    if not names_privacy(label):
        return 0
    said = label.split()
    if len(said) > _LONGEST_TITLE or _NOT_THE_POLICY.search(label):
        return Rank.MENTION
    narrowing = sum(not (_is_privacy(word) or _PLAIN.fullmatch(word)) for word in said)
    doubt = min(narrowing * 3 + 3, 10) if narrowing else 0
    doubt += 0 if any(map(_is_privacy, said)) else 4
    return (Rank.ARABIC_LINK if has_arabic(label) else Rank.FOREIGN_LINK) - doubt


def address_rank(url: str) -> int:
    url = without_portal_state(url)
    said = address_words(url)
    if not names_privacy(said):
        return 0
    title = address_words("/" + urlsplit(url).path.rstrip("/").rpartition("/")[2])
    doubtful = is_article(url) or len(title.split()) > 6 or _NOT_THE_POLICY.search(title)
    return Rank.MENTION if doubtful else Rank.NAMED_ADDRESS


def is_article(url: str) -> bool:
    return _ARTICLES.search(url) is not None and "/uploads/" not in url


def side_route(label: str, url: str) -> tuple[int, str] | None:
    """The rank and `via` of a page that may hold or list the policy without naming it."""
    if len(label.split()) > 5:
        return None
    last = address_words("/" + urlsplit(url).path.rstrip("/").rpartition("/")[2])
    for pattern, rank, via in ((_HUB, Rank.HUB, "hub"), (_TERMS, Rank.TERMS, "terms")):
        if pattern.search(label) or (len(last.split()) <= 4 and pattern.search(last)):
            return rank + has_arabic(label), via
    return (Rank.ABOUT, "hub") if _ABOUT.search(label) else None


def switches_to_arabic(label: str) -> bool:
    return _TO_ARABIC.fullmatch(label) is not None


def address_switches_to_arabic(url: str, page_url: str) -> bool:
    """For a switch that is only a flag or a globe."""
    new = set(address_words(url).split()) - set(address_words(page_url).split()) - _SWITCH_WORDS
    return bool(new) and new <= _ARABIC_CODES


def titles_a_policy(label: str) -> bool:
    return _TITLE_WORD.search(label) is not None and any(map(_is_privacy, label.split()))


def is_generic(label: str) -> bool:
    """Like "download" or "read more", which take their meaning from the words beside them."""
    return len(label) < 60 and all(map(_GENERIC.fullmatch, label.split()))

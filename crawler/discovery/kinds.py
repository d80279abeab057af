"""Whom a privacy document is for, by its link, title, address and opening. Text is folded."""

import re

from crawler.discovery.labels import address_words, names_privacy, plain
from crawler.discovery.outcome import Outcome
from crawler.urls import host_of
from documents.document import Document
from documents.kinds import Kind

_PREFIX = r"\b(?:[وبل]|و?ال|و?لل|بال)?"
_APPLICANTS = re.compile(
    rf"{_PREFIX}(?:توظيف|وظايف|وظيفه|متقدم(?:ين|ون|ي)?|مرشح(?:ين|ون|ي)?|موظف(?:ين|ون|ي|ينا)?"
    r"|متدرب(?:ين|ون)|تدريب التعاوني|منسوبي\w*|عاملين|باحثين عن|موارد البشريه|طالبي (?:ال)?عمل)\b"
    r"|\b(?:careers?|jobs?|job ?seekers?|applicants?|candidates?|recruit\w*|employ\w+|staff|hr"
    r"|hiring|workforce|talent|interns|trainees)\b"
)
_COOKIES = re.compile(r"(?:تعريف|ملفات) (?:ال)?ارتباط|ملفات التعريف|كوكيز|\bcookies?\b")
_APP = re.compile(
    rf"(?<!نطاق )(?<!مجال ){_PREFIX}تطبيق(?:ات|نا|اتنا)?\b(?! (?:نظام|سياسه|هذه))"
    r"|عبر (?:الجوال|الهاتف)"
    r"|\b(?:apps?|applications?|android|ios|mobile banking)\b|mobileapp|appprivacy"
)
_OTHERS = re.compile(
    rf"{_PREFIX}(?:موردين|اطفال|مستثمرين|مساهمين|كاميرات|سايقين|مناديب|مندوبين|كابتن|كباتن|تجار"
    r"|بايعين|شركاء|متطوعين)\b"
    r"|\b(?:suppliers?|vendors?|child\w*|kids|investors?|shareholders?|cctv|drivers?|couriers?"
    r"|merchants?|sellers?|partners?|volunteers?|california|ccpa)\b"
)
_CUSTOMERS = re.compile(
    rf"{_PREFIX}(?:عملاء|عملاي\w+|عميل|زوار|زاير\w*|مستخدم\w*|مستفيد\w*)\b"
    r"|\b(?:customers?|clients?|consumers?|visitors?|users?)\b"
)
_WEBSITE = re.compile(rf"{_PREFIX}(?:موقع\w*|بوابه)\b|\b(?:web ?)?sites?\b|^\S+ الخصوصيه العامه")
_SEPARATOR = re.compile(r"\s[-–—/]\s|[|:–—»›·•]")
# A firm's name may say anything, as that of a recruitment agency or a toy shop does.
_FIRM = re.compile(rf"{_PREFIX}(?:شركه|موسسه|متجر|مكتب|جمعيه|مركز|مستشفي|وكاله|هييه|وزاره)\b.*")
_SCOPE = re.compile(r"ينطبق|تنطبق|يسري|تسري|يوضح|توضح|يشرح|تشرح|applies|explains|describes")
_JOB_SEEKERS = re.compile(
    r"(?:متقدم|مرشح)\w* (?:\w+ )?\w*وظ\w+|طلب(?:ات)? (?:ال)?(?:توظيف|وظيفه|عمل)\b|job applica"
)
_LONGEST_TITLE = 14  # words
_OPENING_BLOCKS = 3


def kind_of(outcome: Outcome, home: str) -> Kind:
    """Its link's words come first, then its own title, and then its address."""
    document = outcome.reading.document
    said = kind_in(outcome.lead.label) or (kind_of_text(document) if document else None)
    return said or kind_of_link("", outcome.url, home) or Kind.GENERAL


def kind_in(said: str) -> Kind | None:
    """None if these words do not say, as "privacy policy" does not."""
    said = _FIRM.sub("", said)
    if _COOKIES.search(said):
        is_both = names_privacy(said) and not re.search("خصوصيه (?:ملفات|الكوكيز)", said)
        if not is_both:
            return Kind.COOKIES
    has_customers = _CUSTOMERS.search(said)
    for kind, pattern in ((Kind.APPLICANTS, _APPLICANTS), (Kind.OTHER, _OTHERS)):
        if pattern.search(said) and not has_customers:
            return kind
    if _WEBSITE.search(said):
        return Kind.GENERAL
    return Kind.APP if _APP.search(said) else Kind.GENERAL if has_customers else None


def kind_of_link(label: str, url: str, home: str) -> Kind | None:
    """What the site's own address says, as a shop's name in its path does, tells nothing."""
    own = set(_words_of(home))
    return kind_in(label) or kind_in(" ".join(w for w in _words_of(url) if w not in own))


def kind_of_text(document: Document) -> Kind | None:
    opening = [block.text for block in document.blocks[:_OPENING_BLOCKS]]
    pieces = (plain(piece) for text in opening for piece in _SEPARATOR.split(text, 1)[:1])
    titles = (
        piece
        for piece in pieces
        if len(piece.split()) <= _LONGEST_TITLE and (names_privacy(piece) or _COOKIES.search(piece))
    )
    if kind := kind_in(next(titles, "")):
        return kind
    scope = plain(" ".join(opening))
    is_theirs = _SCOPE.search(scope) and _JOB_SEEKERS.search(scope)
    return Kind.APPLICANTS if is_theirs and not _CUSTOMERS.search(scope) else None


def titles_a_cookie_notice(label: str) -> bool:
    acts = re.search(r"اعدادات|تفضيلات|اداره|قبول|رفض|setting|preference|manage|accept", label)
    return kind_in(label) is Kind.COOKIES and len(label.split()) <= 7 and not acts


def _words_of(url: str) -> list[str]:
    """With its subdomain, as in careers.example.sa."""
    return [host_of(url).partition(".")[0], *address_words(url).split()]

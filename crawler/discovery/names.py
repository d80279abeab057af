"""What a site calls itself and its owner. Patterns match folded text."""

import re
from collections.abc import Iterable
from itertools import pairwise

from crawler.discovery.labels import plain

_SEPARATORS = re.compile(r"\s[-–—]\s|[|:•·،,\n]")
_OWNED_BY = re.compile(
    r"(?:حقوق(?: \w+)? محفوظه|احدي (?:شركات|علامات|مبادرات)|(?:تابع|مملوك)ه?|عضو في|جزء من"
    r"|copyright|subsidiary of|part of|member of|owned by) (?!ل?منصه)(?:ل )?((?:\w+ ?){1,8})"
)
_COMPANY = "شركه|موسسه|مجموعه|متجر|موقع|تطبيق|جمعيه|منصه"
_ANNOUNCES = re.compile(rf"(?:{_COMPANY}|شركات|علامات|مبادرات|\bل|عضو في|جزء من|\bof|\bby)$")
# Words that any site's title, or any policy, may have.
_COMMON = re.compile(
    r"(?:ال|ل|لل)?(?:رييسيه|صفحه|متجر|شركه|موسسه|موقع|منصه|جمعيه|سعوديه|عربيه|الكتروني|رسمي"
    r"|مجموعه|قابضه|محدوده|بوابه|خدمات|بيانات|معلومات|خصوصيه|سياسه|حقوق|محفوظه|جميع|مرحبا|اهلا"
    r"|شروط|و?الاحكام|استخدام|خدمه|عملاء|copyright|terms"
    r"|بكم?|في|من|و)|\d+|home|page|store|shop|the|welcome|to|official|site|website|online|all"
    r"|rights|reserved|group|company|co|ltd|llc|inc|privacy|policy|services?|data|and|of|by"
)
_TELLING_WORDS = 2
_SHORTEST = 3
_MOST = 6


def names_in(titles: Iterable[str]) -> list[str]:
    """The first telling words of each part of each title."""
    return _telling(plain(part) for title in titles for part in _SEPARATORS.split(title[:300]))


def owners_in(lines: Iterable[str]) -> list[str]:
    """Those named in a copyright line, or as the site's parent."""
    said = [plain(line[:300].replace("©", " copyright ")) for line in lines]
    # A name is often a link of its own, after words that announce it.
    whole = (f"{a} {b}" if _ANNOUNCES.search(a) else a for a, b in pairwise([*said, ""]))
    return _telling(name for line in whole for name in _OWNED_BY.findall(line))


def names_a_company(text: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"(?:{_COMPANY}) {re.escape(name)}\b", text) for name in names)


def mentions(text: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"\b[ولب]?{re.escape(name)}\b", text) for name in names)


def _telling(phrases: Iterable[str]) -> list[str]:
    said = ([word for word in each.split() if not _COMMON.fullmatch(word)] for each in phrases)
    names = (" ".join(words[:_TELLING_WORDS]) for words in said)
    return list(dict.fromkeys(name for name in names if len(name) >= _SHORTEST))[:_MOST]

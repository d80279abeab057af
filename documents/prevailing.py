"""Finding the clause that makes a policy's English edition prevail over its Arabic one."""

import re

from documents.arabic import words

_NAMES_ENGLISH = re.compile("ن[جكق]ليزي|nglish")
_SENTENCE_END = re.compile(r"(?<=[.!?؟])\s")
_LANGUAGE = re.compile(r"\b\w*(?:(?P<english>ن[جكق]ليزي|english)|عربي|arabic)\w*")
# The language follows the first kind of phrase, and comes before the second.
_LEADS = re.compile(
    r"\b[وف]?س?(?:[يت](?:سود|رجح|عتمد|غلب|طبق|سري|سمو)|يعتد|يعمل|يوخذ|يحتكم|يرجع)\b"
    r"|\b[وف]?(?:ال)?(?:اولويه|اسبقيه|غلبه|عبره|حجيه|سياده|افضليه|ارجحيه|معتمده? (?:هو|هي))\b"
    r"|(?:precedence|priority) (?:is|shall be|will be) given|governed by the"
)
_FOLLOWS = re.compile(
    r"\b(?:هو|هي|لها|له) (?:\w+ ){0,2}?(?:ال)?"
    r"(?:معتمد|سايد|مرجع|ملزم|حاكم|راجح|معول|نافذ|اولوي|اسبقي)"
    r"|\b(?:ال)?(?:سايد|معتمد|ملزم|حاكم|راجح)ه?\b|\b(?:هي التي|هو الذي) س?[يت](?:سود|عتمد|طبق|سري)"
    r"|\b(?:prevail|govern|control)s?\b|precedence|authoritative|binding|prevailing"
)
_OF_TEXTS = re.compile(r"نسخ|\b\w{0,3}نص|ترجم|تعارض|اختلاف|تناقض|version|text|translat|conflict")
_DENIED = re.compile(r"\b(?:لا|لن|ليست?|غير|not|never) (?:be )?$")
_NEAR = 60  # letters


def english_prevails(text: str) -> str | None:
    """The sentence that says so, in Arabic or English."""
    if "ليزي" not in text and "nglish" not in text:  # as in most, and far quicker than the pattern
        return None
    lines = (line for line in text.split("\n") if _NAMES_ENGLISH.search(line))
    sentences = (sentence for line in lines for sentence in _SENTENCE_END.split(line))
    return next((each for each in sentences if _favours_english(" ".join(words(each)))), None)


def _favours_english(said: str) -> bool:
    if not _OF_TEXTS.search(said):
        return False
    named = list(_LANGUAGE.finditer(said))
    for phrase in _affirmed(_LEADS, said):
        after = next((n for n in named if 0 <= n.start() - phrase.end() < _NEAR), None)
        if after and not re.search(r"\b(?:علي|over)\b", said[phrase.end() : after.start()]):
            return bool(after["english"])
    for phrase in (*_affirmed(_FOLLOWS, said), *_affirmed(_LEADS, said)):
        if before := [n for n in named if 0 <= phrase.start() - n.end() < _NEAR]:
            return bool(before[-1]["english"])
    return False


def _affirmed(pattern: re.Pattern[str], said: str) -> list[re.Match[str]]:
    return [found for found in pattern.finditer(said) if not _DENIED.search(said[: found.start()])]

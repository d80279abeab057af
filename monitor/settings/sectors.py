"""Sectors, and the many names that people give them."""

from collections.abc import Mapping
from functools import lru_cache

from pydantic import BaseModel, ConfigDict

from documents.arabic import words
from documents.errors import InputError
from documents.messages import Message

ALL = "all"
_FILLER = {"قطاع", "sector", "and", "the"}


class Sector(BaseModel):
    model_config = ConfigDict(extra="forbid")

    en: str
    ar: str
    also: list[str] = []  # other names that a site list may use

    def title(self, language: str) -> str:
        return self.ar if language == "ar" else self.en


def _sector(en: str, ar: str, also: str) -> Sector:
    return Sector(en=en, ar=ar, also=also.split(", "))


DEFAULT_SECTORS = {
    "government": _sector(
        "Government", "الحكومة", "gov, public, حكومي, حكومية, جهات حكومية, جهة حكومية"
    ),
    "finance": _sector(
        "Finance",
        "المالية",
        "financial, banking, banks, bank, insurance, مالي, مال, تمويل, بنوك, مصارف, مصرفي, تأمين, "
        "خدمات مالية",
    ),
    "ecommerce": _sector(
        "E-commerce", "التجارة الإلكترونية", "retail, shops, تجارة, متاجر, متاجر إلكترونية, تجزئة"
    ),
    "health": _sector("Health", "الصحة", "healthcare, medical, صحي, صحية, رعاية صحية, طبي"),
    "education": _sector("Education", "التعليم", "educational, تعليمي, تعليمية, جامعات"),
    "news": _sector("News", "الأخبار", "media, press, إعلام, إعلامي, إخباري, صحافة, أخبار وإعلام"),
    "telecom": _sector("Telecom", "الاتصالات", "telecoms, telecommunications, telecommunication"),
    "other": _sector("Other", "أخرى", "others, آخر, غير ذلك"),
}


@lru_cache(maxsize=50_000)  # each trend and analysis asks again for every organisation
def bare_name(name: str) -> str:
    """A name without its spelling, spacing, articles or the word "sector"."""
    return "".join(w for word in words(name) if (w := word.removeprefix("ال")) not in _FILLER)


class SectorNames:
    def __init__(self, sectors: Mapping[str, Sector]) -> None:
        self._known = ", ".join(sectors)
        aliases = {bare_name(name): key for key, s in sectors.items() for name in s.also}
        self._keys = aliases | {
            bare_name(name): key for key, s in sectors.items() for name in (s.en, s.ar, key)
        }

    def key(self, name: str) -> str:
        try:
            return self._keys[bare_name(name)]
        except KeyError:
            raise InputError(
                Message(
                    'unknown sector "{name}"; the sectors are {known}', name=name, known=self._known
                )
            ) from None

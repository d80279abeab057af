"""What a template left to be filled in."""

import re
from collections.abc import Iterator

from classifier.findings import Fact
from documents.arabic import fold
from documents.document import Document

_BRACKETED = re.compile(
    r"\{\{[^{}]{1,50}\}\}|\[[^\[\]]{2,50}\](?!\()|\{[^{}:]{2,50}\}|<[^<>@]{2,50}>"
)
_NAMES_A_FIELD = re.compile(
    r"^\{\{|^.\s*(?:ال)?(?:اسم|ادخل|ادرج|اكتب|ضع|اضف|حدد|عنوان|بريد|رقم|تاريخ|رابط|مده|عدد|دوله|مدينه)"
    r"|\b(?:insert|your|name|company|date|e-?mail(?!\W*protected)|address|url|phone)\b|_name"
)
_BLANK = re.compile(
    r"\((?:اسم (?:المتجر|الشرك[ةه]|الموقع|التطبيق|الجه[ةه]|المؤسس[ةه]|الجمعي[ةه]|متجرك))\)"
    r"|lorem ipsum|لوريم [إا]يبسوم|\byour-?(?:domain|company|site|website|store)\.\w+"
    r"|(?<=\w )(?:_{4,}|\.{6,})|\b(?!05)\d*x{5,}\b",
    re.I,
)
# Every branch starts with a plain letter, which lets the search skip ahead.
_MAY_HOLD_A_BLANK = re.compile(
    r"\[|\{|<|_|\(اسم|\.\.\.|x[xX]{4}|X[xX]{4}|your|Your|lorem|Lorem|لوريم"
)


def placeholders(document: Document) -> Iterator[Fact]:
    for block in document.blocks:
        if not _MAY_HOLD_A_BLANK.search(block.text):
            continue
        fields = [f for f in _BRACKETED.findall(block.text) if _NAMES_A_FIELD.search(fold(f))]
        for blank in fields + _BLANK.findall(block.text):
            yield Fact("placeholder", blank, block.text)

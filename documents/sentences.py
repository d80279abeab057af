"""A document as sentences, each with the only context that may be used to judge it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from documents.arabic import fold
from documents.document import Block, Document
from documents.readers.blocks import ENUMERATOR


class Sentence(NamedTuple):
    text: str  # in its original spelling: a substring of its block
    block: int
    heading: str = ""
    lead_in: str = ""  # the line that introduces its list, or its table's header
    is_heading: bool = False


_STOP = re.compile(
    r"[.!?؟۔](?<![.!?؟۔]{2})[.!?؟۔]*+[\"'”»)\]\u200e\u200f]*+"
    r"(?:\s+|(?<=[ء-ي]{3}\.)(?=[ء-ي]{2}))|\s(?=[•●▪]\s)"
)
_ABBREVIATION = re.compile(
    r"(?:^|[\s(.])(?:[^\W\d]|e\.g|i\.e|no|art|artt|inc|ltd|co|dr|mr|ms|st|vs|sig|es|ecc|lgs|par|reg|tel)$",
    re.I,
)
_YEAR_MARK = re.compile(r"\d\s?[مه]$")
_TOKEN = re.compile(r"\S+")
# Words that open a clause in a policy: where to cut text that has lost its punctuation.
_OPENER = re.compile(
    r"و?(?:نحن|كما|قد|لن|سوف|يحق|لك|لديك|يمكنك|يمكنكم|يجوز|يرجي|اذا|عند|تلتزم|يلتزم|توضح|باستخدامك"
    r"|س?ن(?:جمع|ستخدم|حتفظ|شارك|لتزم|قوم|تخذ|فصح|عالج|حرص|طبق|خزن|حفظ|نقل|بيع|حدث|عتمد|حصل|بلغك|خطرك|تلف|حذف)"
    r"|س?يتم|we|you|if)"
)
_BINDS_THE_NEXT_WORD = re.compile(
    r"و?ف?(?:لا|لن|لم|قد|سوف|نحن|كما|ان|اننا|انه|التي|الذي|ما|او|ثم|حيث|يحق|يجوز|ليس|كيف|لماذا|متي"
    r"|نتيح|نقدم|نقدمها|تتيح|بل|الا|حتي|لكي|that|which|if|and|or)"
)
_LONGEST_SENTENCE = 70  # words; anything longer is cut into clauses
_SHORTEST_CLAUSE = 7
_LONGEST_CLAUSE = 45


def sentences(document: Document) -> Sequence[Sentence]:
    found: list[Sentence] = []
    heading = ""
    lead_ins: dict[int, str] = {}  # by the depth of the line that leads in
    for index, block in enumerate(document.blocks):
        if block.kind == "heading":
            heading, lead_ins = block.text, {}
            found.append(Sentence(block.text, index, is_heading=True))
            continue
        texts = [block.text] if block.kind == "row" else _split(block.text)
        depth = _depth(block, lead_ins)
        if lead_ins:
            lead_ins = {level: text for level, text in lead_ins.items() if level < depth}
        lead_in = block.header or (lead_ins[max(lead_ins)] if lead_ins else "")
        found += [Sentence(text, index, heading, lead_in) for text in texts]
        if (
            texts
            and block.kind != "row"
            and (depth or not texts[-1].endswith(".") or "تالي" in texts[-1])
        ):
            lead_ins[depth] = texts[-1]
    return found


def _depth(block: Block, lead_ins: dict[int, str]) -> int:
    """Lists are often typed as plain lines: numbered, or short ones after a colon."""
    if block.kind != "paragraph":
        return block.level or 1
    if block.text.endswith(":"):
        return 0
    announced = lead_ins.get(0, "").endswith(":")
    return int(bool(ENUMERATOR.match(block.text)) or (announced and block.text.count(" ") < 12))


def split_sentences(text: str) -> list[str]:
    pieces, start = [], 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text[max(start, stop.start() - 12) : stop.start()], stop[0]):
            pieces.append(text[start : stop.end()])
            start = stop.end()
    pieces.append(text[start:])
    return [clause for piece in pieces if piece.strip() for clause in _clauses(piece.strip())]


_split = lru_cache(maxsize=4096)(split_sentences)  # a policy's versions share most of their blocks


def _ends_sentence(before: str, stop: str) -> bool:
    if len(before) < 8 and not any(map(str.isalpha, before)):
        return False  # the number of a list item
    return stop[0] != "." or not _ABBREVIATION.search(before) or bool(_YEAR_MARK.search(before))


def _clauses(sentence: str) -> list[str]:
    if len(sentence) < 2 * _LONGEST_SENTENCE or len(sentence.split()) <= _LONGEST_SENTENCE:
        return [sentence]
    tokens = list(_TOKEN.finditer(sentence))
    cuts = [tokens[n].start() for n in _cuts([fold(token[0]) for token in tokens])]
    return [sentence[start:end].strip() for start, end in pairwise([0, *cuts, len(sentence)])]


def _cuts(words: list[str]) -> Iterator[int]:
    start = 0
    for n in range(1, len(words) - 3):
        length, previous, word = n - start, words[n - 1], words[n]
        if length < _SHORTEST_CLAUSE or _BINDS_THE_NEXT_WORD.fullmatch(previous):
            continue
        opens = _OPENER.fullmatch(words[n + 1] if word in ("لا", "ولا") else word)
        pause = previous.endswith(("،", ",")) or word.startswith("و")
        if opens or previous.endswith(("؛", ";")) or length >= _LONGEST_CLAUSE - 15 * pause:
            start = n
            yield n

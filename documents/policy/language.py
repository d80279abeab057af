"""Which language a policy is in, and the Arabic half of one that is in two."""

import re
from collections.abc import Sequence

from documents.arabic import arabic_letters, has_arabic, words
from documents.document import Block
from documents.phrases import phrases
from documents.policy.cues import MOST_PRACTICES, Cue, cues_in, cues_of
from documents.policy.noise import is_contact
from documents.readers.blocks import unshape

# Those whose words for data we know. A policy in any other is taken at its title's word.
KNOWN_LANGUAGES = ("ar", "en", "")
# Arabic typed on a Persian keyboard has ی and ک, so only the other letters tell.
_PERSIAN_OR_URDU = re.compile("[پچژگٹڈڑںےہ]")
_ENGLISH = {"the", "of", "and", "to", "you", "your", "we", "our", "or", "is", "for", "with", "that"}
_SAMPLE = 1500  # characters
_SAMPLED_BLOCKS = 100
_NEARBY = 8  # blocks
_PROSE = 6  # words
_FEWEST_TO_TELL = 20  # words
_OUTWEIGHS = 4  # times as many statements about data
_FAR_LONGER = 3  # times as many words
_NOTICEABLE_SHARE = 0.2
_PERSIAN_SHARE = 1 / 150  # of the letters
_ENGLISH_SHARE = 0.1  # of the words


def in_one_language(blocks: Sequence[Block]) -> tuple[Sequence[Block], str]:
    """The blocks to judge, and their language."""
    blocks = _without_translated_cells(blocks)
    foreign, arabic = [], []
    for block in blocks:
        if _is_foreign_prose(block.text):
            foreign.append(block)
        elif has_arabic(block.text):
            arabic.append(block)
    ours, theirs = cues_in(arabic), cues_in(foreign)
    if not arabic or (
        theirs.evidence > _OUTWEIGHS * ours.evidence and ours.variety < MOST_PRACTICES
    ):
        return blocks, _language(foreign or blocks)
    if theirs.length > _FAR_LONGER * ours.length and not ours.evidence:
        return blocks, _language(foreign)
    sample = " ".join(block.text for block in arabic[:_SAMPLED_BLOCKS])[:_SAMPLE]
    if (
        len(_PERSIAN_OR_URDU.findall(sample)) > len(sample) * _PERSIAN_SHARE
        and (found := _detect(sample)) != "ar"
    ):
        return blocks, found
    if theirs.length > _NOTICEABLE_SHARE * ours.length and theirs.evidence:
        blocks = _without_translation(blocks)
    return blocks, "ar"


def _is_arabic(text: str) -> bool:
    return has_arabic(text) and not _is_foreign_prose(text)


def _is_foreign_prose(text: str) -> bool:
    if has_arabic(text[:3]) or cues_of(text).length < _PROSE:
        return False
    return arabic_letters(text) < _NOTICEABLE_SHARE * len(text)


def _without_translation(blocks: Sequence[Block]) -> list[Block]:
    """Addresses and product names in Latin letters stay where they stand in the Arabic text."""
    kept, in_arabic = [], False
    for n, block in enumerate(blocks):
        if _is_arabic(block.text):
            in_arabic = True
        elif _is_foreign_prose(block.text) or block.kind == "heading":
            in_arabic = False
        elif in_arabic and not is_contact(block.text):
            in_arabic = _is_a_name(block.text, blocks[n + 1 : n + _NEARBY])
        if in_arabic:
            kept.append(block)
    return kept


def _is_a_name(text: str, following: Sequence[Block]) -> bool:
    """As against a translated heading, which has its translated paragraph close behind."""
    if not cues_of(text).has_only(Cue.COOKIES, Cue.IDENTIFIER, Cue.ORGANISATION) or any(
        _is_foreign_prose(b.text) for b in following[:2]
    ):
        return False
    return any(_is_arabic(block.text) for block in following)


def _without_translated_cells(blocks: Sequence[Block]) -> Sequence[Block]:
    """A table may set each paragraph beside its translation."""
    pairs = {block: cells for block in blocks if (cells := _arabic_and_other(block))}
    if (
        sum(_is_foreign_prose(other) and cues_of(other).evidence > 0 for _, other in pairs.values())
        < 2
    ):
        return blocks
    return [Block(pairs[block][0]) if block in pairs else block for block in blocks]


def _arabic_and_other(block: Block) -> tuple[str, str] | None:
    if block.kind != "row" or block.text.count(" | ") != 1:
        return None
    other, arabic = sorted(block.text.split(" | "), key=arabic_letters)
    is_pair = has_arabic(arabic) and not has_arabic(other)
    return (
        (arabic, other) if is_pair and (_is_foreign_prose(other) or not is_contact(other)) else None
    )


def _language(blocks: Sequence[Block]) -> str:
    sample = " ".join(block.text for block in blocks[:_SAMPLED_BLOCKS])[:_SAMPLE]
    if phrases("lookalikes", "filler").search(sample.lower()):
        return ""
    found = words(sample)
    if sum(word in _ENGLISH for word in found) > len(found) * _ENGLISH_SHARE:
        return "en"
    if sample.isascii() and len(found) < _FEWEST_TO_TELL:
        return "en" if found else ""  # too little to tell from, and not worth the wait
    return _detect(sample)


def _detect(sample: str) -> str:
    """Imported late: langdetect takes half a second to load its profiles."""
    from langdetect import DetectorFactory, LangDetectException, detect

    DetectorFactory.seed = 0
    try:
        return str(detect(unshape(sample)))
    except LangDetectException:
        return ""

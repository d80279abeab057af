"""A short policy may speak of firewalls, errors or signing in, and still be no notice of them."""

from collections.abc import Sequence

from documents.arabic import fold
from documents.document import Block
from documents.phrases import phrases
from documents.policy.cues import KINDS_OF_DATA, PRACTICES, Cue, cues_of
from documents.sentences import split_sentences


def without_clauses(blocks: Sequence[Block]) -> list[str]:
    """Each line less its clauses, unless some sentence tells how this very visit went."""
    lines = [split_sentences(block.text) for block in blocks]
    if any(_tells_of_the_visit(sentence) for line in lines for sentence in line):
        return [block.text for block in blocks]
    return [
        " ".join(sentence for sentence in line if not _is_a_clause(sentence))
        for block, line, below in zip(blocks, lines, [*lines[1:], []], strict=False)
        if not (block.kind == "heading" and any(map(_is_a_clause, below[:1])))
    ]


def _tells_of_the_visit(sentence: str) -> bool:
    stated = phrases("failures", "supposed").sub("", fold(sentence))
    return phrases("failures", "of_this_visit").search(stated) is not None


def _is_a_clause(sentence: str) -> bool:
    """That data is protected proves nothing: it is what notices say to reassure."""
    cues = cues_of(sentence)
    discloses = cues.has(*PRACTICES - {Cue.PROTECTING}) and cues.has(*KINDS_OF_DATA)
    return discloses or phrases("failures", "clause").search(fold(sentence)) is not None

"""Which of the lines that look like headings really open a law's articles.

Contents lists, wrapped cross-references and annexes all hold look-alikes. The real headings are
the run of rising numbers that has the most text under it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from classifier.laws.headings import Heading, Kind
from classifier.laws.lines import Line
from classifier.laws.numerals import Number
from documents.arabic import fold

_LEGAL_WORDS = re.compile(
    r"\b(?:this|the) (?:act|law|bill|regulations?|ordinance|decree|statute|code|rules)\b"
    r"|\bshall\b|هذا (?:القانون|النظام|المرسوم)|هذه اللايحه"
)
_FEWEST_CLAUSES = 3
_LONGEST_ENTRY = 160  # characters, of an entry in a contents list
_LOOK_BACK = 300  # candidates; keeps the search linear
_DOUBTFUL = 0.3  # the weight of a heading that is believed only where it continues the count


class Start(NamedTuple):
    line: int
    heading: Heading


class Outline(NamedTuple):
    starts: list[Start]
    listed_titles: dict[Number, str]  # from the contents list


def find_outline(lines: Sequence[Line]) -> Outline:
    articles, sections, clauses = (_outline(lines, k) for k in ("article", "section", "clause"))
    if len(clauses.starts) < _FEWEST_CLAUSES or not _reads_as_law(lines):
        clauses = Outline([], {})
    best = articles
    for other in (sections, clauses):
        if other.starts and (not best.starts or _outweighs(other.starts, best.starts)):
            best = other
    return best


def _outweighs(numbered: list[Start], named: list[Start]) -> bool:
    """An annex may name an act's clauses or a treaty's articles. Sections may group clauses."""
    if numbered[len(numbered) // 2].line < named[0].line:
        return numbered[-1].line - numbered[0].line > named[-1].line - named[0].line
    holding = sum(
        any(start.line < other.line < following.line for other in numbered)
        for start, following in pairwise(named)
    )
    grouping = named[0].heading.kind == "section" and holding * 2 > len(named)
    return grouping and len(numbered) > 1.5 * len(named)


def _reads_as_law(lines: Sequence[Line]) -> bool:
    return any(_LEGAL_WORDS.search(fold(line.text)) for line in lines)


def _outline(lines: Sequence[Line], kind: Kind) -> Outline:
    found = [
        Start(n, line.heading)
        for n, line in enumerate(lines)
        if line.heading and line.heading.kind == kind
        if kind != "clause" or line.heading.set_off or line.styled
    ]
    ends = [start.line for start in found[1:]] + [len(lines)]
    sizes = [
        len(start.heading.rest) + sum(len(line.text) for line in lines[start.line + 1 : end])
        for start, end in zip(found, ends, strict=False)
    ]
    listed = _contents_length(found, sizes)
    titles = {start.heading.number: _listed_title(start, lines) for start in found[:listed]}
    found, sizes = found[listed:], sizes[listed:]
    return Outline(_best_run(found, _weights(found, sizes, lines)), titles)


def _contents_length(found: list[Start], sizes: list[int]) -> int:
    """How many of the first headings are a contents list: short, and all printed again later."""
    numbers = [start.heading.number for start in found]
    count = next((n for n in range(1, len(found)) if numbers[n] <= numbers[0] < numbers[n - 1]), 0)
    again = len(set(numbers[:count]) & set(numbers[count:]))
    if not count or again < 0.8 * count:
        return 0
    entry = median(sizes[: count - 1])
    return count if entry < min(_LONGEST_ENTRY, median(sizes[count:])) else 0


def _listed_title(start: Start, lines: Sequence[Line]) -> str:
    following = lines[start.line + 1]
    wrapped = f" {following.text}" if following.wrapped and not following.heading else ""
    return re.sub(r"(?<![\s.])[\s.]*+\d{0,3}$(?<!\d{4})", "", start.heading.rest + wrapped)


def _weights(found: list[Start], sizes: list[int], lines: Sequence[Line]) -> list[float]:
    usually_set_off = sum(start.heading.set_off for start in found) > 0.75 * len(found)
    weights = []
    for start, size in zip(found, sizes, strict=True):
        line, set_off = lines[start.line], start.heading.set_off
        doubtful = not line.styled and (line.wrapped or (usually_set_off and not set_off))
        weights.append(_DOUBTFUL if doubtful else 1 + min(size / 200, 1) / 2 + line.styled)
    return weights


def _best_run(found: list[Start], weights: list[float]) -> list[Start]:
    totals: list[float] = []
    previous: list[int | None] = []
    for n, start in enumerate(found):
        best, source = -0.5 * (start.heading.number.value > 1), None
        adjoining = weights[n] > _DOUBTFUL  # sure, and with no sure heading in between
        for earlier in range(n - 1, max(n - _LOOK_BACK, -1), -1):
            sure = weights[earlier] > _DOUBTFUL
            cost = _step_cost(found[earlier].heading, start.heading, adjoining and sure)
            adjoining = adjoining and not sure
            if cost is not None and totals[earlier] - cost >= best:
                best, source = totals[earlier] - cost, earlier
        totals.append(best + weights[n])
        previous.append(source)
    run = []
    last = totals.index(max(totals)) if found and max(totals) > _DOUBTFUL else None
    while last is not None:
        run.append(found[last])
        last = previous[last]
    return run[::-1]


def _step_cost(before: Heading, after: Heading, adjoining: bool) -> float | None:
    """None if `after` cannot follow. An amended article may be printed twice in a row."""
    if after.number == before.number:
        return 0.5 if adjoining and after.kind != "clause" else None
    if after.number < before.number:
        return None
    skipped = after.number.value - before.number.value - 1
    return 0 if skipped <= 0 else min(0.5 + 0.05 * skipped, 0.95)

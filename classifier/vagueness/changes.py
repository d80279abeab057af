"""Clauses that turned from informative to vague. This sends mail, so doubt means no."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from classifier.findings import DataClause
from classifier.vagueness.lexicon import NAMED, Marked, lexicon
from classifier.vagueness.rules import Opening, judge
from classifier.vagueness.statements import statements
from documents.wording import essence

_ALIKE = 0.4  # the share of their words or data that makes two clauses versions of each other
_KEPT = 0.75  # the share of its data that must still be named plainly for a clause to stand
_FEW = 4  # changed clauses in one place; among more, place alone pairs nothing
_REACH = 100  # changed clauses, either way, among which an heir is sought


class _Changed(NamedTuple):
    clause: DataClause
    said: Marked
    statements: list[Marked]
    names: set[str]
    open_words: set[str]
    words: set[str]
    data: set[str]
    at: float  # how far through its policy it stands, from 0 to 1
    place: tuple[str, str]  # the unchanged clauses before and after it


def turned_vague(
    old: Sequence[DataClause], new: Sequence[DataClause]
) -> list[tuple[DataClause, DataClause]]:
    """Each informative Arabic clause of `old` that is gone, with the vague one in its place."""
    gone, come = _changed(old, new), _changed(new, old)
    earlier = "".join(_essence(one.clause.text) for one in gone)
    still_plain = _names(said for one in come for said in _plain_parts(one))
    of_vague = {heir for one in gone if one.clause.level == 2 for heir in _likeliest(one, come)}
    suspects = [one for one in come if one.at not in of_vague and _newly_open(one, earlier)]
    still_named = set().union(*(one.names for one in come))
    crowds = Counter(one.place for one in (*gone, *come))
    pairs = []
    for before in gone:
        names = before.names
        if before.clause.level == 2 or len(names & still_plain) >= _KEPT * len(names):
            continue
        heirs = [
            one
            for one in _near(before, suspects)
            if _replaces(one, before, crowds[before.place]) and _is_vaguer(one, before, still_named)
        ]
        if heirs:
            heir = max(heirs, key=lambda after: _likeness(before, after))
            pairs.append((before.clause, heir.clause))
    return pairs


def _changed(these: Sequence[DataClause], those: Sequence[DataClause]) -> list[_Changed]:
    others = {_essence(clause.text) for clause in those}
    keys = [_essence(clause.text) for clause in these]
    kept = [n for n, key in enumerate(keys) if key in others]
    anchors = ["", *(keys[n] for n in kept), ""]
    return [
        _described(clause, n / len(these), (anchors[bisect(kept, n)], anchors[bisect(kept, n) + 1]))
        for n, clause in enumerate(these)
        if keys[n] not in others
    ]


def _described(clause: DataClause, at: float, place: tuple[str, str]) -> _Changed:
    said, parts = lexicon("ar").mark(clause.text), statements(clause.text, lexicon("ar"))
    words = {stem for stem in said.stems if len(stem) > 2}
    data = {mark.name for mark in said.marks if mark.role in NAMED}
    return _Changed(clause, said, parts, _names([said]), _open_words(said), words, data, at, place)


def _near(one: _Changed, others: list[_Changed]) -> list[_Changed]:
    """All of them, in any real policy."""
    middle = bisect(others, one.at, key=lambda other: other.at)
    return others[max(middle - _REACH, 0) : middle + _REACH]


def _essence(text: str) -> str:
    return "".join(map(essence, text.split("\n")))


def _names(texts: Iterable[Marked]) -> set[str]:
    """The concrete data that they name, with one name for all synonyms."""
    names = set()
    for said in texts:
        names |= {mark.name for mark in judge(said).named if mark.role != "abstract"}
        unlisted = (mark for mark in said.marks if mark.role == "attribute")
        names |= {" ".join(said.stems[mark.first : mark.last + 1]) for mark in unlisted}
    return names


def _plain_parts(one: _Changed) -> list[Marked]:
    return [said for said in one.statements if one.clause.level == 1 or not _open_lines(said)]


def _open_lines(said: Marked) -> list[str]:
    """A bare "includes" does not count: it is too often just another way to write "is"."""
    lines = said.text.split("\n")
    openings = (one for one in judge(said).openings if one.cause != "includes")
    of_data = (one for one in openings if not _is_of_the_occasion(one, said))
    return [lines[said.tokens[: one.first].count("\n")] for one in of_data]


def _is_of_the_occasion(opening: Opening, said: Marked) -> bool:
    """As in "when you write to us, such as by email, we collect…", before any data is named."""
    roles = {mark.role for mark in said.marks if mark.first < opening.first}
    if opening.cause != "opener" or roles & {"collect", "head", *NAMED}:
        return False
    return any(mark.role == "collect" for mark in said.marks)


def _newly_open(one: _Changed, earlier: str) -> bool:
    lines = (line for said in one.statements for line in _open_lines(said))
    return one.clause.level == 2 and any(essence(line) not in earlier for line in lines)


def _likeliest(before: _Changed, come: list[_Changed]) -> list[float]:
    """Where the likeliest heirs of a clause stand."""
    likeness = {after.at: _likeness(before, after) for after in _near(before, come)}
    best = max([_ALIKE / 2, *likeness.values()])
    return [at for at, alike in likeness.items() if alike == best]


def _is_vaguer(after: _Changed, before: _Changed, still_named: set[str]) -> bool:
    lost = len(before.names - still_named)
    if lost > len(before.names) / 2 or after.open_words - before.open_words:
        return True
    # An abstract term alone is weak: it counts in a small edit that swapped or added an item.
    grew = after.clause.text.count("\n") > before.clause.text.count("\n")
    small = _overlap(before.words, after.words, least=1) >= _KEPT
    return small and bool(lost or grew) and bool(_abstract(after.said) - _abstract(before.said))


def _open_words(said: Marked) -> set[str]:
    signs = {mark.role for mark in said.marks} & {"opener", "tail"}
    return signs | ({one.cause for one in judge(said).openings} & {"opener", "tail", "other"})


def _abstract(said: Marked) -> set[str]:
    return {mark.name for mark in said.marks if mark.role == "abstract"}


def _replaces(after: _Changed, before: _Changed, crowd: int) -> bool:
    """`crowd` counts the clauses that left or came to the place where `before` stood."""
    if _likeness(before, after) >= _ALIKE:
        return True
    related = set(after.clause.kinds) <= {"general", *before.clause.kinds}
    return after.place == before.place and (crowd == 2 or (related and crowd <= _FEW))


def _likeness(one: _Changed, other: _Changed) -> float:
    # One shared piece of data proves little: most clauses name an email address.
    return max(_overlap(one.words, other.words, least=1), _overlap(one.data, other.data, least=2))


def _overlap(one: set[str], other: set[str], *, least: int) -> float:
    shared = len(one & other)
    return 2 * shared / (len(one) + len(other)) if shared >= least else 0.0

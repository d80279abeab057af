"""The level of a clause by Grundler et al.'s table, read from its marked phrases."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from classifier.vagueness.lexicon import NAMED, Mark, Marked
from classifier.vagueness.outline import FIRM, Outline

_SPECIFIES = frozenset(":(\n—–|")
_IN_ORDER_TO = re.compile(r"ل[نتإ]\w{3}")  # Arabic writes it on the front of the verb
_NEAR = 4  # tokens between a list's opening or ending and its nearest member
_FAR = 12  # tokens between a category and the opening of its list


class Opening(NamedTuple):
    """Words that leave open which data is meant."""

    first: int
    last: int
    cause: Literal["opener", "includes", "tail", "other", "abstract", "head"]


class Grading(NamedTuple):
    level: Literal[1, 2]
    reason: str
    openings: tuple[Opening, ...]
    named: tuple[Mark, ...]  # the data that it names, less what it says is not collected


def judge(said: Marked) -> Grading:
    clause = Outline(said)
    named = tuple(mark for mark in clause.data if mark.role in NAMED)
    lists, items = list(_open_lists(clause)), list(_open_items(clause))
    openings = tuple(sorted(lists + items))
    if lists:
        return Grading(2, "open_list", openings, named)
    if items:
        return Grading(2, "open_item" if clause.firm else "abstract", openings, named)
    if any(mark.role != "concrete" and _is_spelt_out(clause, mark) for mark in clause.data):
        return Grading(1, "closed_list", (), named)
    if clause.firm or not clause.data:
        return Grading(1, "concrete", (), named)
    return Grading(2, "abstract", (Opening(*clause.data[0][:2], "head"),), named)


def _open_lists(clause: Outline) -> Iterator[Opening]:
    for mark in clause.marks:
        if mark.role == "tail" and _ends_a_list_of_data(clause, mark):
            yield Opening(mark.first, mark.last, "tail")
        elif mark.role in ("opener", "includes") and _opens_a_list_of_data(clause, mark):
            yield Opening(mark.first, mark.last, "opener" if mark.role == "opener" else "includes")
    for mark in clause.data:
        if _is_joined_by_like(clause, mark):
            yield Opening(mark.first, mark.last, "opener")


def _opens_a_list_of_data(clause: Outline, opener: Mark) -> bool:
    before, after = clause.before(opener, clause.data), clause.after(opener, clause.data)
    member_follows = after is not None and after.first - opener.last <= _NEAR
    if opener.role == "includes" and clause.has("closer", opener.last, opener.last + 2):
        return False
    if before is None or opener.first - before.last > _FAR:
        return member_follows
    if clause.has("aside purpose", before.last, opener.first):
        return member_follows and not clause.has("aside", opener.last, opener.last + _NEAR)
    return before.role != "concrete" or opener.first - before.last > 2


def _ends_a_list_of_data(clause: Outline, tail: Mark) -> bool:
    if clause.has("aside", tail.last, tail.last + 2):
        return False
    before, after = clause.before(tail, clause.data), clause.after(tail, clause.data)
    if after and after.first - tail.last < 2:
        return True
    if before is None:
        return "\n" in clause.stems[max(tail.first - 3, 0) : tail.first]
    return not clause.has("aside purpose", before.last, tail.first)


def _is_joined_by_like(clause: Outline, mark: Mark) -> bool:
    """Arabic writes "like" as one letter on the front of the first example."""
    token, stem = clause.tokens[mark.first], clause.stems[mark.first]
    if mark.role not in NAMED or not token.startswith("كك" if stem.startswith("ك") else "ك"):
        return False
    before = clause.before(mark, clause.data)
    return before is not None and before.role != "concrete"


def _open_items(clause: Outline) -> Iterator[Opening]:
    for mark in clause.data:
        if mark.role in FIRM or clause.has("this", mark.first - 1, mark.first):
            continue
        if _is_spelt_out(clause, mark) or _is_part_of_a_purpose(clause, mark):
            continue
        if mark.role == "abstract":
            yield Opening(mark.first, mark.last, "abstract")
        elif widened := _widened(clause, mark):
            yield widened
        elif _is_listed(clause, mark):
            yield Opening(mark.first, mark.last, "head")


def _is_part_of_a_purpose(clause: Outline, mark: Mark) -> bool:
    """As in "your address, to send you information about offers"."""
    firm = clause.before(mark, clause.firm)
    if firm is None or clause.has("collect", firm.last, mark.first):
        return False
    if clause.stems[mark.first - 1] in (",", "،"):
        return False
    in_order_to = any(map(_IN_ORDER_TO.match, clause.tokens[firm.last : mark.first]))
    return in_order_to or clause.has("purpose", firm.last, mark.first)


def _widened(clause: Outline, head: Mark) -> Opening | None:
    """Data called "other", "any" or "some"."""
    beside = [
        mark
        for mark in clause.between(head.first - _NEAR, head.last + 1)
        if (mark.role in ("other", "some") and mark.last == head.first)
        or (mark.role == "other" and mark.first == head.last)
    ]
    whole = [head, *beside]
    return Opening(min(whole).first, max(whole).last, "other") if beside else None


def _is_listed(clause: Outline, head: Mark) -> bool:
    """Whether "information about…" stands in a list as a member, not over it as its category."""
    after = clause.after(head, clause.data)
    if after and after.role in FIRM and after.first - head.last <= 2:
        return False
    return clause.follows_firm_data(head) and clause.has("about", head.last, head.last + 1)


def _is_spelt_out(clause: Outline, category: Mark) -> bool:
    """Whether a colon, a bracket, a list or "namely" follows it, and then data."""
    member = clause.after(category, clause.members)
    if member is None:
        return _announces_a_list(clause, category)
    between = clause.stems[category.last : member.first]
    if category.first == 0 and between[:1] == ["."]:
        return True  # a label that opens its paragraph
    signs, reach = _SPECIFIES, len(between)
    if clause.follows_firm_data(category):
        signs, reach = _SPECIFIES - {"\n"}, _NEAR
    closes = clause.has("closer", category.last, category.last + reach)
    return closes or not signs.isdisjoint(between[:reach])


def _announces_a_list(clause: Outline, category: Mark) -> bool:
    """As in "the following data:", with items that the lexicon does not know."""
    return (
        clause.has("following", category.first - 1, category.last + 2)
        and ":" in clause.stems[category.last : -1]
        and not clause.has("when aside head", category.last, len(clause.stems))
    )

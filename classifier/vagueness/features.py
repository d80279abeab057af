"""What the two models see. Roles mean the same in every language, so they carry between them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, starmap

from classifier.vagueness.lexicon import DATA_ROLES, NAMED, Marked, lexicon
from classifier.vagueness.outline import affirmed
from classifier.vagueness.rules import Grading
from classifier.vagueness.topics import UNTELLING, topic
from documents.sentences import Sentence

_VERBS = ("collect", "ask", "give", "keep", "use", "share")
_ACTS = frozenset({*_VERBS, "right", "secure", "policy", "reach", "warn"})
_OF_DATA = DATA_ROLES | {"attribute", "collect", "ask"}
_DATA_TOPICS = ("collect", "data")
_WE_DO = re.compile(r"\b[وف]?ن(?:جمع|طلب|حتفظ|ستخدم|سجل|قوم)")
_ITEM = 14  # words


def sentence_roles(sentence: Marked) -> set[str]:
    """What a sentence says of data, with no word of its language."""
    marks = sentence.marks
    roles = [mark.role for mark in marks]
    firm = len({mark.name for mark in marks if mark.role in NAMED})
    size = len(sentence.stems).bit_length()
    gist = gist_of(sentence)
    found = {*roles, f"size {size}", f"gist {gist}", f"gist {gist} size {size}"}
    found.update([f"named>{n}" for n in range(min(firm, 5))])
    found.update([f"{gist} with {role}" for role in set(roles)])
    found.update([f"kind {mark.kind}" for mark in marks if mark.role in NAMED])
    found.update([f"{a.role} {b.role}" for a, b in pairwise(marks) if b.first - a.last < 3])
    if marks and marks[0].first < 3:
        found.add(f"starts {roles[0]}")
    if firm:
        covered = sum(mark.last - mark.first for mark in marks if mark.role in DATA_ROLES)
        found.update([f"dense>{n}" for n in range(min(8 * covered // len(sentence.stems), 5))])
    if ":" in sentence.stems[:8]:
        found.update([f"label {m.role}" for m in marks if m.last <= sentence.stems.index(":")])
    found.update(_acts(sentence))
    if sentence.yours:
        found.add("yours")
    if ":" in sentence.stems:
        found.add(f"{gist} {'ends' if sentence.stems[-1] == ':' else 'holds'} colon")
    return found


def _acts(sentence: Marked) -> Iterator[str]:
    """What is done to each piece of data: the verb before it, and whether that is denied."""
    verb, denied, previous = "nothing", False, ""
    for mark in sentence.marks:
        if mark.role in _ACTS:
            verb, denied = mark.role, previous == "not" or (denied and previous in _ACTS)
        elif mark.role in DATA_ROLES:
            yield f"{'never ' * denied}{verb} on {mark.role}"
        previous = mark.role


def gist_of(sentence: Marked) -> str:
    gist = "none"
    for mark in sentence.marks:
        if mark.role in NAMED:
            return "named"
        if mark.role == "head":
            gist = "head"
    return gist


def claim_of(sentence: Marked) -> str:
    """How much data it affirms, and whether it says that this is obtained."""
    data = affirmed(sentence)
    named = len({mark.name for mark in data if mark.role in NAMED})
    amount = "several" if named > 1 else "one" if named else "general" if data else "no"
    obtained = not {"collect", "ask"}.isdisjoint([mark.role for mark in sentence.marks])
    return f"{amount} {'obtained' if obtained else 'mentioned'}"


def context_roles(context: Marked, place: str, gist: str) -> set[str]:
    """What a heading or lead-in adds to a sentence of this gist."""
    roles = {mark.role for mark in context.marks}
    if roles & DATA_ROLES:
        roles.add("data " + next((verb for verb in _VERBS if verb in roles), "alone"))
    return {f"{place} {role}{to}" for role in roles for to in ("", f" over {gist}")}


def wording(text: Marked) -> set[str]:
    words = ["=" + stem for stem in text.stems]
    return {*words, *map(" ".join, zip(words, text.stems[1:], strict=False))}


def level_roles(clause: Marked, grading: Grading) -> set[str]:
    found = {f"rule {grading.level}", f"reason {grading.reason}"}
    found.update([f"open {opening.cause}" for opening in grading.openings])
    found.update([f"{mark.role} {mark.kind}" for mark in grading.named])
    found.update(mark.role for mark in clause.marks)
    if first := next((mark for mark in clause.marks if mark.role in DATA_ROLES), None):
        found |= {f"first {first.role}", f"first {first.role} {first.kind}"}
    if grading.named:
        firm = sum(mark.role != "abstract" for mark in grading.named)
        found.add(f"firm {4 * firm // len(grading.named)}")
    return found


def level_features(clause: Marked, grading: Grading) -> set[str]:
    opening = {f"first={stem}" for stem in clause.stems[:6]}
    return level_roles(clause, grading) | wording(clause) | opening


class Featuriser:
    """For one document, whose headings and lead-ins recur."""

    def __init__(self, language: str) -> None:
        self.mark = cache(lexicon(language).mark)
        self.topic = cache(topic)
        self._section = cache(self._topic_of)
        self._is_arabic = language == "ar"

    def __call__(self, sentence: Sentence) -> set[str]:
        return self.own(sentence).union(*starmap(self.context, self.settings(sentence)))

    def own(self, sentence: Sentence) -> set[str]:
        said = self.mark(sentence.text)
        found = wording(said)
        found |= sentence_roles(said)
        if self._is_arabic:
            found |= self._in_section(sentence, said)
        return found

    def settings(self, sentence: Sentence) -> list[tuple[str, str, str]]:
        """The arguments of `context`, which many sentences share."""
        gist = gist_of(self.mark(sentence.text))
        heading = sentence.heading.rpartition("\n")[2]
        return [(heading, "heading", gist), (sentence.lead_in, "lead", gist)]

    def _about(self, sentence: Sentence) -> str:
        return self._section(f"{sentence.heading}\n{sentence.lead_in}")

    def _topic_of(self, above: str) -> str:
        """The topic of its lead-in, or else of the nearest heading that tells."""
        outward = reversed(above.strip().split("\n"))
        topics = map(self.topic, outward)
        inner = next(topics)
        return (
            next((one for one in topics if one not in UNTELLING), inner)
            if inner in UNTELLING
            else inner
        )

    def _in_section(self, sentence: Sentence, said: Marked) -> set[str]:
        about = self._about(sentence)
        section = "of data" if about in _DATA_TOPICS else "unknown" if about == "other" else "aside"
        claim = claim_of(said)
        opening = next((token for token in said.tokens if token.isalpha()), "")
        return {
            f"topic {about}",
            f"topic {about} {claim}",
            f"section {section}",
            f"section {section} {claim}",
            f"claim {claim}",
            f"opens={opening}",
            f"initial={opening[:2]}",
        }

    def may_tell_of_data(self, sentence: Sentence) -> bool:
        """Most sentences neither mention data nor stand in a list of it, and need no model."""
        listed = sentence.lead_in or (sentence.heading if sentence.text.count(" ") < _ITEM else "")
        if not (self._mentions_data(sentence.text) or self._mentions_data(listed)):
            return False
        return self._about(sentence) != "uncollected" or bool(_WE_DO.search(sentence.text))

    def _mentions_data(self, text: str) -> bool:
        return not _OF_DATA.isdisjoint([mark.role for mark in self.mark(text).marks])

    def context(self, text: str, place: str, gist: str) -> set[str]:
        if not text:
            return {f"no {place}"}
        context = self.mark(text)
        return context_roles(context, place, gist) | {f"{place}={s}" for s in context.stems[:25]}


def is_wording(feature: str) -> bool:
    return "=" in feature

"""What a policy names or denies, of the things that an inspection can see a site do.

The assessment says which kinds of data its clauses name, and who receives them. It has no label
for trackers or denials, so those are read from the wording. In doubt, a thing counts as named.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from classifier.findings import Assessment
from classifier.vagueness.topics import topic
from documents.arabic import words
from documents.document import Document
from documents.phrases import phrases
from documents.sentences import Sentence, sentences

DATA = ("national_id", "health", "payment")
TRACKING = ("ad", "analytics")
ANY_DATA = "any_data"
# An `identity` clause may be of a commercial register, so an ID number is read from the wording.
_OF_CLAUSES = {"health": "health", "payment": "payment", "financial": "payment"}
_OF_A_PERSON = {"account", "contact", "identity", "demographic", *_OF_CLAUSES}


@dataclass
class Practices:
    named: set[str] = field(default_factory=set)  # of `DATA` and `TRACKING`
    denials: dict[str, str] = field(default_factory=dict)  # quotes, for those and for `ANY_DATA`


def practices_of(document: Document, assessment: Assessment) -> Practices:
    found, negated = Practices(), set()
    for sentence in (each for each in sentences(document) if not each.is_heading):
        affirmed, denied = _sides(sentence)
        found.named.update(subject for part in affirmed for subject in _affirmed_in(part))
        for subject in (subject for part in denied for subject in _denied_in(part, sentence)):
            found.denials.setdefault(subject, sentence.text)
        negated |= {sentence.text} if denied else set()
    told = (c for c in assessment.data_clauses if not any(text in c.text for text in negated))
    kinds = {kind for clause in told for kind in clause.kinds}
    found.named |= {_OF_CLAUSES[kind] for kind in kinds & _OF_CLAUSES.keys()}
    if any(fact.value == "advertisers" and fact.quote not in negated for fact in assessment.facts):
        found.named.add("ad")
    if kinds & _OF_A_PERSON:  # then "we collect nothing" is of some occasion, such as browsing
        found.denials.pop(ANY_DATA, None)
    if "cookies" in found.named and "analytics" not in found.denials:
        found.named.add("analytics")
    found.named.discard("cookies")
    return found


def _says(name: str, text: str) -> re.Match[str] | None:
    return phrases("practices", name).search(text)


def _sides(sentence: Sentence) -> tuple[list[str], list[str]]:
    """The stretches that say what is done, and those that say what is not."""
    rest = " ".join(words(sentence.text))
    if topic(sentence.lead_in or sentence.heading) == "uncollected" and not _says("negation", rest):
        return [], [rest]
    affirmed, denied = [], []
    while (undone := _says("undone", rest)) and not _says("excepts", rest[undone.end() :]):
        before, after = rest[: undone.start()], rest[undone.end() :].strip()
        end = resumes.start() if (resumes := _says("resumes", after)) else len(after)
        if undone[0].endswith("ها"):  # "your card's details, we do not collect them"
            denied.append(before)
        else:
            affirmed.append(before)
        denied.append(after[:end].strip())
        rest = after[end:]
    return [*affirmed, rest], denied


def _subjects_in(part: str) -> Iterator[str]:
    part = phrases("practices", "proves_who").sub("", part)
    yield from (subject for subject in (*DATA, "analytics") if _says(subject, part))
    if _says("ad", part) and (_says("cookies", part) or not _says("message", part)):
        yield "ad"
    if _says("tracking", part):
        yield from TRACKING


def _affirmed_in(part: str) -> Iterator[str]:
    """Not storing cards tells of cards, but not selling to advertisers tells of no tracker."""
    negation = _says("negation", part)
    is_negated = negation and not _says("excepts", part[negation.start() :])
    done = part[: negation.start()] if negation and is_negated else part
    yield from (subject for subject in _subjects_in(part) if subject in DATA)
    yield from _subjects_in(done)
    if _says("cookies", done) and not _says("needed_only", done):
        yield "cookies"


def _denied_in(part: str, sentence: Sentence) -> Iterator[str]:
    yield from _subjects_in(part)
    if _says("cookies", part) and not any(_subjects_in(part)):
        yield from TRACKING
    context = " ".join(words(f"{sentence.heading} {sentence.text}"))
    if _says(ANY_DATA, part) and not _says("narrowed", _up_to_the_next_denial(context, part)):
        yield ANY_DATA


def _up_to_the_next_denial(context: str, part: str) -> str:
    """The cookies of "we collect nothing, and use no cookies" narrow nothing."""
    start = context.rfind(part)
    further = _says("undone", context[start:])
    return context[: start + further.start()] if further else context

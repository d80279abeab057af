"""An edit clause by clause. Arabic sentences run on, and a revision cuts them in other places."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from classifier.changes.edit import Edit
from classifier.changes.version import Version
from classifier.verdicts.judged import Judge
from documents.arabic import fold
from documents.sentences import Sentence

_LONG = 20  # words; a shorter sentence is judged whole
_SHORTEST_CLAUSE = 5
_PAUSE = re.compile(r"[،,؛;]\s*")
# "And" before a verb or a particle opens a clause. Before a noun it goes on with a list.
_OPENS_A_CLAUSE = re.compile(
    r"(?:كما|ثم|اما|لكن\w*|علما|هذا|بينما|في حين|غير ان\w*|الا ان[هن]\w*)\b|و ?(?:"
    r"(?:لا|لن|لم|ما|قد|سوف|نحن|اذا|ان|لو|عند|متي|في|مع|من|اما|لكن\w*|هي|هو|له|لها|لك|لكم|بعد|علي)\b"
    r"|س?[ني]\w{2}|ست\w{3}|ت(?!\w\wي\w)\w{2})"
)


def clauses(text: str) -> list[str]:
    if len(text.split()) < _LONG:
        return [text]
    found, start = [], 0
    for pause in _PAUSE.finditer(text):
        before, after = text[start : pause.end()], text[pause.end() :]
        is_closed = before.count("(") <= before.count(")")
        opens = _OPENS_A_CLAUSE.match(fold(after[:24]))
        if is_closed and opens and min(len(before.split()), len(after.split())) >= _SHORTEST_CLAUSE:
            found.append(before.strip())
            start = pause.end()
    return [*found, text[start:]]


def in_clauses(edit: Edit, judge: Judge) -> Edit:
    return Edit(_cut(edit.old, edit.removed, judge), _cut(edit.new, edit.added, judge))


def _cut(version: Version, changed: Sequence[Sentence], judge: Judge) -> Version:
    texts, wholes = {one.text for one in changed}, set(version.sentences.values())
    said = [
        part
        for one in version.sentences.values()
        for part in (_parts(one) if one.text in texts else [one])
    ]
    judged = judge([one for one in said if one not in wholes])
    chances = [[one.sentence.text, one.chances] for one in judged]
    workings = {"sentences": [*version.assessment.workings.get("sentences", ()), *chances]}
    return Version(version.document, replace(version.assessment, workings=workings), said)


def _parts(sentence: Sentence) -> Iterator[Sentence]:
    first, *rest = clauses(sentence.text)
    yield sentence._replace(text=first)
    yield from (sentence._replace(text=text, lead_in="") for text in rest)

"""Edits made to labelled policies, to measure which of them are flagged as regressions."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rapidfuzz import fuzz, process

from classifier.catalogue import FINDINGS
from classifier.findings import Change
from classifier.labelled import Policy
from classifier.model import Model
from documents.dates import find_dates
from documents.document import Block, Document
from documents.readers.blocks import make_block

_ADDED = (
    "قد يضم الموقع روابط تقودك إلى مواقع لا نديرها، فراجع سياساتها قبل استعمالها.",
    "خدماتنا غير موجهة لمن هم دون الثامنة عشرة.",
    "يحق لك تقديم شكوى إلى الهيئة السعودية للبيانات والذكاء الاصطناعي.",
)


Step = tuple[bool, Document, Document]  # whether it is for the worse, the old text and the new


class Trial(NamedTuple):
    kind: str
    document: Document
    key: str = ""  # the key that must regress; with none, no key may


def trials(policy: Policy, paraphrases: Mapping[str, str]) -> Iterator[Trial]:
    blocks = policy.document.blocks
    for key in sorted(policy.verdicts.present & FINDINGS.keys()):
        # A line that may state it goes too, or the finding might rightly stand.
        stating = [n for n, (said, unsure) in enumerate(policy.labels) if key in said | unsure]
        stating = [n for n in stating if blocks[n].kind != "heading" or key == "last_updated"]
        if stating:
            yield Trial("removal", _with(blocks, dict.fromkeys(stating)), key)
    yield Trial("harmless: reordered", _reordered(policy))
    yield from (Trial("harmless: added", Document((*blocks, Block(text)))) for text in _ADDED)
    if redated := _redated(policy):
        yield Trial("harmless: new date", _with(blocks, redated))
    reworded = _reworded(blocks, paraphrases)
    for n, block in reworded.items():
        yield Trial("harmless: one line reworded", _with(blocks, {n: block}))
    if len(reworded) > 1:
        yield Trial("harmless: several reworded", _with(blocks, reworded))


def regressions(model: Model, old: Document, new: Document) -> list[Change]:
    return [change for change in model.track([old, new])[1].changes if change.is_worse]


def outcome(model: Model, old: Document, new: Document) -> str:
    found = regressions(model, old, new)
    return "alert" if any(change.sure for change in found) else "review" if found else "nothing"


def outcomes(model: Model, steps: Iterable[Step]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {"worse": Counter(), "harmless": Counter()}
    for is_worse, old, new in steps:
        counts["worse" if is_worse else "harmless"][outcome(model, old, new)] += 1
    return counts


def tally(
    pairs: Iterable[tuple[Model, Policy]], paraphrases: Mapping[str, str]
) -> dict[str, tuple[int, int]]:
    """For each kind of edit, how many were flagged and how many were tried."""
    flagged, tried = Counter[str](), Counter[str]()
    for model, policy in pairs:
        for trial in trials(policy, paraphrases):
            keys = {c.key for c in regressions(model, policy.document, trial.document) if c.sure}
            tried[trial.kind] += 1
            flagged[trial.kind] += trial.key in keys if trial.key else bool(keys)
    return {kind: (flagged[kind], tried[kind]) for kind in sorted(tried)}


def _with(blocks: tuple[Block, ...], changed: Mapping[int, Block | None]) -> Document:
    return Document(tuple(filter(None, (changed.get(n, block) for n, block in enumerate(blocks)))))


def _reordered(policy: Policy) -> Document:
    sections: list[list[Block]] = []
    for block in policy.document.blocks:
        if block.kind == "heading" or not sections:
            sections.append([])
        sections[-1].append(block)
    random.Random(policy.name).shuffle(sections)
    return Document(tuple(block for section in sections for block in section))


def _redated(policy: Policy) -> dict[int, Block]:
    return {
        n: block._replace(text=f"{block.text[: date.start]}7 مارس 2027{block.text[date.end :]}")
        for n, block in enumerate(policy.document.blocks)
        if "last_updated" in policy.labels[n].present
        for date in find_dates(block.text)
    }


def _reworded(blocks: tuple[Block, ...], paraphrases: Mapping[str, str]) -> dict[int, Block]:
    """An original may still carry the markup that reading took off its block."""
    reworded = {}
    for n, block in enumerate(blocks):
        match = process.extractOne(
            block.text, list(paraphrases), scorer=fuzz.ratio, score_cutoff=92
        )
        if match and (plain := make_block(paraphrases[match[0]].replace("**", ""))):
            reworded[n] = block._replace(text=plain.text)
    return reworded

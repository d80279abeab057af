"""Synthetic policies for the rare labels. Each covers every category but one."""

import csv
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from classifier.catalogue import CATEGORIES
from classifier.corpus_files import Policy, Section, read_documents
from classifier.labelled import written_policies
from classifier.llm import LlmOptions, ask
from classifier.study.policies.options import NINE
from documents.arabic import arabic_letters
from documents.document import Block
from documents.errors import InputError

_LINES = (1, 4)  # for each category of a composed policy
_EXAMPLES = (5, 10)  # for each category of a prompt
_SHORTEST_LINE = 8  # words; anything shorter leans on its heading
_SHORTEST_REPLY = 200  # Arabic letters


class Request(NamedTuple):
    source: str | None  # sentences, llm, none or a file
    count_wanted: int | None
    seed: int
    llm: LlmOptions


def with_synthetic(
    corpus: Sequence[Policy], request: Request, folder: Path, progress: Callable[[int, int], None]
) -> tuple[list[Policy], str]:
    """The corpus with the synthetic policies asked for in place of its own, and their origin."""
    source, wanted, seed, llm = request
    real = [policy for policy in corpus if not policy.synthetic]
    count = wanted or len(real)
    if source is None and len(real) < len(corpus):
        return real + [p for p in corpus if p.synthetic][:wanted], "the corpus's own"
    if source is None or source == "sentences":
        made = from_sentences(count, seed)
        return [*real, *made], "composed of Marsad's model-written sentences"
    if source == "none":
        return real, "none"
    if source == "llm":
        written = []
        for policy in _saved(from_language_model(count, seed, llm), folder):
            written.append(policy)
            progress(len(written), count)
        return real + written, f"written by {llm.model}, and saved beside the report"
    read = [replace(policy, synthetic=True) for policy in read_documents(Path(source))]
    return real + read[:wanted], f"read from {Path(source).name}"


def from_sentences(count: int, seed: int) -> Iterator[Policy]:
    for drawn in _drawn(count, seed, _LINES):
        yield Policy.of((line for lines in drawn.values() for line in lines), synthetic=True)


def from_language_model(count: int, seed: int, llm: LlmOptions) -> Iterator[Policy]:
    """The examples are Marsad's own sentences, so no scored text is sent, or can be echoed."""
    for number, drawn in enumerate(_drawn(count, seed, _EXAMPLES)):
        reply = ask(llm, _prompt(drawn), temperature=0.9, seed=seed + number)
        if arabic_letters(reply) < _SHORTEST_REPLY:
            raise InputError(f"The language model did not write an Arabic policy: {reply[:80]!r}")
        yield Policy(reply.strip(), frozenset(drawn), synthetic=True)


def _prompt(drawn: dict[str, list[Section]]) -> str:
    (left_out,) = CATEGORIES.keys() - drawn.keys()
    topics = [
        "\n- ".join([f"{CATEGORIES[key].name}:", *(line.block.text for line in lines)])
        for key, lines in drawn.items()
    ]
    task = (
        "Write the Arabic privacy policy of a fictional Saudi organisation, and nothing else. "
        "Cover each topic below in new words; the lines under a topic are examples. "
        f"Say nothing about this topic: {CATEGORIES[left_out].name}."
    )
    return "\n\n".join([task, *topics])


def _drawn(count: int, seed: int, sizes: tuple[int, int]) -> Iterator[dict[str, list[Section]]]:
    chance, lines = random.Random(seed), _lines_by_category()
    for number in range(count):
        kept = [key for key in NINE if key != NINE[number % len(NINE)]]
        chance.shuffle(kept)
        yield {key: chance.sample(lines[key], chance.randint(*sizes)) for key in kept}


def _lines_by_category() -> dict[str, list[Section]]:
    """Only lines that state exactly one, so that what is left out stays out."""
    lines: dict[str, list[Section]] = {key: [] for key in NINE}
    for policy in written_policies():
        for block, labels in zip(policy.document.blocks, policy.labels, strict=True):
            stated = labels.present.intersection(NINE)
            alone = block.kind == "paragraph" and len(block.text.split()) >= _SHORTEST_LINE
            if alone and len(stated) == 1 and labels.unknown.isdisjoint(NINE):
                lines[min(stated)].append(Section(Block(block.text), stated))
    return lines


def _saved(policies: Iterable[Policy], folder: Path) -> Iterator[Policy]:
    """Write each policy as it arrives, to a new file: replies cost money, and do not repeat."""
    names = (folder / f"synthetic-{number}.csv" for number in range(1, 10**6))
    path = next(name for name in names if not name.exists())
    for number, policy in enumerate(policies):
        with path.open("a", encoding="utf-8-sig", newline="") as file:
            rows = csv.writer(file)
            if not number:
                rows.writerow(["text", *NINE, "synthetic"])
            text = policy.text.lstrip("=+-@ \t\r\n")  # never a spreadsheet formula
            rows.writerow([text, *(int(key in policy.labels) for key in NINE), 1])
        yield policy

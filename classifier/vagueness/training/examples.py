"""What the two models learn from."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from classifier.labelled import Labels, Policy, marked_block
from classifier.vagueness.clauses import quote
from classifier.vagueness.features import Featuriser, gist_of, level_features
from classifier.vagueness.lexicon import DATA, Marked
from classifier.vagueness.passages import passages
from classifier.vagueness.rules import judge
from classifier.vagueness.training.gold import Gold, Known
from documents.document import Block, Document
from documents.sentences import Sentence, sentences

_RELABELLED = Path(__file__).with_name("relabelled.tsv")
_POLICIES = Path(__file__).with_name("policies_ar.tsv")
_HASH = 10  # hexadecimal digits
_SIGNS = {"+": True, "-": False, "?": None}


class Example(NamedTuple):
    language: str
    features: set[str]
    label: bool
    weight: float = 1.0


@dataclass
class Examples:
    finder: list[Example] = field(default_factory=list)
    grader: list[Example] = field(default_factory=list)


def joined(parts: Iterable[Examples], weight: float = 1.0) -> Examples:
    whole = Examples()
    for part in parts:
        whole.finder += [one._replace(weight=one.weight * weight) for one in part.finder]
        whole.grader += [one._replace(weight=one.weight * weight) for one in part.grader]
    return whole


def from_gold(gold: Gold) -> Examples:
    features, found = Featuriser(gold.language), Examples()
    places = {sentence[:2]: where for sentence, where in gold.places.items()}
    inside = frozenset().union(*(clause.places for clause in gold.clauses))
    agreed = frozenset().union(*(clause.places for clause in gold.clauses if clause.level))
    for lead, items in passages(gold.document, list(gold.places)):
        for line in (line for line in (lead, *items) if line and not line[0].is_heading):
            positive = [one for one in line if places[one[:2]] & agreed]
            if gold.language == "ar":
                positive = _carriers(positive, features)
            negative = [one for one in line if places[one[:2]] and not places[one[:2]] & inside]
            found.finder += [
                Example(gold.language, features(one), one in positive)
                for one in positive + negative
            ]
    for clause in gold.clauses:
        said = [sentence for sentence, where in gold.places.items() if where & clause.places]
        if clause.level and said:
            marked = features.mark(quote(gold.document, said))
            said_of = level_features(marked, judge(marked))
            found.grader.append(Example(gold.language, said_of, clause.level == 2))
    return found


def _carriers(line: list[Sentence], features: Featuriser) -> list[Sentence]:
    """Arabic labels are given to whole paragraphs. These are the sentences that earn them."""
    return [one for one in line if _may_name_data(features.mark(one.text))] or line[:1]


def _may_name_data(said: Marked) -> bool:
    roles = {mark.role for mark in said.marks}
    return gist_of(said) == "named" or ("head" in roles and bool(roles & {"collect", "ask"}))


def written(language: str) -> Iterator[Gold]:
    """Each of Marsad's own examples as a policy of one passage."""
    heading: list[Block] = []
    for line in (DATA / f"examples_{language}.tsv").read_text(encoding="utf-8").splitlines():
        if line.startswith("=="):
            heading = [Block(title, "heading", 2)] if (title := line[2:].strip()) else []
        elif not line.startswith("#"):
            label, _, passage = line.partition("\t")
            lead, *items = map(str.strip, passage.split("¶"))
            blocks = [Block(lead)] * bool(lead) + [Block(item, "item", 1) for item in items]
            document = Document((*heading, *blocks))
            places = {one: frozenset({not one.is_heading}) for one in sentences(document)}
            known = [] if label == "-" else [Known(frozenset({True}), int(label))]
            yield Gold(passage, language, document, dict(places), known)


def from_findings(policies: Iterable[Policy]) -> Examples:
    """Lines labelled for the catalogue's findings. Those that this left unclear were relabelled."""
    features, found = Featuriser("ar"), Examples()
    rows = _RELABELLED.read_text(encoding="utf-8").splitlines()
    relabelled = {row[:_HASH]: _SIGNS[row[-1]] for row in rows if not row.startswith("#")}
    for line, labels in (line for policy in policies for line in policy.lines()):
        implied = _implied(labels, [features.mark(sentence.text) for sentence in line])
        meant = _carriers(list(line), features) if implied else line
        for sentence in line:
            name = hashlib.sha256(sentence.text.encode()).hexdigest()[:_HASH]
            label = relabelled.get(name, implied if sentence in meant else None)
            if label is not None:
                found.finder.append(Example("ar", features(sentence), label))
    return found


def _implied(labels: Labels, line: list[Marked]) -> bool | None:
    if "data_collected" in labels.unknown:
        return None
    if "data_collected" in labels.present:
        return None if any(mark.role == "not" for said in line for mark in said.marks) else True
    open_to_doubt = labels.present & {"collection", "sharing", "storage"}
    return None if open_to_doubt and any(map(_may_name_data, line)) else False


def written_whole() -> Iterator[Gold]:
    """Marsad's own Arabic policies, in which most lines that mention data are no data clause."""
    for policy in _POLICIES.read_text(encoding="utf-8").split("\n== ")[1:]:
        name, *rows = policy.splitlines()
        blocks: list[Block] = []
        known: list[Known] = []
        for n, (label, text) in enumerate(row.split("\t") for row in rows):
            blocks.append(marked_block(text, blocks[-1] if blocks else None))
            if label == "+":
                known[-1] = known[-1]._replace(places=known[-1].places | {n})
            elif label != "-":
                known.append(Known(frozenset({n}), None if label == "?" else int(label)))
        document = Document(tuple(blocks))
        places = {one: frozenset({one.block}) for one in sentences(document)}
        yield Gold(name, "ar", document, places, known)

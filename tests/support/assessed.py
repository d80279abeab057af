"""Small documents, judged by the shipped model."""

from classifier.changes import track
from classifier.model import load_model
from classifier.training.trials import regressions
from documents.document import Block, Document
from tests.support.policies import SECTIONS


def document(*lines):
    """`## ` starts a heading and `- ` a list item."""
    marks = {"##": ("heading", 2), "-": ("item", 1)}
    split = (line.partition(" ") for line in lines)
    return Document(
        tuple(
            Block(rest, *marks[mark]) if mark in marks else Block(mark + space + rest)
            for mark, space, rest in split
        )
    )


def policy(**replaced):
    """The sample policy, with these lines under the heading of each named section."""
    lines = []
    for name, (heading, *said) in SECTIONS.items():
        lines += [f"## {heading}", *replaced.pop(name, said)]
    return document(*lines, *(line for said in replaced.values() for line in said))


def with_section(lines):
    return policy(more=lines)


def assess(*lines):
    return load_model().assess(document(*lines))


def versions(*documents):
    return [(text, load_model().assess(text)) for text in documents]


def steps(history):
    """The changes of each version, whose findings may have been reviewed."""
    model = load_model()

    def compare(old, new):
        return model.compare(old, model.assess(old), new, model.assess(new))

    return [step.changes for step in track(history, compare)]


def kinds(history):
    """For each version after the first, what it did to each key."""
    return [{change.key: change.kind for change in step} for step in steps(history)[1:]]


def worse(old, new):
    """The keys that would raise an alert."""
    return {change.key for change in regressions(load_model(), old, new) if change.sure}

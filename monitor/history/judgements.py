"""What a history needs from the model, and what the model has made but is not stored yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from classifier.findings import Assessment, Comparison
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message

# One document to assess, or two to compare. Each comes with its assessment, if it has one.
Wanted = Sequence[tuple[Document, Assessment | None]]


class Unjudged(InputError):
    def __init__(self, wanted: Sequence[Wanted]) -> None:
        super().__init__(Message("a version's assessment is missing; run `marsad reassess`"))
        self.wanted = wanted


@dataclass
class Judgements:
    """Each key ends with the model's id."""

    assessments: dict[tuple[str, str], Assessment] = field(default_factory=dict)
    comparisons: dict[tuple[str, str, str], Comparison] = field(default_factory=dict)

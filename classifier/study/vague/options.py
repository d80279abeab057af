"""What a run of the study may vary. Light to import."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path


class Task(StrEnum):
    CAT = "cat"
    LEVEL = "level"
    TYPE = "type"
    KIND = "kind"
    SPANS = "spans"
    SPECIFICATION = "specification"


class Method(StrEnum):
    BLEND = "blend"
    STRUCTURED = "structured"
    SVM = "svm"
    ENCODER = "encoder"
    FINETUNE = "finetune"
    ZERO_SHOT = "zero-shot"
    FEW_SHOT = "few-shot"
    NEAREST = "nearest"


class Transfer(StrEnum):
    MULTILINGUAL = "multilingual"
    TRANSLATE_TRAIN = "translate-train"
    TRANSLATE_TEST = "translate-test"


OPUS_MT = "Helsinki-NLP/opus-mt-{source}-{target}"


@dataclass(frozen=True)
class Options:
    methods: list[Method] = field(default_factory=lambda: [Method.STRUCTURED])
    tasks: list[Task] = field(default_factory=lambda: list(Task))
    transfers: list[Transfer] = field(default_factory=list)
    model: str | None = None  # for `blend`, `encoder` and `finetune`
    translator: str = OPUS_MT
    seeds: int = 3
    epochs: int = 3
    max_tokens: int = 512
    light: bool = False
    limit: int | None = None  # the most cases of a task to train on, and to test on
    cache_folder: Path | None = None

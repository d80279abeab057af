"""What the clause and document studies ask of their user."""

import hashlib
import json
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from documents.errors import InputError

Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed, the same figures.")]
Folds = Annotated[int, typer.Option(min=2, help="Folds of cross-validation.")]
Epochs = Annotated[int, typer.Option(min=1, help="Passes of fine-tuning.")]
Light = Annotated[
    bool,
    typer.Option(
        "--light", help="Fine-tune on a CPU: 16 bits, fixed word vectors, a text's first chunk."
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="For the report. Default: under studies/ in the data folder."),
]


def fetched(data_folder: Path, name: str, instead: str) -> Path:
    from classifier.corpora import corpus_path

    path = corpus_path(data_folder, name)
    if not path.exists():
        raise InputError(f"No corpus: run `marsad corpora fetch`, or give {instead}")
    return path


def output_folder(chosen: Path | None, data_folder: Path, study: str, inputs: object) -> Path:
    """The default is named for the inputs, so that one experiment never overwrites another."""
    from classifier.study.report import prepare_folder

    digest = hashlib.sha256(json.dumps(inputs, default=_stable).encode()).hexdigest()
    folder = chosen or data_folder / "studies" / f"{study}-{digest[:8]}"
    prepare_folder(folder)
    return folder


def _stable(value: Any) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    return str(value) if isinstance(value, Path | date) else asdict(value)

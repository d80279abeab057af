"""Laws in users' files. Reading a PDF is slow, so each file is parsed once."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from classifier.laws.law import Law
from documents import limits
from monitor.runtime.files import read_file

PARSER_VERSION = 3  # raise it when a file would be parsed differently


def read_law(file: Path, cache_folder: Path | None = None) -> Law:
    from documents.reading import READER_VERSION

    part = read_file(file, limits.FILE_BYTES)
    digest = hashlib.sha256(part.body + file.suffix.encode()).hexdigest()
    kept = (
        cache_folder and cache_folder / f"law-{digest[:32]}-{READER_VERSION}-{PARSER_VERSION}.json"
    )
    if kept:
        with suppress(OSError, ValueError):
            return Law.from_json(kept.read_text(encoding="utf-8"))
    from classifier.laws.parse import parse_law

    law = parse_law(part)
    if kept:
        with suppress(OSError):
            kept.write_text(law.to_json(), encoding="utf-8")
    return law


def cache_folder_in(data_folder: Path) -> Path | None:
    """None where nothing can be written: a comparison is then slower, but still made."""
    folder = data_folder / "cache"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None

"""The public corpora that training and the studies use, and downloading them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from documents.errors import InputError

HOST = "https://raw.githubusercontent.com"
MAX_BYTES = 200_000_000


class Corpus(NamedTuple):
    repository: str
    file: str
    credit: str


CORPORA = {
    "clauses": Corpus(
        "iwan-rg/Saudi_Privacy_policy",
        "our_dataset.csv",
        "Saudi Privacy Policy Dataset: Al-Khalifa, Mashaabi, Al-Yahya and Alnashwan, 2023 (MIT)",
    ),
    "documents": Corpus(
        "Malak-Omar/Mumtathil",
        "Dataset.csv",
        "Whole policies labelled by category: Mashaabi and Al-Khalifa, 2026 (MIT)",
    ),
}


class DownloadFailed(Exception):
    pass


def corpus_path(data_folder: Path, name: str) -> Path:
    return data_folder / "corpora" / CORPORA[name].file


def fetch(data_folder: Path, name: str, host: str, download: Callable[[str], bytes]) -> int:
    """Download one corpus and count its rows. A failure leaves any earlier copy as it was."""
    from classifier.corpus_files import read_clauses, read_documents

    corpus, path = CORPORA[name], corpus_path(data_folder, name)
    url = f"{host.rstrip('/')}/{corpus.repository}/HEAD/{corpus.file}"
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        partial.write_bytes(download(url))
        rows = len(read_clauses(partial) if name == "clauses" else read_documents(partial))
        partial.replace(path)
    except InputError as error:
        raise DownloadFailed(f"{url} is not the corpus: {error}") from None
    finally:
        partial.unlink(missing_ok=True)
    return rows

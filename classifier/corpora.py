"""The public corpora that training and the studies use, and downloading them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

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


def fetch(data_folder: Path, name: str, host: str, http: Mapping[str, Any]) -> int:
    """Download one corpus and count its rows. A failure leaves any earlier copy as it was.

    `http` holds httpx's options for the proxy and certificates.
    """
    from classifier.corpus_files import read_clauses, read_documents

    corpus, path = CORPORA[name], corpus_path(data_folder, name)
    url = f"{host.rstrip('/')}/{corpus.repository}/HEAD/{corpus.file}"
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        _download(url, partial, http)
        rows = len(read_clauses(partial) if name == "clauses" else read_documents(partial))
        partial.replace(path)
    except InputError as error:
        raise DownloadFailed(f"{url} is not the corpus: {error}") from None
    finally:
        partial.unlink(missing_ok=True)
    return rows


def _download(url: str, path: Path, http: Mapping[str, Any]) -> None:
    import httpx

    try:
        with (
            httpx.stream("GET", url, follow_redirects=True, timeout=60, **http) as reply,
            path.open("wb") as file,
        ):
            for chunk in reply.raise_for_status().iter_bytes():
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    raise DownloadFailed(f"{url} is larger than {MAX_BYTES // 10**6} MB")
    except httpx.HTTPStatusError as error:
        raise DownloadFailed(f"{url} answered {error.response.status_code}") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DownloadFailed(f"Cannot download {url}: {error}") from None

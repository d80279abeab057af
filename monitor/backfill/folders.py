"""Where a manifest's files lie: in a folder, or in a ZIP file of one."""

import io
import posixpath
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from documents.errors import InputError
from documents.limits import FILE_BYTES
from documents.messages import Message
from documents.snapshot import Part
from monitor.runtime.files import read_file

_TABLES = (".csv", ".tsv", ".xlsx")
_HIDDEN = (".", "~$")
_ARABIC_WINDOWS = "cp720"


class Folder(NamedTuple):
    manifest: Part
    open: Callable[[str], Part]  # a file by its path in the manifest. Raises `InputError`


def on_disk(manifest: Path, folder: Path | None = None) -> Folder:
    """A manifest may come from someone else, so it can name only what is in the folder."""
    root = (folder or manifest.parent).resolve()

    def open_file(path: str) -> Part:
        file = root / path.replace("\\", "/").replace("\0", "")
        if not file.resolve().is_relative_to(root):
            raise InputError(
                Message("{file} is outside {folder}; see --folder", file=path, folder=root)
            )
        return replace(read_file(file, FILE_BYTES), url=file.name)

    return Folder(replace(read_file(manifest, FILE_BYTES), url=manifest.name), open_file)


def zipped(file: Part) -> Folder:
    """Nothing is unpacked to the disk."""
    archive = _open_zip(file)
    entries = {
        _plain(name): name
        for name in archive.namelist()
        if not posixpath.basename(_plain(name)).startswith(_HIDDEN)
    }

    def read(path: str) -> Part:
        if path not in entries:
            raise InputError(Message("{file} is not in the ZIP file", file=path))
        try:
            with archive.open(entries[path]) as stream:
                return Part(posixpath.basename(path), stream.read(FILE_BYTES + 1))
        except (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
            raise InputError(Message("{file} is damaged or locked", file=path)) from None

    tables = [name for name in entries if name.lower().endswith(_TABLES)]
    tables = [name for name in tables if "manifest." in name.lower()] or tables
    if len(tables) != 1:
        raise InputError(
            Message("{file} must hold one CSV or XLSX file, or one named manifest", file=file.url)
        )
    root = posixpath.dirname(tables[0])
    return Folder(read(tables[0]), lambda path: read(_plain(posixpath.join(root, path))))


def _open_zip(file: Part) -> ZipFile:
    """Neither macOS nor Windows says how it spells Arabic names."""
    try:
        try:
            return ZipFile(io.BytesIO(file.body), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(io.BytesIO(file.body), metadata_encoding=_ARABIC_WINDOWS)
    except (BadZipFile, NotImplementedError, ValueError):
        raise InputError(Message("{file} is not a ZIP file", file=file.url)) from None


def _plain(path: str) -> str:
    return posixpath.normpath(normalize("NFC", path.replace("\\", "/")))

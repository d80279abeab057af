"""A backup is one ZIP file: the store as SQLite, whatever it runs on, and the data folder."""

import filecmp
import os
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from db.engine import sqlite_file
from db.locks import exclusive
from documents.errors import InputError
from monitor.operations.moving import fill, open_at, require_empty
from monitor.runtime.clock import RIYADH
from monitor.runtime.files import drafts_for, scratch_in
from monitor.runtime.progress import Progress, silent
from monitor.settings import Settings
from monitor.store import Store

_DATABASE, _FILES = "marsad.db", "files"
_BACKUPS = "backups"
_LEFT_OUT = ("cache", _BACKUPS, "lost+found")


@dataclass(frozen=True)
class Backup:
    file: Path
    rows: dict[str, int]  # by table
    files: int  # from the data folder


def backups_folder(settings: Settings) -> Path:
    return settings.backup.folder or settings.data_folder / _BACKUPS


def file_name(store: Store, prefix: str = "marsad") -> str:
    return f"{prefix}-{store.clock.now().astimezone(RIYADH):%Y-%m-%d-%H%M%S}.zip"


def back_up(store: Store, file: Path | None = None, progress: Progress = silent) -> Backup:
    """A pass may be running. Given a folder, or nothing, the file is named after the time."""
    if file is None or file.is_dir():
        file = (file or backups_folder(store.settings)) / file_name(store)
    if file.exists():
        raise InputError(f"{file} exists already, and a backup never overwrites a file")
    kept = list(_data_files(store))
    with drafts_for(file.parent) as drafts, TemporaryDirectory(dir=drafts) as scratch:
        database, draft = Path(scratch, _DATABASE), drafts / file.name
        with open_at(store.settings, f"sqlite:///{database}") as copy:
            rows = fill(copy, store, progress)
        draft.touch(mode=0o600)  # it holds the accounts' password hashes
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(database, _DATABASE)
            for each in kept:
                archive.write(each, _FILES / each.relative_to(store.settings.data_folder))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
    return Backup(file, rows, len(kept))


def restore(store: Store, file: Path, progress: Progress = silent) -> Backup:
    """Into an empty store of either kind. One that is cut short can be run again."""
    folder = store.settings.data_folder
    with exclusive(store.engine, "pass"), scratch_in(folder) as scratch:
        require_empty(store)
        _unpack(file, scratch)
        with open_at(store.settings, f"sqlite:///{scratch}/{_DATABASE}") as saved:
            files = _place(scratch / _FILES, folder)
            return Backup(file, fill(store, saved, progress), files)


def _data_files(store: Store) -> Iterator[Path]:
    """What lies in the data folder's subfolders: freezes, a trained model, corpora, studies."""
    database = sqlite_file(store.engine)
    for folder in sorted(store.settings.data_folder.glob("[!.]*/")):
        for file in sorted(folder.rglob("*")) if folder.name not in _LEFT_OUT else ():
            is_draft = any(part.startswith(".") for part in file.relative_to(folder).parts)
            is_database = database and str(file.resolve()).startswith(str(database.resolve()))
            is_backup = file.parent == backups_folder(store.settings) and file.suffix == ".zip"
            if file.is_file() and not (is_draft or is_database or is_backup):
                yield file


def _unpack(file: Path, folder: Path) -> None:
    """Each member's checksum is tested as it is read."""
    if not file.is_file():
        raise InputError(f"cannot read {file}: there is no such file")
    try:
        with ZipFile(file) as archive:
            if not archive.getinfo(_DATABASE).file_size:
                raise EOFError("its store is empty")
            archive.extractall(folder)
    except (BadZipFile, KeyError, EOFError, NotImplementedError, zlib.error) as error:
        raise InputError(f"{file} is damaged, or is not a backup of Marsad: {error}") from None


def _place(unpacked: Path, folder: Path) -> int:
    moves = {f: folder / f.relative_to(unpacked) for f in unpacked.rglob("*") if f.is_file()}
    for file, place in moves.items():
        if place.exists() and not filecmp.cmp(file, place, shallow=False):
            raise InputError(f"{place} differs from the backup's; move it away first")
    for file, place in moves.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        file.chmod(0o600)
        shutil.move(file, place)
    return len(moves)

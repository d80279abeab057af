"""`freeze.json`, and the hash that covers it and the database beside it."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel

from documents.errors import InputError
from documents.messages import Message
from monitor.runtime.files import sha256_of
from monitor.settings import HistoryRules
from monitor.settings.sectors import Sector
from monitor.store import FreezeMark

DATABASE, RECORD = "store.db", "freeze.json"


class Freeze(BaseModel):
    name: str
    at: AwareDatetime
    marsad: str
    format: str
    model_id: str
    sites: int
    versions: int
    sha256: str  # as recorded: `whole_sha256`, but in format 0001 the database's alone
    whole_sha256: str
    weights: dict[str, float]
    sectors: dict[str, Sector]
    # Format 0001 has neither:
    database_sha256: str | None = None
    history: HistoryRules | None = None

    @property
    def mark(self) -> FreezeMark:
        said = Message("Freeze {name}, SHA-256 {hash}", name=self.name, hash=self.sha256)
        if self.sha256 != self.whole_sha256:
            said = Message(
                "{freeze}; with its settings, {hash}", freeze=said, hash=self.whole_sha256
            )
        return FreezeMark(self.name, self.whole_sha256, said)


def write_record(folder: Path, facts: dict[str, Any]) -> Freeze:
    record = {"name": folder.name, **facts, "database_sha256": sha256_of(folder / DATABASE)}
    record["sha256"] = _hash_of(record)
    (folder / RECORD).write_text(json.dumps(record, ensure_ascii=False, indent=1), "utf-8")
    return read_record(folder)


def read_record(folder: Path) -> Freeze:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        worked_out = {"name": folder.name, "whole_sha256": _hash_of({**record})}
        freeze = Freeze.model_validate(record | worked_out)
    except (OSError, ValueError, TypeError):
        raise InputError(
            Message("{file} is damaged; restore it from a backup", file=folder / RECORD)
        ) from None
    if freeze.database_sha256 and freeze.sha256 != freeze.whole_sha256:
        raise altered(folder / RECORD)
    if not (folder / DATABASE).is_file():
        raise altered(folder / DATABASE)
    return freeze


def altered(file: Path) -> InputError:
    return InputError(
        Message("{file} is missing or has been altered; restore it from a backup", file=file)
    )


def _hash_of(record: dict[str, Any]) -> str:
    """Of all that decides a figure, which the name does not."""
    covered = {"database_sha256": record.get("sha256")} | record
    covered = {name: value for name, value in covered.items() if name not in ("name", "sha256")}
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()

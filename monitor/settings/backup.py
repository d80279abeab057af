"""The `backup` section of the settings."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from monitor.settings.cadence import Cadence


class BackupOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    schedule: Cadence = "1d"
    keep: int = Field(default=5, ge=0)  # 0: none is made
    folder: Path | None = None

"""The `inspections` section of the settings."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from monitor.settings.cadence import Cadence


class InspectionOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scheduled: bool = True
    schedule: Cadence = "30d"
    retry: Cadence = "3d"
    third_parties: Path | None = None  # in place of the list that is shipped

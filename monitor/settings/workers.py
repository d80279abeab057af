"""The `workers` section of the settings."""

from pydantic import BaseModel, ConfigDict, Field


class WorkerOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    batch_sites: int = Field(default=2000, ge=1)
    stalled_seconds: float = Field(default=30, ge=1)  # without a heartbeat

"""The `backfill` section of the settings."""

from pydantic import BaseModel, ConfigDict, Field


class BackfillOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    wayback_url: str = Field(default="https://web.archive.org", pattern=r"^https?://[!-~]+$")
    index_delay_seconds: float = Field(default=2.5, ge=0)  # it allows 24 searches a minute
    page_delay_seconds: float = Field(default=1, ge=0)
    captures_a_month: int = Field(default=4, ge=1)
    window_days: int = Field(default=90, ge=0, le=3650)
    max_warc_bytes: int = Field(default=10_000_000_000, ge=1)

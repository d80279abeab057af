"""The `alerts` section of the settings."""

import re
from email.utils import parseaddr
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, model_validator

from documents.messages import Language

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)


def _one_address(text: str) -> str:
    if not _ADDRESS.fullmatch(text.strip()):
        raise ValueError(f"{text!r} is not an email address")
    return text.strip()


def _named_address(text: str) -> str:
    _one_address(parseaddr(text)[1] if text.isprintable() else text)
    return text


class Smtp(BaseModel):
    model_config = ConfigDict(extra="forbid")

    host: str | None = None
    port: int = Field(default=587, ge=1, le=65535)
    security: Literal["starttls", "tls", "none"] = "starttls"
    username: str | None = None
    password: SecretStr = SecretStr("")
    ca_file: Path | None = None


class Recipient(BaseModel):
    model_config = ConfigDict(extra="forbid")

    email: Annotated[str, AfterValidator(_one_address)]
    sectors: list[str] = []
    language: Language = "ar"
    digest: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_bare_address(cls, value: Any) -> Any:
        return {"email": value} if isinstance(value, str) else value


class AlertOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sender: Annotated[str, AfterValidator(_named_address)] = "marsad@example.org"
    smtp: Smtp = Smtp()
    recipients: list[Recipient] = []
    operators: list[Recipient] = []
    failures_before_notice: int = Field(default=3, ge=1)
    repeat_after_days: int = Field(default=90, ge=0)

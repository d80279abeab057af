"""The `alerts` section of the settings."""

import re
from email.utils import parseaddr
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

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


def _safe_for_a_secret(url: str) -> str:
    parts = urlsplit(url)
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_local):
        raise ValueError("must be an https address")
    return url


class OAuth(BaseModel):
    """An application's own sign-in. The defaults are those of Microsoft 365."""

    model_config = ConfigDict(extra="forbid")

    tenant: str | None = Field(default=None, pattern=r"^[\w.-]+$")
    client_id: str
    client_secret: SecretStr = SecretStr("")
    token_url: Annotated[str, AfterValidator(_safe_for_a_secret)] | None = None
    scope: str = "https://outlook.office365.com/.default"

    @model_validator(mode="after")
    def _has_an_endpoint(self) -> Self:
        if not (self.tenant or self.token_url):
            raise ValueError("needs a tenant or a token_url")
        return self

    @property
    def endpoint(self) -> str:
        microsoft = f"https://login.microsoftonline.com/{self.tenant}/oauth2/v2.0/token"
        return self.token_url or microsoft


class Smtp(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    host: str | None = None
    port: int = Field(default=587, ge=1, le=65535)
    security: Literal["starttls", "tls", "none"] = "starttls"
    username: str | None = None
    password: SecretStr = SecretStr("")
    oauth: OAuth | None = None
    ca_file: Path | None = None
    helo_name: str | None = Field(default=None, pattern=r"^[!-~]+$")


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

    @property
    def sender_address(self) -> str:
        return parseaddr(self.sender)[1]

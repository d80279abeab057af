"""The `web` section of the settings."""

import ipaddress
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from documents.messages import Language


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _origin(text: str) -> str:
    url = urlsplit(text.strip().lower())
    bare = not (url.path.strip("/") or url.query or url.fragment or url.username)
    if not (url.scheme in ("http", "https") and url.hostname and url.port != 0 and bare):
        raise ValueError("must be an address with no path, like https://marsad.example.org")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(usual_port)}"


class WebOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    public_url: Annotated[str, AfterValidator(_origin)] | None = None
    language: Language = "ar"
    upload_limit_mb: int = Field(default=20, ge=1, le=50)
    session_hours: int = Field(default=12, ge=1, le=8760)
    trusted_proxies: list[str] = ["127.0.0.1", "::1"]  # whose X-Forwarded-For is believed

    @property
    def exposed(self) -> bool:
        """Whether other machines may reach the dashboard."""
        return self.public_url is not None or not is_loopback(self.host)

"""The `crawl` section of the settings."""

from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator


class CrawlOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    allow_networks: list[str] = ["public"]
    delay_seconds: float = Field(default=1, ge=0)
    confirm_seconds: float = Field(default=30, ge=0)
    browser: Literal["auto", "never"] = "auto"
    browser_sandbox: Literal["auto", "always"] = "auto"
    contact: str = Field(default="", pattern=r"^[ -~]*$")  # added to the User-Agent
    proxy: str | None = Field(default=None, repr=False)
    ca_files: list[Path] = []
    rediscover_days: float = Field(default=30, ge=0)
    concurrent_sites: int = Field(default=512, ge=1)
    max_requests: int = Field(default=25, ge=2)
    max_redirects: int = Field(default=10, ge=0)
    max_bytes: int = Field(default=20_000_000, ge=1)
    max_wait_seconds: float = Field(default=30, ge=0)
    page_seconds: float = Field(default=30, gt=0)
    site_seconds: float = Field(default=300, gt=0)
    pass_seconds: float = Field(default=6 * 3600, gt=0)
    browser_megabytes: int = Field(default=1500, ge=1)

    @field_validator("allow_networks")
    @classmethod
    def _are_networks(cls, networks: list[str]) -> list[str]:
        for network in networks:
            if network != "public":
                ip_network(network, strict=False)
        return networks

    @field_validator("proxy")
    @classmethod
    def _is_http_proxy(cls, proxy: str | None) -> str | None:
        if not proxy or proxy == "none":
            return proxy or None
        address = urlsplit(proxy)
        if address.scheme != "http" or not address.hostname or address.port == 0:
            raise ValueError("write the proxy as http://[user:password@]host:port")
        return proxy

    @field_validator("ca_files")
    @classmethod
    def _hold_certificates(cls, files: list[Path]) -> list[Path]:
        if files:
            from crawler.network.trust import tls_context

            tls_context(tuple(files))
        return files

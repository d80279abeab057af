"""What an inspection saw on a site. It is stored as JSON, and holds no value of a cookie."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple, Self

# Raise it with any change to what is seen. Visits of two methods are not compared, so none alerts.
METHOD = 1

Banner = Literal["none", "no_refusal", "offers_refusal"]
# `unsure`: a control that is named for the policy, and that we could not follow.
PolicyLink = Literal["policy", "unsure", "other_language", "none"]


class Stored(NamedTuple):
    """A cookie, or a key in the browser's storage."""

    name: str
    host: str


class Form(NamedTuple):
    action: str  # where it would be sent, less the query
    fields: dict[str, str]  # each kind of personal data, with the label that asks for it
    over_tls: bool


@dataclass(frozen=True)
class SeenPage:
    url: str
    is_arabic: bool
    forms: tuple[Form, ...]
    policy_link: PolicyLink
    requests: tuple[str, ...]  # to other sites, whether or not they were let through
    asked_as: str = ""  # the link that led to it. Empty for the home page

    @property
    def links_policy(self) -> bool:
        """A page in another language may link to the policy in that language."""
        return self.policy_link != "none" and not (
            self.policy_link == "other_language" and self.is_arabic
        )


@dataclass(frozen=True)
class Sighting:
    pages: tuple[SeenPage, ...]  # the home page first
    policy_url: str | None = None  # the address to which links were looked for
    failed: tuple[str, ...] = ()  # pages that may answer another time
    cookies: tuple[Stored, ...] = ()
    storage: tuple[Stored, ...] = ()
    banner: Banner = "none"
    apps: tuple[str, ...] = ()
    rendered: bool = False  # if not, no script ran and only the markup was read
    method: int = METHOD

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False).encode(errors="replace").decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        values: dict[str, Any] = {name: tuple(stored[name]) for name in ("failed", "apps")}
        values |= {name: tuple(map(Stored._make, stored[name])) for name in ("cookies", "storage")}
        return cls(**stored | values | {"pages": tuple(map(_page, stored["pages"]))})


def _page(stored: dict[str, Any]) -> SeenPage:
    forms = tuple(map(Form._make, stored["forms"]))
    return replace(SeenPage(**stored), forms=forms, requests=tuple(stored["requests"]))

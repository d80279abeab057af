"""Whose a request is, by a list in the form of third-party-web's `entities.json`."""

import hashlib
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, TypeAdapter, ValidationError

from crawler.sightings import SeenPage
from crawler.urls import label_of_domain, registered_name
from documents.errors import InputError
from documents.formats import decode
from documents.messages import Message
from monitor.inspections.catalogue import CATEGORIES
from monitor.settings import Settings, explain

_DATA = Path(__file__).with_name("data")


class _Entity(BaseModel):
    name: str
    company: str | None = None
    category: str = "other"
    domains: list[str]


class Party(NamedTuple):
    host: str
    company: str | None
    category: str
    request: str


class ThirdParties:
    def __init__(self, listed: bytes) -> None:
        entities = TypeAdapter(list[_Entity]).validate_json(decode(listed).lstrip("\ufeff"))
        self._by_domain = {name.lower(): each for each in entities for name in each.domains}
        corrections = (_DATA / "corrections.tsv").read_text("utf-8")
        rows = (line.split("\t") for line in corrections.splitlines() if line[0] != "#")
        self._corrections = [(re.compile(where), kind, who) for kind, who, where in rows]
        self.sha256 = hashlib.sha256(listed + corrections.encode()).hexdigest()

    def on(self, page: SeenPage, own_sites: Collection[str]) -> Iterator[Party]:
        """`own_sites` are the organisation's addresses. nada.sa owns nada.com too."""
        own = {registered_name(url) for url in (page.url, *own_sites)}
        labels = {label_of_domain(url) for url in own_sites} - {""}
        for url in page.requests:
            party = self.whose(url)
            is_namesake = party.company is None and label_of_domain(url) in labels
            if registered_name(url) not in own and not is_namesake:
                yield party

    def whose(self, url: str) -> Party:
        host = urlsplit(url).hostname or ""
        for pattern, category, company in self._corrections:
            if pattern.match(url.partition("://")[2]):
                return Party(host, company, category, url)
        labels = host.split(".")
        names = [host, *(".".join(["*", *labels[n:]]) for n in range(len(labels)))]
        if not (entity := next(filter(None, map(self._by_domain.get, names)), None)):
            return Party(host, None, "unknown", url)
        category = entity.category if entity.category in CATEGORIES else "other"
        return Party(host, entity.company or entity.name, category, url)


def third_parties(settings: Settings) -> ThirdParties:
    """A file that is replaced is read again."""
    file = settings.inspections.third_parties or _DATA / "third-party-web.json"
    try:
        return _read(file, file.stat().st_mtime_ns)
    except (OSError, ValidationError) as error:
        cause = error.strerror if isinstance(error, OSError) else explain(error)[:200]
        raise InputError(
            Message(
                "inspections.third_parties in the settings, {file}, is no list in the form of "
                "third-party-web's entities.json: {cause}",
                file=file,
                cause=cause,
            )
        ) from None


@lru_cache(maxsize=2)
def _read(file: Path, _changed_at: int) -> ThirdParties:
    return ThirdParties(file.read_bytes())

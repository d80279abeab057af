"""The observations that one visit and one policy give, each with its evidence."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from classifier.practices import ANY_DATA, DATA, TRACKING, Practices
from crawler.sightings import SeenPage, Sighting
from monitor.history.timeline import Standing
from monitor.inspections.third_parties import Party

NO_LINK = "no_link"


class Evidence(NamedTuple):
    page: str
    kind: str  # of field or of party, or `NO_LINK`
    name: str = ""  # the field's label, or the company
    address: str = ""  # where the form would be sent, or what was asked of the party
    denial: str = ""  # the policy's words to the contrary

    @property
    def subject(self) -> str:
        """What a reviewer's decision is about. It outlives a change of label or of request."""
        return self.name if self.kind in TRACKING else f"{self.kind} {self.page}"


@dataclass(frozen=True)
class Policy:
    standing: Standing = Standing.UNREAD
    version: int | None = None
    era: int | None = None
    url: str | None = None
    practices: Practices | None = None  # of an Arabic one


@dataclass(frozen=True)
class Visit:
    id: int
    at: datetime
    url: str
    seen: Sighting
    parties: Mapping[str, Sequence[Party]]  # by page
    policy: Policy  # as it was then


Judged = dict[str, list[Evidence]]


def judge(visit: Visit, policy: Policy) -> Judged:
    """An empty list says that it was looked for and not seen. A key is absent if we cannot tell."""
    fields = list(_fields(visit.seen.pages))
    found = {
        "tracking_before_consent": _parties(visit, ["ad"]),
        "insecure_form": list(_fields(visit.seen.pages, only_insecure=True)),
    }
    if policy.standing != Standing.UNREAD:
        leads_to_one = any(p.policy_link in ("policy", "other_language") for p in visit.seen.pages)
        has_none = policy.standing == Standing.NO_POLICY and not leads_to_one
        found["collects_without_policy"] = fields if has_none else []
    if said := policy.practices:
        found["undisclosed_data"] = list(_undisclosed_data(fields, said))
        trackers = _parties(visit, [kind for kind in TRACKING if kind not in said.named])
        denied = (each._replace(denial=said.denials.get(each.kind, "")) for each in trackers)
        found["undisclosed_tracking"] = list(denied)
        found |= _unlinked(visit.seen) if visit.policy.url == policy.url else {}
    return found


def _fields(pages: Sequence[SeenPage], only_insecure: bool = False) -> Iterator[Evidence]:
    for page in pages:
        forms = (form for form in page.forms if not (only_insecure and form.over_tls))
        asked = {
            kind: (label, form.action) for form in forms for kind, label in form.fields.items()
        }
        yield from (Evidence(page.url, kind, *how) for kind, how in asked.items())


def _parties(visit: Visit, categories: Collection[str]) -> list[Evidence]:
    """Each company once for each category, on the first page that loaded it."""
    first: dict[tuple[str, str], Evidence] = {}
    for page, parties in visit.parties.items():
        for party in (party for party in parties if party.category in categories):
            seen = Evidence(page, party.category, party.company or party.host, party.request)
            first.setdefault((seen.kind, seen.name), seen)
    return list(first.values())


def _undisclosed_data(fields: Sequence[Evidence], said: Practices) -> Iterator[Evidence]:
    nothing = said.denials.get(ANY_DATA, "")
    for field in fields:
        if field.kind not in said.named and (nothing or field.kind in DATA):
            yield field._replace(denial=said.denials.get(field.kind, nothing))


def _unlinked(seen: Sighting) -> Judged:
    arabic = [page for page in seen.pages if page.is_arabic]
    none_links = not any(page.links_policy for page in arabic)
    should_link = (page for page in seen.pages if page.forms or (none_links and page.is_arabic))
    unlinked = [Evidence(page.url, NO_LINK) for page in should_link if not page.links_policy]
    is_unsure = any(page.policy_link == "unsure" for page in seen.pages) and not unlinked
    return {} if is_unsure or not seen.policy_url else {"policy_not_linked": unlinked}

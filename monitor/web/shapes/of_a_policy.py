"""Answers about one site, or one file."""

from datetime import date, datetime

from pydantic import Field

from documents.diff import Kind
from documents.snapshot import State
from monitor.web.keys import FindingKey, ItemKey, StandingKey
from monitor.web.shapes.parts import (
    Change,
    CitedVerdict,
    Effect,
    Finding,
    Review,
    Scores,
    Seen,
    Shape,
    Site,
    Statements,
    Verdict,
    Version,
)


class Checked(Scores, Statements):
    file: str
    state: State
    reason: str
    reason_key: str
    language: str | None
    text: str
    categories: dict[FindingKey, CitedVerdict]
    disclosures: dict[FindingKey, CitedVerdict]
    markers: dict[str, CitedVerdict]
    concerns: dict[str, CitedVerdict]


class SiteNow(Site):
    checking: bool
    """A check was asked for in the dashboard, and has not ended."""


class OfASite(Shape):
    site: SiteNow
    versions: list[Version]


class Named(Shape):
    id: int
    name: str


class Findings(OfASite, Statements):
    version: Version | None
    standing: StandingKey | None
    findings: list[Finding]
    concerns: list[Finding]
    """A row for each, found or not. Empty, as are the markers, if they were not assessed."""
    markers: list[Finding]
    regressions: list[Change]
    copies: list[Named]
    copy_count: int


class Run(Shape):
    text: str
    findings: list[ItemKey]


class Block(Shape):
    kind: str
    runs: list[Run]


class Policy(OfASite):
    on: date | None
    standing: StandingKey | None
    version: Version | None
    text: str
    blocks: list[Block]


class Checks(Shape):
    first: datetime
    last: datetime
    checks: int
    origin: str
    state: State
    reason: str


class Step(Shape):
    url: str
    via: str
    outcome: str


class History(OfASite):
    changes: list[Change]
    checks: list[Checks]
    reviews: list[Review]
    trail: list[Step]


class Piece(Shape):
    kind: Kind
    text: str


class Diff(OfASite):
    first: Seen | None = Field(alias="from")
    to: Seen | None
    backwards: bool
    """`from` is the later version. `changes` are still as they happened."""
    new_baseline: bool
    """We changed what is read between the two, as by pinning another address."""
    changes: list[Effect]
    diff: list[Piece]


class OneFinding(OfASite):
    key: ItemKey
    criterion: str
    version: Version
    finding: Verdict
    by_model: Verdict
    suggestions: list[str]
    reviews: list[Review]
    blocks: list[Block]

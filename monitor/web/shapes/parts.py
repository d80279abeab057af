"""What several answers share."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from classifier.catalogue import Level
from classifier.findings import DataClause, Fact
from documents.snapshot import State
from monitor.web.keys import ConcernKey, FindingKey, ItemKey, MarkerKey, RegressionKey, StandingKey

Share = Annotated[float, Field(ge=0, le=1)]
Interval = Annotated[tuple[float, float], Field(description="95%.")]
Status = Literal["suspected", "doubtful", "open", "restored", "dismissed"]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Refusal(Shape):
    detail: str


class Paging(Shape):
    total: int
    page: int
    pages: int
    size: int
    skipped: int


class Scores(Shape):
    score: float | None
    """From 0 to 100. Null where there is no Arabic policy to score."""
    rank: Literal["none", "weak", "moderate", "mostly"] | None
    article_12: int | None
    """How many of Article 12's twelve disclosures were found."""


class Standing(Scores):
    concerns: list[ConcernKey] | None
    """Null, as are the markers, if the history's model did not assess them."""
    concern_count: int | None
    markers: list[MarkerKey] | None


class RegressedDocument(Shape):
    id: int
    title: str
    keys: list[RegressionKey]


class Site(Standing):
    id: int
    url: str
    name: str
    sector: str
    organisation: str | None
    tags: dict[str, str]
    state: State
    """The latest check's. The scores are the last good version's."""
    reason: str
    reason_key: str
    checked_at: datetime | None
    origin: str | None
    policy_url: str | None
    pinned_url: str | None
    archived_at: datetime | None
    side_of: int | None
    """The site, if this is one of its further documents."""
    side_document: str | None
    versions: int
    regressions: list[RegressionKey]
    """Those that are open in the main document, gravest first."""
    side_regressions: list[RegressedDocument]
    to_review: int
    """How many doubtful regressions wait for a person."""
    needs_review: list[FindingKey]


class CaseBadge(Shape):
    id: int
    status: Literal["open", "overdue", "fixed", "closed"]


class ListedSite(Site):
    cases: list[CaseBadge]
    """Those under way, or else the latest. Empty for a viewer."""
    standing: StandingKey
    since: datetime
    """From when it has been as the filters ask."""
    passage: str = ""
    matches: list[tuple[int, int]] = []
    """The searched words, as offsets into `passage`."""


class Seen(Standing):
    version: int
    first_seen: datetime
    last_seen: datetime


class Version(Seen):
    origin: str
    policy_url: str | None
    language: str
    words: int
    sha256: str
    snapshot: str
    regressions: list[RegressionKey]
    suspected: list[RegressionKey]
    doubtful: list[RegressionKey]
    improvements: list[RegressionKey]


class Effect(Shape):
    key: RegressionKey
    kind: Literal[
        "regression", "weakened", "improvement", "restored", "reworded", "baseline", "unconfirmed"
    ]
    status: Status | None
    before: list[str]
    after: list[str]
    lost: str | None
    """One line on what a regression took away."""


class Change(Effect):
    site_id: int
    from_version: int
    version: int
    last_seen_before: datetime
    first_seen: datetime
    restored_at: datetime | None
    origin: str
    reviewed: bool
    comment: str | None
    """The second reader's, if it is switched on."""
    level: Level
    citation: str


class ListedChange(Change):
    name: str
    url: str
    sector: str
    side_document: str | None
    """Which of the site's documents it is, unless that is the main one."""


class EditionNote(Shape):
    notice: Literal["arabic_only", "english_only", "english_prevails"]
    text: str
    quote: str | None
    site_id: int
    name: str
    url: str
    sector: str
    from_version: int
    version: int
    first_seen: datetime


class Verdict(Shape):
    present: bool
    confidence: Share
    """The chance that `present` is right."""
    needs_review: bool
    evidence: list[str]
    reviewed: bool


class CitedVerdict(Verdict):
    citation: str


class Finding(CitedVerdict):
    key: ItemKey
    level: Level
    model_present: bool
    """The model's own verdict, whatever a review says."""
    weakened: bool


class Statements(Shape):
    model: str | None
    facts: list[Fact]
    data_clauses: list[DataClause]


class Review(Shape):
    id: int
    site_id: int
    name: str
    url: str
    at: datetime
    reviewer: str
    subject: Literal["finding", "regression", "no_policy"]
    key: str
    holds: bool | None
    """Null withdraws an earlier decision."""
    model_holds: bool | None
    model_id: str | None
    evidence: list[str]
    document: str | None
    subject_at: datetime | None
    note: str
    withdraws: int | None
    """The id of the decision that this one takes back."""
    part_of: int | None
    """The id of the dismissal with which this finding was mended."""


class Point(Shape):
    period: str
    sector: str
    sites: int
    """The sum of the five counts that follow."""
    assessed: int
    not_arabic: int
    no_policy: int
    unread: int
    not_observed: int
    has_policy: Share | None
    """Of assessed + not_arabic + no_policy. The other measures are of the assessed."""
    has_policy_interval: Interval | None
    mean_score: float | None
    mean_score_interval: Interval | None
    mean_article_12: float | None
    adoption: dict[FindingKey, Share | None]
    intervals: dict[FindingKey, Interval | None]
    markers: dict[str, Share | None]
    """Null, as are the concerns, if the history's model did not assess them."""
    marker_intervals: dict[str, Interval | None]
    concerns: dict[str, Share | None]
    concern_intervals: dict[str, Interval | None]
    any_concern: Share | None
    any_concern_interval: Interval | None
    vague_share: Share | None
    vague_share_interval: Interval | None
    mean_words: float | None
    mean_confidence: Share | None
    unknown_words: Share | None

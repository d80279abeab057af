"""Storing what an archive held for each site, and counting it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from documents.messages import Message
from monitor.pipeline.imports import Capture, Source, add_captures
from monitor.store import Store


@dataclass
class Totals:
    sites: int = 0  # those that were looked for
    with_policy: int = 0
    checks: int = 0
    new_checks: int = 0
    faults: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)  # sites of which the archive withholds pages

    def store(
        self, store: Store, source: Source, site_id: int, captures: Sequence[Capture], whole: bool
    ) -> None:
        """An archive that was read only in part can show a policy, but never its absence."""
        kept = [capture for capture in captures if whole or capture.policy_url]
        self.sites += 1
        self.with_policy += any(capture.policy_url for capture in kept)
        self.checks += len({(capture.at, capture.policy_url) for capture in kept})
        self.new_checks += add_captures(store, site_id, kept, source) if kept else 0

    @property
    def message(self) -> Message:
        return Message(
            "Sites looked for: {sites}. With a policy: {with_policy}. "
            "Checks: {checks}, of which new: {new_checks}.",
            **vars(self),
        )

    def __str__(self) -> str:
        return str(self.message)

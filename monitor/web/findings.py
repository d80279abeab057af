"""Findings as rows, of one policy or of many."""

from collections.abc import Collection, Sequence
from typing import Any

from classifier.catalogue import CONCERNS, ITEMS, MARKERS
from classifier.findings import Assessment
from monitor.trends.adoption import Point, share_of


def finding_tables(
    described: dict[str, Any], by_model: Assessment | None = None, weakened: Collection[str] = ()
) -> dict[str, list[dict[str, Any]]]:
    """From `describe_assessment`. What was not assessed has no row."""

    def row(key: str, finding: dict[str, Any]) -> dict[str, Any]:
        return {"key": key, "level": ITEMS[key].level, **finding} | {
            "model_present": by_model.findings[key].present if by_model else finding["present"],
            "weakened": key in weakened and finding["present"] and not finding["reviewed"],
        }

    groups = {"findings": described["categories"] | described["disclosures"]}
    groups |= {name: described[name] for name in ("concerns", "markers")}
    return {name: [row(*each) for each in group.items()] for name, group in groups.items()}


def quotes_by_key(assessment: Assessment) -> dict[str, Sequence[str]]:
    return {key: found.evidence for key, found in assessment.findings.items() if found.present}


def mark_shares(point: Point) -> dict[str, list[dict[str, Any]]]:
    """The share of a point's policies with each concern, commonest first, and with each marker."""

    def row(key: str) -> dict[str, Any]:
        shares = dict(zip(("share", "interval"), share_of(point, key), strict=True))
        return {"sector": point["sector"], "key": key, "assessed": point["assessed"]} | shares

    concerns = sorted(map(row, CONCERNS), key=lambda each: -(each["share"] or 0))
    return {"concerns": concerns, "markers": list(map(row, MARKERS))}

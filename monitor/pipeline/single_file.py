"""Assessing one file, with no database and nothing stored."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from classifier.catalogue import CATEGORIES, CONCERNS, DISCLOSURES, ITEMS, MARKERS
from classifier.findings import Assessment
from documents.reading import read_policy
from documents.reasons import REASONS
from documents.snapshot import Part, Reading, State
from monitor.history.bits import to_bits
from monitor.history.scoring import scores
from monitor.settings import Settings

if TYPE_CHECKING:
    from classifier.model import Model

_WITH_DATA_CLAUSES = ("en", "it")


def check_file(
    file: Part, settings: Settings, model: "Model", language: str = "en"
) -> dict[str, Any]:
    return check_reading(file.url, read_policy([file]), settings, model, language)


def check_reading(
    name: str, reading: Reading, settings: Settings, model: "Model", language: str
) -> dict[str, Any]:
    document = reading.document
    assessment = model.assess(document) if document and reading.state == State.OK else None
    result = {
        "file": name,
        "state": reading.state,
        "reason": REASONS[reading.reason].say(language)
        + (reading.detail and f" ({reading.detail})"),
        "reason_key": reading.reason,
        "language": reading.language or None,
        "text": document.text if document else "",
    } | describe_assessment(settings, assessment, language)
    if document and reading.language in _WITH_DATA_CLAUSES:
        from classifier.vagueness import data_clauses

        result["data_clauses"] = [asdict(c) for c in data_clauses(document, reading.language)]
    return result


def describe_assessment(
    settings: Settings, assessment: Assessment | None, language: str = "en"
) -> dict[str, Any]:
    """Without an assessment there is no score, which is not a score of zero."""
    findings = {
        key: asdict(finding) | {"citation": ITEMS[key].citation(language)}
        for key, finding in (assessment.findings if assessment else {}).items()
    }
    return scores(settings, to_bits(assessment.present) if assessment else None) | {
        "model": assessment.model_id if assessment else None,
        "categories": {key: findings[key] for key in CATEGORIES if key in findings},
        "disclosures": {key: findings[key] for key in DISCLOSURES if key in findings},
        "markers": {key: findings[key] for key in MARKERS if key in findings},
        "concerns": {key: findings[key] for key in CONCERNS if key in findings},
        "facts": [asdict(fact) for fact in assessment.facts] if assessment else [],
        "data_clauses": [asdict(clause) for clause in assessment.data_clauses]
        if assessment
        else [],
    }

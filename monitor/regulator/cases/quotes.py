"""The policy's words that bear on a gap: what it says today, and what it no longer says."""

from difflib import get_close_matches
from typing import NamedTuple

from sqlalchemy import select

from classifier.catalogue import CONCERNS, MARKERS
from classifier.findings import Assessment
from db import tables as t
from documents.sentences import sentences as sentences_of
from monitor.history.gaps import SiteGaps
from monitor.history.texts import Texts
from monitor.history.views import load_version

_FACTS = {
    "retention_longer": "retention",
    "sharing_widened": "sharing",
    "transfer_started": "transfer",
}
_LIKENESS = 0.6  # of a sentence to the one that it is taken to have replaced


class Quotes(NamedTuple):
    old_quotes: list[str]
    new_quotes: list[str]


def current_quotes(texts: Texts, site: SiteGaps) -> dict[str, Quotes]:
    """By gap. Each new quote is in the version in force, and no old one is."""
    version = load_version(texts, site.site.id, site.version) if site.version else None
    if not (version and version.effective):
        return {key: Quotes([], []) for key in site.keys}
    text, found = " ".join(version.document.text.split()), {}
    sentences = [sentence.text for sentence in sentences_of(version.document)]

    def stands(quote: str) -> bool:
        return " ".join(quote.split()) in text

    still_open = select(t.changes).filter_by(site_id=site.site.id, status="open").order_by("at")
    regressions = texts.connection.execute(still_open).all()
    for key in site.keys:
        own = [each for each in regressions if each.key == key]
        came = [quote for each in own for quote in each.new_quotes]
        went = [q for each in own for q in each.old_quotes if q not in came and not stands(q)]
        stated = _statements(version.effective, key)
        if key in CONCERNS:
            new = stated or list(filter(stands, came))
        else:
            new = [
                now
                for quote in came
                for now in ([quote] if stands(quote) else _successor(quote, stated, sentences))
            ]
        found[key] = Quotes(list(dict.fromkeys(went)), list(dict.fromkeys(new)))
    return found


def marker_quotes(texts: Texts, site: SiteGaps) -> dict[str, list[str]]:
    """Which law the version in force names, and in what words."""
    found = _in_force(texts, site)
    return {key: _statements(found, key) for key in MARKERS if found and key in found.present}


def doubtful_concerns(texts: Texts, site: SiteGaps) -> set[str]:
    found = _in_force(texts, site)
    present = found.present.intersection(CONCERNS) if found else ()
    return {key for key in present if found and found.findings[key].needs_review}


def _in_force(texts: Texts, site: SiteGaps) -> Assessment | None:
    return load_version(texts, site.site.id, site.version).effective if site.version else None


def _statements(assessment: Assessment, key: str) -> list[str]:
    """The sentences that speak of this key."""
    if finding := assessment.findings.get(key):
        return list(finding.evidence) if finding.present else []
    if key == "vagueness":
        return [clause.text for clause in assessment.data_clauses if clause.level == 2]
    return [fact.quote for fact in assessment.facts if fact.kind == _FACTS.get(key)]


def _successor(quote: str, stated: list[str], sentences: list[str]) -> list[str]:
    return get_close_matches(quote, stated, 1, 0) or get_close_matches(
        quote, sentences, 1, _LIKENESS
    )

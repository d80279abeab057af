"""One short page at every address is a notice that stands in for the site, whatever it says."""

from collections.abc import Collection, Sequence

from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Outcome
from crawler.urls import identity

_ALIKE = 0.8  # a place in a queue, or the time, may differ
_STILL_THE_HOME_PAGE = 0.6


def words_at_home(homes: Sequence[Outcome]) -> list[str]:
    """Empty unless the home page is itself short enough to be taken for a notice."""
    return (homes[-1].survey.few_words or []) if homes else []


def stands_in(outcome: Outcome, homes: Sequence[Outcome], memory: Memory) -> bool:
    """A small site may answer a deleted address with its usual home page, which is no notice."""
    words, usual_home = outcome.survey.few_words, memory.home_words
    if words is None or not memory.text or outcome.is_failure:
        return False
    if outcome.is_policy and any(identity(home.url) in memory.addresses for home in homes):
        return False  # the home page is where it always was
    at_home = (home.survey.few_words for home in homes)
    if not any(each is not None and _share(words, each) >= _ALIKE for each in at_home):
        return False
    return not usual_home or _share(words, usual_home) < _STILL_THE_HOME_PAGE


def _share(one: Collection[str], other: Collection[str]) -> float:
    return len({*one} & {*other}) / max(len(one), len(other)) if one or other else 1

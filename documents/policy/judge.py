"""Whether a text is a site's own privacy policy, and what it is if it is not."""

from collections.abc import Sequence
from typing import NamedTuple

from documents.arabic import fold
from documents.document import Block
from documents.phrases import phrases
from documents.policy.cues import (
    MOST_PRACTICES,
    SEVERAL_PRACTICES,
    SOME_PRACTICES,
    Cue,
    Cues,
    cues_in,
    cues_of,
)
from documents.policy.language import KNOWN_LANGUAGES
from documents.policy.titles import FOREIGN, PRIVACY, Title, block_title

# Lengths, in words.
_SHORTEST_DISCLOSURE = 3
_SHORTEST_POLICY = 5
_SHORTEST_IN_UNKNOWN_WORDS = 20
_LONGEST_STUB = 40  # under a privacy title, more than this with nothing about data is another text
_LONGEST_TITLED_POINTER = 35
_LONGEST_POINTER = 70
_LONGEST_POLICY_TITLE = 6
_LONGEST_UNNAMED = 1500  # a longer policy says "privacy policy" somewhere
# Densities, in words for each statement about data.
_VERY_DENSE = 25
_DENSE = 40
_THIN = 60
_VERY_THIN = 80
# A policy says "we" once in this many words; an article does not say "we" or "you" in so many.
_WORDS_A_WE = 40
_WORDS_A_VOICE = 100
# Words of terms or returns that a policy may hold: in all, and for each statement about data.
_STRAY_FOREIGN = 4
_FOREIGN_IF_UNTITLED = 1.5
_FOREIGN_IF_TITLED = 3
_FOREIGN_IF_BROAD = 4
_STATEMENTS_A_FOREIGN_WORD = 2  # needed to overrule a title that says "terms"
_DATA_WORDS_A_COOKIE = 4
_FEWEST_WORDS_ON_PRIVACY = 4  # in an article
_WE_FOR_EACH_REPORT = 3
_STATEMENTS_A_REPORT = 12
_FEWEST_OWN_ACTS = 3
_FILLER_SAMPLE = 400  # characters


class Presentation(NamedTuple):
    """What a text is presented as."""

    title: Title | None
    headline: str = ""
    other_subject: bool = False  # it has a title, and that names no kind of policy or terms
    handed_in: bool = False  # a person gave it to be checked, and may have given only an excerpt

    @property
    def is_private(self) -> bool:
        return self.title in (*PRIVACY, Title.COMBINED)


def _is_filler(blocks: Sequence[Block]) -> bool:
    """More filler than policy. One forgotten sample paragraph does not undo a real text."""
    prose = [block for block in blocks if block.kind != "heading"]
    filler = {
        block
        for block in prose
        if phrases("lookalikes", "filler").search(fold(block.text[:_FILLER_SAMPLE]))
    }
    real = cues_in(block for block in prose if block not in filler)
    return bool(filler) and (
        real.variety < SOME_PRACTICES or cues_in(prose).length > 2 * real.length
    )


def refusal(blocks: Sequence[Block], shown: Presentation, language: str) -> str | None:
    """Why these blocks are not a policy, or None if they are one."""
    text = [block for block in blocks if block_title(block) not in (Title.POLICY, Title.COMBINED)]
    cues = cues_in(text)
    prose = cues_in(block for block in text if block.kind != "heading")
    thin = prose.variety < SEVERAL_PRACTICES or not prose.is_denser_than(_THIN)
    if thin and not shown.other_subject and _is_filler(blocks):
        return "filler_text"
    if _is_another_policy(shown):
        return "not_a_policy"
    if other := _other_document(cues, shown.title):
        return "not_a_policy" if shown.other_subject else other
    if (
        shown.is_private
        and language not in KNOWN_LANGUAGES
        and prose.length >= _SHORTEST_IN_UNKNOWN_WORDS
    ):
        return None
    says_something = cues.evidence or (
        shown.title is Title.POLICY and (prose.promises or cues.discloses)
    )
    if not says_something or prose.length < (
        _SHORTEST_DISCLOSURE if cues.discloses else _SHORTEST_POLICY
    ):
        return (
            "empty_policy" if shown.is_private and prose.length < _LONGEST_STUB else "not_a_policy"
        )
    return _by_its_voice(text, cues, shown)


def _by_its_voice(text: Sequence[Block], cues: Cues, shown: Presentation) -> str | None:
    """The text speaks of data. It is a policy only if the site speaks of its own practice."""
    is_report = cues.opens_with(Cue.REPORTING) or (cues.evidence == 1 and cues.has(Cue.REPORTING))
    if is_report and not cues.voice:
        return "not_a_policy"
    is_slight = cues.variety < SOME_PRACTICES and not cues.has(Cue.PRIVACY, Cue.PERSONAL)
    if is_slight and _mentions("returned_goods", text):
        return "returns_page"
    if _is_article(cues, shown) or _is_an_offer(text, cues, shown):
        return "article"
    if shown.is_private and (
        shown.title is Title.POLICY or cues.voice or cues.variety >= SEVERAL_PRACTICES
    ):
        return None
    if shown.handed_in and not shown.other_subject and _is_an_excerpt(cues):
        return None
    return None if _speaks_for_itself(cues, shown.other_subject) else "not_a_policy"


def is_pointer(section: Sequence[Block]) -> bool:
    """Terms often have a privacy clause that only sends the reader to the policy."""
    title = block_title(section[0])
    cues = cues_in(section[1:] if title else section)
    refers = cues.says_privacy_policy or cues.runs(Cue.PRIVACY, Cue.POLICY) > 0
    brief = cues.length < (_LONGEST_TITLED_POINTER if title is Title.POLICY else _LONGEST_POINTER)
    return cues.variety < SOME_PRACTICES or (refers and brief and cues.variety < MOST_PRACTICES)


def _other_document(cues: Cues, title: Title | None) -> str | None:
    is_broad = cues.variety >= MOST_PRACTICES
    if title in FOREIGN:
        mislabelled = is_broad and cues.evidence > _STATEMENTS_A_FOREIGN_WORD * cues.foreign
        return None if mislabelled else "terms_page" if title is Title.TERMS else "returns_page"
    cookies = cues.count(Cue.COOKIES)
    if title is Title.COOKIES and _DATA_WORDS_A_COOKIE * cookies >= cues.count(Cue.DATA):
        return "cookie_page"
    if title is None and cookies > cues.count(Cue.DATA, Cue.IDENTIFIER):
        return "cookie_page"
    allowed = _FOREIGN_IF_TITLED if title in PRIVACY else _FOREIGN_IF_UNTITLED
    if cues.foreign > max(_STRAY_FOREIGN, allowed * cues.evidence):
        kind = "returns_page" if cues.count(Cue.RETURNS) > cues.count(Cue.TERMS) else "terms_page"
        substantial = is_broad and _FOREIGN_IF_BROAD * cues.evidence > cues.foreign
        return None if substantial and title in (*PRIVACY, Title.COMBINED) else kind
    return None


def _is_article(cues: Cues, shown: Presentation) -> bool:
    if cues.count(Cue.PRIVACY, Cue.DATA, Cue.PERSONAL) < _FEWEST_WORDS_ON_PRIVACY:
        return False
    reports, we = cues.count(Cue.REPORTING), cues.count(Cue.WE)
    headline = cues_of(shown.headline)
    if phrases("lookalikes", "explainer").search(fold(shown.headline)) and not headline.has(Cue.WE):
        speaks = we * _WORDS_A_WE > cues.length and we > _WE_FOR_EACH_REPORT * reports
        return not (speaks and (cues.says_this_policy or not shown.other_subject))
    if shown.title is Title.POLICY:
        is_news = headline.length > _LONGEST_POLICY_TITLE and reports > we
        return (is_news or reports > 2 + cues.voice) and not cues.says_this_policy
    if (cues.names_itself and (we > reports or not reports)) or _is_in_the_third_person(cues):
        return False
    if reports > max(we / 2, cues.evidence / _STATEMENTS_A_REPORT, 1 - shown.other_subject):
        return True
    impersonal = cues.voice * _WORDS_A_VOICE < cues.length and shown.title is None
    is_unnamed = cues.length > _LONGEST_UNNAMED and not cues.says_privacy_policy
    return impersonal and (shown.other_subject or is_unnamed)


def _is_in_the_third_person(cues: Cues) -> bool:
    """ "The company collects, uses and keeps…", with none of a reporter's words."""
    acts = cues.acts_of_the_organisation >= _FEWEST_OWN_ACTS
    return acts and cues.variety >= MOST_PRACTICES and not cues.has(Cue.REPORTING)


def _is_an_offer(blocks: Sequence[Block], cues: Cues, shown: Presentation) -> bool:
    """Firms sell data protection under the very titles that others give their policies."""
    is_vouched_for = shown.title is Title.POLICY or cues.says_this_policy or cues.discloses
    return not is_vouched_for and _mentions("offer", blocks)


def _is_another_policy(shown: Presentation) -> bool:
    headline = fold(shown.headline)
    is_titled = shown.other_subject or (shown.title is None and headline.startswith("سياس"))
    return is_titled and phrases("lookalikes", "other_policy").search(headline) is not None


def _mentions(kind: str, blocks: Sequence[Block]) -> bool:
    return any(phrases("lookalikes", kind).search(fold(block.text)) for block in blocks)


def _is_an_excerpt(cues: Cues) -> bool:
    promises = cues.says_personal_data or (cues.voice > 0 and _is_personal(cues))
    is_binding = promises or cues.says_this_policy or Cue.RIGHTS in cues.practices
    return is_binding and cues.is_denser_than(_DENSE)


def _is_personal(cues: Cues) -> bool:
    yours = ((Cue.DATA, Cue.YOU), (Cue.IDENTIFIER, Cue.YOU), (Cue.YOU, Cue.DATA))
    return cues.has(Cue.PRIVACY, Cue.PERSONAL) or any(cues.runs(*pair) for pair in yours)


def _speaks_for_itself(cues: Cues, other_subject: bool) -> bool:
    """With no title to vouch for it, a text must be dense with what is done with people's data."""
    private = _is_personal(cues)
    if other_subject:
        has_an_author = cues.has(Cue.WE) or _is_in_the_third_person(cues)
        is_broad = cues.variety >= MOST_PRACTICES and Cue.COLLECTING in cues.practices
        named = cues.variety >= SOME_PRACTICES and cues.names_itself
        return private and ((is_broad and has_an_author) or named) and cues.is_denser_than(_DENSE)
    if cues.variety >= SEVERAL_PRACTICES:
        return cues.is_denser_than(_VERY_THIN)
    says_enough = cues.variety == SOME_PRACTICES or cues.voice > 1
    return private and cues.is_denser_than(_VERY_DENSE) and says_enough

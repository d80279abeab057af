"""Part of a policy must never be taken for all of it, so the browser is asked for the rest."""

import re
from dataclasses import replace

from crawler.discovery.memory import Memory
from crawler.discovery.opener import Opener
from crawler.discovery.outcome import Look, Outcome
from crawler.reasons import because
from crawler.urls import identity
from crawler.web import Missing
from documents.snapshot import State

CLAUSE = 25  # characters: a difference in length that is more than a date's or a counter's
_SHORT_POLICY = 1500
_NAMES_A_POLICY = re.compile(r"privac|polic|notice|legal", re.I)
_FOR_MEMBERS = re.compile(
    r"\b(?:me|users?|auth\w*|account|cart|session|login|track\w*|log|analytics)\b", re.I
)


def needs_a_look(outcome: Outcome, memory: Memory, fresh: bool) -> bool:
    """On a first reading, when the text has changed, and when a loss is being confirmed."""
    if outcome.look is not Look.NOT_YET or not outcome.reading.document:
        return False
    is_new = not memory.read_in_full or [identity(outcome.url)] != memory.addresses[:1]
    return fresh or is_new or abs(outcome.length - memory.length) > CLAUSE


async def look_again(opener: Opener, plain: Outcome) -> Outcome:
    """The fuller of the two readings. A rendered one is remembered as needing the browser."""
    rendered = await opener.render(plain)
    if rendered.look is not Look.DONE:
        return replace(plain, look=rendered.look)
    was, now = plain.reading.state, rendered.reading.state
    is_fuller = rendered.length > plain.length + CLAUSE if now is was else now is State.OK
    return rendered if is_fuller else replace(plain, look=Look.DONE, missing=rendered.missing)


def edit_first(plain: Outcome, looked: Outcome, memory: Memory) -> Outcome:
    """Our gain starts a new baseline, which would hide an edit of the part that was read before."""
    is_edited = plain.reading.state is looked.reading.state and not memory.has_text_of(plain)
    waits = is_edited and is_our_gain(looked, memory) and not memory.look_put_off
    return replace(plain, look=Look.PUT_OFF) if waits else looked


def is_our_gain(outcome: Outcome, memory: Memory) -> bool:
    """Whether this is more of the policy than a reading that was known to be partial."""
    had_part = bool(memory.text) and not (memory.read_in_full or _lacks_the_same(outcome, memory))
    is_same_page = [identity(outcome.url)] == memory.addresses[:1]
    is_rendered = outcome.page is not None and outcome.page.rendered
    # The first release remembered no kind, and followed fewer frames, links and files.
    reaches_further = not memory.kind and len(outcome.parts) > len(memory.addresses)
    is_longer = outcome.length > memory.length
    return had_part and is_same_page and (is_rendered or reaches_further) and is_longer


def _lacks_the_same(outcome: Outcome, memory: Memory) -> bool:
    """Every request that failed at the last rendering has failed again, so we gained nothing."""
    was_rendered = memory.target is not None and memory.target.render
    return was_rendered and bool(memory.missing) and outcome.missing.keys() >= {*memory.missing}


def withheld_if_partial(outcome: Outcome, memory: Memory, patient: bool, lasting: bool) -> Outcome:
    """Text that we failed to get is not text that the site removed.

    Requests that also failed when the policy was last read cost it nothing. `patient` holds for a
    site's first failed checks, and `lasting` once they have gone on for weeks.
    """
    if not outcome.length or lasting:
        return outcome
    newly = {url: kind for url, kind in outcome.missing.items() if url not in memory.missing}
    if not memory.length:
        is_partial = _has_an_unfilled_place(outcome)
    elif memory.look_put_off and outcome.look is Look.FAILED:
        is_partial = True
    elif outcome.length >= memory.length - CLAUSE:
        is_partial = False
    elif outcome.look is Look.NO_BROWSER and outcome.survey.has_empty_place:
        return replace(outcome, reading=because("needs_browser"))
    else:
        is_doubtful = bool(newly) or outcome.look is Look.FAILED
        is_partial = max(newly.values(), default=0) > Missing.DOUBTFUL or (patient and is_doubtful)
    if not is_partial:
        return outcome
    return replace(outcome, reading=because("half_rendered", next(iter(newly), "")))


def _has_an_unfilled_place(outcome: Outcome) -> bool:
    """With no earlier text to go by: most sites refuse a stranger some request or other."""
    is_short = outcome.length < _SHORT_POLICY
    return outcome.survey.has_empty_place and any(
        (is_short and kind > Missing.DOUBTFUL) or _NAMES_A_POLICY.search(url)
        for url, kind in outcome.missing.items()
        if not _FOR_MEMBERS.search(url.partition("/")[2])
    )

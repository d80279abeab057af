"""Ending a visit: its outcome becomes a result, and is remembered for the next."""

from dataclasses import replace

from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Outcome, digest_of
from crawler.discovery.second_look import is_our_gain
from crawler.jobs import Job, Result, Step
from crawler.urls import without_portal_state


def conclude(job: Job, memory: Memory, outcome: Outcome, steps: list[Step]) -> Result:
    searched = any(step.via == "home" for step in steps)
    earlier = [] if searched or job.pinned_url else memory.route
    result = Result(job.site_id, outcome.reading, trail=(*(Step(*s) for s in earlier), *steps))
    if not outcome.is_policy:
        memory.note_failure(job.now.timestamp())
        return result
    unchanged = outcome.unchanged or (
        outcome.digest == memory.digest and memory.has_text_of(outcome)
    )
    fuller, memory.pinned = is_our_gain(outcome, memory), bool(job.pinned_url)
    memory.note_policy(outcome, steps, job.now.timestamp())
    policy_url = without_portal_state(outcome.url)
    result = replace(result, policy_url=policy_url, fuller=fuller)
    if unchanged:
        return replace(result, reading=replace(outcome.reading, document=None), unchanged=True)
    addresses = (without_portal_state(part.url) for part in outcome.parts)
    return replace(result, parts=outcome.parts, text_digest=digest_of(outcome.digest, *addresses))

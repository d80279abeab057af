"""From a column's key to its title for people, and back."""

import re
from collections.abc import Mapping
from functools import cache

from classifier.catalogue import ITEMS
from documents.messages import Message
from monitor.i18n.column_titles import TITLES
from monitor.i18n.states import STATES, explain_reason

TAG = "tags."
_TAG = Message("Tag")
_JOIN = ": "
_BY_REASON = ("retries", "failures")
_LANGUAGES = ("ar", "en")
_INTERVAL = re.compile(r"(?:^|(?<=\.))(?:(\w+)_interval|(?:\w+_)?intervals\.(\w+))(?=\.|$)")


def column_title(key: str, language: str, own: Mapping[str, Message] = {}) -> str:
    """A nested key, like `adoption.consent`, is said part by part. `own` titles come first."""
    first, *ends = key.split(".")
    if first in own:
        return _JOIN.join([own[first].say(language), *(_part(end, language) for end in ends)])
    if key.startswith(TAG):
        return _TAG.say(language) + _JOIN + key.removeprefix(TAG)
    counted, _, reason = key.partition(".")
    if reason and counted in _BY_REASON:
        return TITLES[counted].say(language) + _JOIN + explain_reason(reason, "", language)
    parts = _INTERVAL.sub(lambda found: f"{found[1] or found[2]}.interval", key).split(".")
    return _JOIN.join(_part(part, language) for part in parts)


def column_key(title: str) -> str | None:
    """From a key or a title in either language. None if it is not one of ours."""
    first, _, rest = title.partition(_JOIN)
    if rest and first in (_TAG.say(language) for language in _LANGUAGES):
        return TAG + rest
    if title.startswith(TAG) or title in TITLES:
        return title
    return _keys().get(title) or (f"{key}.{rest}" if (key := _keys().get(first)) else None)


def _part(key: str, language: str) -> str:
    words = TITLES.get(key) or STATES.get(key)
    return words.say(language) if words else ITEMS[key].title(language) if key in ITEMS else key


@cache
def _keys() -> dict[str, str]:
    titles = reversed(TITLES.items())  # so that the first of two alike wins
    return {title.say(language): key for key, title in titles for language in _LANGUAGES}

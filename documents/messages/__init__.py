"""Words for people. The code holds their English, and `ar.po` beside this file their Arabic."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, Literal, Self

Language = Literal["ar", "en"]
CATALOGUE = Path(__file__).with_name("ar.po")


class Message(str):
    """English text that can also say itself in Arabic. Joined to other text, it is English only.

    `values` fill its `{places}`, and may be messages too. `context` tells apart two uses of one
    English text. With `plural`, the value `n` chooses the form.
    """

    _key: tuple[str, str, str]
    _values: dict[str, Any]

    def __new__(cls, text: str, /, *, context: str = "", plural: str = "", **values: Any) -> Self:
        key = context, text, plural
        message = super().__new__(cls, _worded("en", *key, values))
        message._key, message._values = key, values
        return message

    def say(self, language: str, **values: Any) -> str:
        return _worded(language, *self._key, self._values | values)


def translated(text: str, language: str) -> str:
    """Text that is no `Message`, such as a library's error, is shown as it is."""
    return text.say(language) if isinstance(text, Message) else text


def _worded(language: str, context: str, text: str, plural: str, values: dict[str, Any]) -> str:
    words = _translations(language)
    if plural:
        forms = text, plural, values.get("n", 0)
        text = words.npgettext(context, *forms) if context else words.ngettext(*forms)
    else:
        text = words.pgettext(context, text) if context else words.gettext(text)
    filled = {name: translated(value, language) for name, value in values.items()}
    return text.format_map(filled) if filled else text


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled when first needed, so English costs nothing and no binary can go stale."""
    if language != "ar":
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(CATALOGUE.read_text("utf-8-sig").split("\n")))
    return GNUTranslations(BytesIO(compiled.getvalue()))

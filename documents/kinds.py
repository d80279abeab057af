"""The kinds of privacy document that a site may publish."""

from enum import StrEnum

from documents.messages import Message


class Kind(StrEnum):
    GENERAL = "general"
    APP = "app"
    APPLICANTS = "applicants"  # or staff
    COOKIES = "cookies"
    OTHER = "other"

    @property
    def breadth(self) -> int:
        """The broadest of a site's documents is its main one. Above 0, it is for customers."""
        return {Kind.GENERAL: 2, Kind.APP: 1}.get(self, 0)


_TITLES = {
    Kind.GENERAL: Message("General policy"),
    Kind.APP: Message("App policy"),
    Kind.APPLICANTS: Message("Policy for applicants or staff"),
    Kind.COOKIES: Message("Cookie notice"),
    Kind.OTHER: Message("Other privacy document"),
}


def title_of_kind(kind: str, language: str | None) -> Message:
    """`language` is the document's."""
    title = _TITLES[Kind(kind)]
    return Message("{document}, English edition", document=title) if language == "en" else title

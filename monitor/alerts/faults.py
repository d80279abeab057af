"""Why a message is unsent, and how long that holds it back."""

from datetime import timedelta
from enum import StrEnum

from documents.messages import Message


class Fault(StrEnum):
    SERVER = "server"
    SETUP = "setup"
    DEFERRED = "deferred"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    UNLISTED = "unlisted"


WORDS = {
    Fault.SERVER: Message("The mail server could not be used"),
    Fault.SETUP: Message("The sign-in or the sender was not accepted"),
    Fault.DEFERRED: Message("The mail server did not take the message for now"),
    Fault.REFUSED: Message("The mail server refused the message"),
    Fault.CANCELLED: Message("The message was cancelled"),
    Fault.UNLISTED: Message("The recipient was removed"),
}
OF_ALL_MAIL = (Fault.SERVER, Fault.SETUP)
# The first rest and the longest. Repeating a wrong password gets an account locked.
_RESTS = {
    Fault.SERVER: (timedelta(minutes=1), timedelta(hours=1)),
    Fault.DEFERRED: (timedelta(minutes=1), timedelta(hours=1)),
    Fault.SETUP: (timedelta(minutes=15), timedelta(hours=4)),
}
PASSING = tuple(_RESTS)


class MailError(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(explain_fault(fault, detail))
        self.fault, self.detail = fault, detail


def explain_fault(fault: str | None, detail: str | None) -> str:
    """A message that failed before kinds were stored has only its detail."""
    if not fault:
        return detail or ""
    words = WORDS[Fault(fault)]
    return Message("{what}. Details: {detail}", what=words, detail=detail) if detail else words


def rest_after(fault: str, attempts: int) -> timedelta:
    first, longest = _RESTS[Fault(fault)]
    return min(first * (1 << min(attempts - 1, 10)), longest)

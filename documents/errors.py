from documents.messages import Message
from documents.reasons import REASONS


class InputError(Exception):
    """Something the user gave cannot be used. The message names the cause.

    Raise it with a `Message` wherever the dashboard may show it.
    """

    @property
    def message(self) -> str:
        return self.args[0] if self.args else ""


class Unreadable(InputError):
    """Bytes that give no trustworthy text. `reason` is a key of the reasons table."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    @property
    def message(self) -> str:
        cause = REASONS[self.reason]
        if not self.detail:
            return cause
        return Message("{cause} ({english_detail})", cause=cause, english_detail=self.detail)

    def __str__(self) -> str:
        return str(self.message)

"""What holds for every form: it acts once, and what was typed into it outlives a refusal."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, NamedTuple

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from starlette.datastructures import FormData, UploadFile

from monitor.web.view import SESSION

ONCE = "once"  # a field that is new each time a form is shown
_OUR_FIELDS = ("csrf", ONCE)
_MOST_REMEMBERED = 64
_ACTION, _FIELD, _FILE = "unsent", "unsent.", "unsent_file"


class Answers:
    """The answers to the latest forms. The same form sent again gets its first answer."""

    def __init__(self) -> None:
        self._latest: dict[bytes, asyncio.Future[Response]] = {}

    async def once(self, key: bytes, act: Callable[[], Awaitable[Response]]) -> Response:
        if key not in self._latest:
            self._latest[key] = asyncio.ensure_future(act())
            self._latest[key].add_done_callback(lambda done: self._tidy(key, done))
        # A browser hangs up on the first of two clicks, whose work must still go on.
        return _copy(await asyncio.shield(self._latest[key]))

    def _tidy(self, key: bytes, done: asyncio.Future[Response]) -> None:
        """A refused form did nothing, so it may be tried again. A download can be read but once."""
        if done.cancelled() or done.exception() or isinstance(done.result(), StreamingResponse):
            self._latest.pop(key, None)
        for old in list(self._latest)[:-_MOST_REMEMBERED]:
            del self._latest[old]


class FormRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        act = super().get_route_handler()

        async def handle(request: Request) -> Response:
            form = request.state.form = await request.form()
            if ONCE not in form:
                return await act(request)
            answers: Answers = request.app.state.answers
            return await answers.once(_fingerprint(request, form), lambda: act(request))

        return handle


def _fingerprint(request: Request, form: FormData) -> bytes:
    """A file counts by its name and size. No answer is given again in another session."""
    fields = [
        (name, (value.filename, value.size) if isinstance(value, UploadFile) else value)
        for name, value in form.multi_items()
    ]
    sent = (request.cookies.get(SESSION), str(request.url), fields)
    return hashlib.sha256(ascii(sent).encode()).digest()


def _copy(response: Response) -> Response:
    """Whoever sends a response adds headers to it."""
    if isinstance(response, StreamingResponse):
        return response
    twin = Response(response.body, response.status_code)
    twin.raw_headers = list(response.raw_headers)
    return twin


class Unsent(NamedTuple):
    """A form that was not accepted. Pages carry it along, so that the server keeps none of it."""

    action: str
    fields: list[tuple[str, str]]  # never a password
    files: list[str]  # the names of fields whose files have to be chosen again

    @property
    def prose(self) -> list[str]:
        """What would be a pity to type again: several words, and not a page's own JSON."""
        return [text for _, text in self.fields if text.split()[1:] and not text.startswith('["')]

    def carried(self) -> Iterable[tuple[str, str]]:
        """As fields of the sign-in form."""
        yield _ACTION, self.action
        yield from ((_FIELD + name, value) for name, value in self.fields)
        yield from ((_FILE, name) for name in self.files)


def unsent_form(request: Request) -> Unsent:
    sent = [pair for pair in _fields(request) if pair[0] not in _OUR_FIELDS]
    typed = [(name, value) for name, value in sent if isinstance(value, str)]
    return Unsent(
        request.url.path + (request.url.query and f"?{request.url.query}"),
        [(name, value) for name, value in typed if "password" not in name],
        [name for name, value in sent if isinstance(value, UploadFile) and value.filename],
    )


def carried_form(request: Request) -> Unsent | None:
    """From the sign-in form."""
    sent = [(name, value) for name, value in _fields(request) if isinstance(value, str)]
    fields = [(name.removeprefix(_FIELD), value) for name, value in sent if name.startswith(_FIELD)]
    action = dict(sent).get(_ACTION)
    return Unsent(action, fields, [v for name, v in sent if name == _FILE]) if action else None


def _fields(request: Request) -> list[tuple[str, UploadFile | str]]:
    return getattr(request.state, "form", FormData()).multi_items()

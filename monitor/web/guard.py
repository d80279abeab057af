"""What every request passes through, before and after its route."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from monitor.settings.web import WebOptions, is_loopback

_FORM_OVERHEAD = 65536
_SAFETY = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",  # or Back would show a private page after signing out
}
_BY_FOLDER = {
    "static": _SAFETY | {"cache-control": "no-cache"},
    "fonts": _SAFETY | {"cache-control": "max-age=86400"},  # or text flickers on every page
}


class Guard:
    def __init__(self, app: ASGIApp, options: WebOptions) -> None:
        self._app = app
        self._options = options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        safety = _BY_FOLDER.get(scope["path"][1:].partition("/")[0], _SAFETY)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in safety.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        # A filter left blank is no filter.
        given = [pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2]]
        scope["query_string"] = b"&".join(given)
        app = self._refusal(scope["method"], headers) or self._app
        return await app(scope, self._limited(receive, headers), send_safely)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        if not self._is_our_host(headers.get("host", "")):
            return PlainTextResponse("Unknown host. To use this name, set web.public_url.", 400)
        if method not in ("GET", "HEAD") and not self._is_from_our_pages(headers):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None

    def _is_our_host(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if public_url := self._options.public_url:
            return is_loopback(name) or name in (urlsplit(public_url).hostname, self._options.host)
        # Off loopback its names are unknown, and a login's cookie goes to no other name.
        return is_loopback(name) or self._options.exposed

    def _is_from_our_pages(self, headers: Headers) -> bool:
        """A program that is no browser sends neither header."""
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return False
        host = headers.get("host")
        ours = (None, f"http://{host}", f"https://{host}", self._options.public_url)
        return headers.get("origin") in ours

    def _limited(self, receive: Receive, headers: Headers) -> Receive:
        limit = self._options.upload_limit_mb * 10**6 + _FORM_OVERHEAD
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if int(headers.get("content-length", 0)) <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413)

        return receive_within_limit

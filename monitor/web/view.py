"""One request: who asks, in what language, and the ways to answer."""

import re
import secrets
from base64 import b64decode
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cache, cached_property, partial
from typing import Any
from urllib.parse import quote, unquote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from classifier.catalogue import ITEMS, REGRESSIONS
from documents.messages import Message
from monitor.i18n.dates import day_in_words
from monitor.laws import citations
from monitor.runtime.clock import RIYADH
from monitor.settings import Settings
from monitor.store import Store
from monitor.web.accounts import LOCAL_USER, Role, User
from monitor.web.app_state import AppState
from monitor.web.site_cache import CachedSites
from monitor.web.templating import TEMPLATES

SESSION, CSRF, NOTICE = "marsad_session", "marsad_csrf", "marsad_notice"
FREEZE, NO_FREEZE = "marsad_freeze", "-"
_CHOICES = {"lang": ("ar", "en"), "calendar": ("gregorian", "hijri")}
_A_YEAR = 365 * 86400
_FAILED = "!"


class Outlook:
    """The sites at one moment. It is all that filtering them needs, so a command can do so too."""

    def __init__(self, app_state: AppState) -> None:
        self.app_state = app_state
        self.store: Store = app_state.store
        self.settings: Settings = self.store.settings

    @cached_property
    def cached(self) -> CachedSites:
        """Ask for it before opening a connection, or a rush of requests could use up the pool."""
        return self.app_state.site_cache.now()

    @cached_property
    def now(self) -> datetime:
        return self.store.clock.now()


class View(Outlook):
    def __init__(self, request: Request, freeze: str | None = None) -> None:
        app_state: AppState = request.app.state.app_state
        super().__init__(app_state.showing(freeze) if freeze else app_state)
        self.chosen_freeze = freeze
        self.request = request
        self.path: str = request.scope["path"]
        self.is_api = self.path.startswith("/api/")
        usual = "en" if self.is_api else self.app_state.options.language
        self.language = self._choice("lang") or usual
        self.hijri = self._choice("calendar") == "hijri"
        self.csrf = request.cookies.get(CSRF) or secrets.token_urlsafe()

    @cached_property
    def user(self) -> User | None:
        accounts, headers = self.app_state.accounts, self.request.headers
        by_proxy = any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip"))
        if not (self.app_state.options.exposed or by_proxy or accounts.exist()):
            return LOCAL_USER
        token = _token(headers.get("authorization", ""))
        by_token = accounts.holder(token, "api") if token else None
        return by_token or accounts.holder(self.request.cookies.get(SESSION, ""), "session")

    @cached_property
    def opens(self) -> Callable[[str], bool]:
        """Whether a citation leads to an article of a stored law."""
        return cache(partial(citations.opens, self.store))

    @property
    def direction(self) -> str:
        return "rtl" if self.language == "ar" else "ltr"

    @property
    def user_name(self) -> str:
        return self.user.name if self.user else ""

    @property
    def signed_in(self) -> bool:
        return self.user is not None and self.user is not LOCAL_USER

    def may(self, role: Role) -> bool:
        """For offering a form. Nobody may change a frozen history."""
        changeable = role == "viewer" or not self.app_state.frozen
        return self.user is not None and self.user.may(role) and changeable

    def say(self, text: str, /, **values: Any) -> str:
        """Takes what a `Message` does."""
        return Message(text, **values).say(self.language)

    def day(self, moment: date | None) -> str:
        return day_in_words(moment, self.language, self.hijri) if moment else "–"

    def time(self, moment: datetime | None) -> str:
        return f"{self.day(moment)} {moment.astimezone(RIYADH):%H:%M}" if moment else "–"

    def sector(self, key: str) -> str:
        if key == "all":
            return self.say("All sectors")
        return self.settings.sector_title(key, self.language)

    def sectors(self) -> dict[str, str]:
        return {key: self.sector(key) for key in self.settings.sectors}

    def item(self, key: str) -> str:
        """The title of a finding or a regression."""
        return (ITEMS.get(key) or REGRESSIONS[key]).title(self.language)

    def items(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: self.item(key) for key in keys}

    def url(self, path: str | None = None, /, **changes: object) -> str:
        """This page, or `path`, with this query as changed. None removes a parameter."""
        given = self.request.query_params
        query = {
            **{name: given.getlist(name) for name in given},
            **dict.fromkeys(_CHOICES),
            **changes,
        }
        kept = {name: value for name, value in query.items() if value is not None}
        return quote(path or self.path) + (f"?{urlencode(kept, doseq=True)}" if kept else "")

    @staticmethod
    def own_path(given: str, otherwise: str) -> str:
        """A place to return to must be on this server."""
        return given if re.fullmatch(r"/(?!/)[^\\\s]*", given) else otherwise

    @property
    def origin(self) -> str:
        return self.app_state.options.public_url or str(self.request.base_url).rstrip("/")

    def text(self, template: str, /, **values: Any) -> str:
        common = {"view": self, "say": self.say, "language": self.language}
        return TEMPLATES.get_template(template).render(values | common)

    def render(self, template: str, status: int = 200, /, **values: Any) -> Response:
        told = unquote(self.request.cookies.get(NOTICE, ""))
        notice, failed = told.removeprefix(_FAILED), told.startswith(_FAILED)
        page = self.text(template, **values, notice=notice, notice_is_failure=failed)
        response = HTMLResponse(page, status)
        if notice:
            response.delete_cookie(NOTICE)
        if CSRF not in self.request.cookies:
            self.set_cookie(response, CSRF, self.csrf)
        return self._with_choices(response)

    def redirect(self, path: str, notice: str = "", *, failed: bool = False) -> Response:
        """The answer to a form. The next page shows `notice`, in red if it `failed`."""
        response = RedirectResponse(path, 303)
        if notice:
            self.set_cookie(response, NOTICE, quote(_FAILED * failed + notice[:400]), 60)
        return self._with_choices(response)

    def set_cookie(self, response: Response, name: str, value: str, age: int | None = None) -> None:
        secure = self.origin.startswith("https:")
        response.set_cookie(name, value, age, secure=secure, httponly=True, samesite="lax")

    def _with_choices(self, response: Response) -> Response:
        for name in _CHOICES.keys() & self.request.query_params.keys():
            self.set_cookie(response, f"marsad_{name}", self._choice(name) or "", _A_YEAR)
        if self.chosen_freeze:
            self.set_cookie(response, FREEZE, quote(self.chosen_freeze))
        elif FREEZE in self.request.cookies:  # whatever was asked for, this page is not of it
            response.delete_cookie(FREEZE)
        return response

    def freeze_asked(self) -> str | None:
        """Pages remember a freeze while it is browsed. The API, feeds and forms never do."""
        is_page = self.request.method != "POST" and not (self.is_api or "." in self.path)
        remembered = unquote(self.request.cookies.get(FREEZE, "")) if is_page else None
        name = self.request.query_params.get("freeze", remembered)
        return None if name == NO_FREEZE else name

    def _choice(self, name: str) -> str | None:
        remembered = None if self.is_api else self.request.cookies.get(f"marsad_{name}")
        chosen = self.request.query_params.get(name, remembered)
        return chosen if chosen in _CHOICES[name] else None


def _token(authorization: str) -> str:
    """A bearer token, or one given as the password, which is all that a feed reader can do."""
    scheme, _, value = authorization.partition(" ")
    if scheme.lower() != "basic":
        return value.strip()
    try:
        return b64decode(value).decode().partition(":")[2]
    except ValueError:
        return ""

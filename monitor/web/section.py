"""A group of routes. Each handler takes a `View`, then whatever FastAPI can give it."""

import inspect
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.security import HTTPBearer

from monitor.rendering.charts import Chart
from monitor.research.citing import cited_chart, cited_rows
from monitor.web.accounts import Role
from monitor.web.answers import chart_download, csv_download, json_answer
from monitor.web.forms import FormRoute
from monitor.web.shapes.parts import Refusal
from monitor.web.shapes.routes import SHAPES
from monitor.web.view import CSRF, View
from monitor.web.worded import download_name, worded_table

Data = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Any])
Charts = Mapping[str, Callable[[View, Data], Chart]]
_TOKEN = HTTPBearer(auto_error=False, description="From `marsad users token NAME`.")
_LANGUAGE = Query(description="The language of titles and reasons. The API's default is English.")
_FREEZE = Query(description="Answer from this freeze, not from today's history.")


class Section:
    def __init__(self) -> None:
        self.router = APIRouter()

    def page(
        self,
        path: str,
        template: str,
        *,
        role: Role = "viewer",
        tables: Sequence[str] = (),
        charts: Charts | None = None,
        api: str | None = None,
    ) -> Callable[[Handler], Handler]:
        """The handler's data fills `template` at `path`, and is the JSON at `/api` + `path`.

        At both, `?csv=NAME` downloads one of `tables`, which are lists of dicts in the data, and
        `?svg=NAME` or `?png=NAME` one of `charts`.
        """
        drawn = charts or {}
        files = {"csv": tuple(tables), "svg": tuple(drawn), "png": tuple(drawn)}

        def answer(view: View, data: Data) -> Response:
            asked = view.request.query_params
            if "csv" in asked and tables:
                rows = cited_rows(data[asked["csv"]], view.store)
                return csv_download(
                    download_name(view, asked["csv"], data), worded_table(view, rows)
                )
            for image in ("svg", "png"):
                if image in asked and drawn:
                    chart = cited_chart(drawn[asked[image]](view, data), view.store, view.language)
                    name = download_name(view, asked[image], data)
                    return chart_download(name, chart, view.language, image)
            if view.is_api:
                return json_answer(data)
            made = {name: make(view, data) for name, make in drawn.items()}
            return view.render(template, **data, charts=made)

        def register(handler: Handler) -> Handler:
            for each in (path, api or f"/api{path}"):
                self._add("GET", each, handler, _admit(role), answer, files)
            return handler

        return register

    def get(self, path: str, *, role: Role | None = "viewer") -> Callable[[Handler], Handler]:
        """The handler returns a response, or data for JSON. With no `role`, anyone may ask."""
        return lambda handler: self._add("GET", path, handler, _admit(role))

    def post(
        self, path: str, *, role: Role | None, writes: bool = True
    ) -> Callable[[Handler], Handler]:
        """Outside `/api` it must come from `ui.form`, which carries the CSRF token.

        Such a form acts once, however often it is sent.
        """
        checks = [] if path.startswith("/api/") else [Depends(_check_csrf)]
        admit = _admit(role, writes)
        return lambda handler: self._add("POST", path, handler, admit, checks=checks)

    def _add(
        self,
        method: str,
        path: str,
        handler: Handler,
        admit: Callable[..., View],
        answer: Callable[[View, Any], Response] = lambda _, data: json_answer(data),
        files: Mapping[str, tuple[str, ...]] | None = None,
        checks: Sequence[Any] = (),
    ) -> Handler:
        own = list(inspect.signature(handler).parameters.values())[1:]

        def endpoint(view: View, **values: Any) -> Response:
            result = handler(view, **{parameter.name: values[parameter.name] for parameter in own})
            response = result if isinstance(result, Response) else answer(view, result)
            if view.store.freeze:
                response.headers["marsad-freeze-sha256"] = view.store.freeze.sha256
            return response

        parameters = [
            _parameter("view", View, Depends(admit)),
            *(parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own),
            *(_file_parameter(kind, names) for kind, names in (files or {}).items() if names),
        ]
        endpoint.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        is_api = path.startswith("/api/")
        self.router.add_api_route(
            path,
            endpoint,
            methods=[method] if is_api or method != "GET" else ["GET", "HEAD"],
            name=handler.__name__,
            description=inspect.getdoc(handler),
            dependencies=checks,
            route_class_override=FormRoute if checks else None,
            include_in_schema=is_api,
            response_model=SHAPES.get(path),
            responses={"4XX": {"model": Refusal}} if is_api else None,
        )
        return handler


def _parameter(name: str, annotation: object, default: object) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, annotation=annotation, default=default)


def _file_parameter(kind: str, names: tuple[str, ...]) -> inspect.Parameter:
    about = Query(None, description=f"Download this as {kind.upper()}, in place of the JSON.")
    return _parameter(kind, Literal[names] | None, about)


def _admit(role: Role | None, writes: bool = False) -> Callable[..., View]:
    def admit(
        request: Request,
        _: Annotated[object, Depends(_TOKEN)],
        lang: Annotated[Literal["ar", "en"] | None, _LANGUAGE] = None,
        freeze: Annotated[str | None, _FREEZE] = None,
    ) -> View:
        view = View(request)
        if role and view.user is None:
            raise HTTPException(401)
        if role and view.user and not view.user.may(role):
            raise HTTPException(403)
        if role and (name := view.freeze_asked()):
            view = View(request, name)
        request.state.view = view  # for a refusal, which is then of the same freeze
        if writes and view.app_state.frozen:
            raise HTTPException(423)
        return view

    return admit


async def _check_csrf(request: Request) -> None:
    sent, expected = str((await request.form()).get("csrf")), request.cookies.get(CSRF)
    if not (expected and secrets.compare_digest(sent.encode(), expected.encode())):
        stale = View(request).say(
            "This form has expired. Go back, reload the page and send it again."
        )
        raise HTTPException(403, stale)

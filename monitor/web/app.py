"""The web application, put together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from monitor.rendering.charts import FONTS
from monitor.web import errors
from monitor.web.app_state import AppState
from monitor.web.forms import Answers
from monitor.web.guard import Guard
from monitor.web.menu import menu_for
from monitor.web.pages import SECTIONS


def create_app(app_state: AppState) -> FastAPI:
    app = FastAPI(title="Marsad", version=version("marsad"), openapi_url=None)
    app.state.app_state = app_state
    app.state.menu_for, app.state.answers = menu_for, Answers()
    for section in SECTIONS:
        app.include_router(section.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.mount("/fonts", StaticFiles(directory=FONTS))
    for kind in errors.EXPLAINED:
        app.add_exception_handler(kind, errors.explain)
    app.add_middleware(Guard, options=app_state.options)
    return app

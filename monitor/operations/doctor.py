"""Trying each thing that Marsad depends on."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from sqlalchemy import func, select

from classifier.model import load_model
from crawler.browser import find_browser
from crawler.network.proxies import Proxies
from crawler.network.proxies import address_of as address_of_proxy
from crawler.reasons import Failure, describe
from crawler.trials import first_to_answer, try_browser
from db import tables as t
from db.engine import address_of
from db.migrate import stored_format
from documents.errors import InputError
from monitor.alerts import smtp
from monitor.alerts.addressing import all_recipients
from monitor.alerts.faults import MailError
from monitor.history.views import IS_SITE
from monitor.settings import Settings
from monitor.store import Store

# `missing` limits what Marsad does. `failed` is something that is set up and does not work.
Health = Literal["ok", "missing", "failed"]
_SITES_TRIED = 3


class Diagnosis(NamedTuple):
    part: str
    health: Health
    detail: str


def examine(settings: Settings) -> Iterator[Diagnosis]:
    for part, trial in _TRIALS.items():
        try:
            yield Diagnosis(part, *trial(settings))
        except (InputError, OSError, subprocess.SubprocessError) as error:
            yield Diagnosis(part, "failed", str(error))
        except Failure as failure:
            yield Diagnosis(part, "failed", describe(failure.reason, failure.detail))


def _database(settings: Settings) -> tuple[Health, str]:
    with Store.open(settings) as store, store.writing() as connection:
        sites = connection.scalar(select(func.count()).select_from(t.sites).where(IS_SITE))
        where, format_ = address_of(store.engine), stored_format(store.engine)
        return "ok", f"{where}, format {format_}, {sites} sites"


def _model(settings: Settings) -> tuple[Health, str]:
    return "ok", load_model(settings.data_folder).id


def _network(settings: Settings) -> tuple[Health, str]:
    """Through the guard, proxy and certificates of `crawl`, to sites that are on the list."""
    listed = select(t.sites.c.url).where(IS_SITE, t.sites.c.archived_at.is_(None))
    with Store.open(settings) as store, store.reading() as connection:
        soundest = listed.join(t.visits).order_by(t.visits.c.failures, t.sites.c.id)
        urls = connection.scalars(soundest.limit(_SITES_TRIED)).all()
    if not urls:
        return "missing", "no site is listed yet, so the way out was not tried"
    reached = first_to_answer(settings.crawl, urls)
    proxy = Proxies(settings.crawl.proxy).for_url(reached)
    way = "through the proxy {}:{}".format(*address_of_proxy(proxy)) if proxy else "directly"
    return "ok", f"{reached} was reached {way}"


def _browser(settings: Settings) -> tuple[Health, str]:
    lost = "so text that scripts add is not read"
    if settings.crawl.browser == "never":
        return "missing", f"crawl.browser is `never`, {lost}"
    if not (program := find_browser()):
        download = f"{sys.executable} -m playwright install --only-shell chromium"
        return "missing", f"none was found, {lost}; install Chromium, or run `{download}`"
    try_browser(settings.crawl)
    return "ok", f"{program}, sandbox {settings.crawl.browser_sandbox}"


def _pdf(settings: Settings) -> tuple[Health, str]:
    import pypdfium2

    return "ok", f"PDFium {pypdfium2.PDFIUM_INFO}"


def _ocr(settings: Settings) -> tuple[Health, str]:
    program = shutil.which("tesseract")
    languages = subprocess.check_output([program, "--list-langs"], timeout=30) if program else b""
    if b"ara" not in languages.split():
        return "missing", "scanned PDFs are not read; install Tesseract with its Arabic data"
    return "ok", f"{program} with Arabic"


def _smtp(settings: Settings) -> tuple[Health, str]:
    options = settings.alerts.smtp
    if not options.host:
        return "missing", "alerts.smtp.host is not set, so mail waits in the outbox"
    try:
        with smtp.connect(settings) as server:
            smtp.offer_sender(server, settings)
    except MailError as error:
        return "failed", str(error)
    where, sender = f"{options.host}:{options.port}", settings.alerts.sender_address
    return "ok", f"{where}, security {options.security}, takes mail from {sender}"


def _recipients(settings: Settings) -> tuple[Health, str]:
    with Store.open(settings) as store, store.reading() as connection:
        count = len(all_recipients(store, connection))
    if not count:
        return "missing", "nobody hears of regressions; set alerts.recipients"
    if not settings.alerts.operators:
        return "missing", "nobody hears of failing sites; set alerts.operators"
    return "ok", f"{count} for regressions, {len(settings.alerts.operators)} for failures"


_TRIALS: dict[str, Callable[[Settings], tuple[Health, str]]] = {
    "database": _database,
    "model": _model,
    "network": _network,
    "browser": _browser,
    "pdf": _pdf,
    "ocr": _ocr,
    "smtp": _smtp,
    "recipients": _recipients,
}

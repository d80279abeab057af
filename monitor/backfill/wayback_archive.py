"""The Wayback Machine: its CDX index, and playback with `id_`, for the bytes as captured."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote, urlencode, urljoin

from crawler.reasons import Failure
from crawler.urls import identity
from crawler.web import Page
from documents.messages import Message
from monitor.backfill.archive import NOT_ARCHIVED, Archive, Copy
from monitor.backfill.client import (
    ARCHIVES_ERROR,
    CAPTURE_TIME,
    Client,
    Unanswered,
    cause_of,
    is_exclusion,
)
from monitor.i18n.typed_dates import day_of
from monitor.settings.backfill import BackfillOptions

_STAMP = "%Y%m%d%H%M%S"
_FIELDS = ("timestamp", "original", "digest", "statuscode")
_ROWS_A_PAGE = 1000
_INDEX_PAGES = 200
_PLAYBACK = re.compile(r"[^?#]*?/web/(\d{14})(?:[a-z]{2}_)?/(.+)")
_USUAL_PORT = re.compile(r"^(https?://[^/]+):(?:80|443)(?=/|$)")
_URL_MARKS = "%/:?&=;,@+!$'()*~[]"
_REDIRECTS = 5
_FAULTS_BORNE = 3


class WaybackArchive(Archive):
    """Made for one site and one stretch of time, as it remembers what it has asked for."""

    origin = "wayback"

    def __init__(
        self,
        client: Client,
        options: BackfillOptions,
        span: tuple[datetime, datetime],
        policy_today: str | None,
    ) -> None:
        self._client = client
        self._options = options
        self._base = options.wayback_url.rstrip("/")
        self._first, self._last = span
        self._policy_today = policy_today
        self._listed: dict[str, list[Copy]] = {}
        self._first_with: dict[tuple[str, str], Copy] = {}
        self._play = lru_cache(maxsize=32)(self._play_back)
        self.faults: list[str] = []  # copies that are listed, but could not be had
        self.is_excluded = False  # whether the archive withheld anything that was asked for

    def copies(self, url: str) -> Sequence[Copy]:
        # As the index does, this tells / from /index.html, but not http from https.
        key = re.sub(r"^https?://(?:www\.)?", "", url).rstrip("/")
        if key not in self._listed:
            self._listed[key] = sorted(set(self._search(url)))
        return self._listed[key]

    def worth_opening(self, url: str, is_home: bool) -> Sequence[Copy]:
        most = 1 if is_home else self._options.captures_a_month
        within = [copy for copy in self.copies(url) if self._first <= copy.at <= self._last]
        months = groupby(within, lambda copy: day_of(copy.at).replace(day=1))
        spread = (copy for _, month in months for copy in _spread(list(month), most))
        return sorted({*spread, *within[-1:]})

    def likely_policies(self, site_id: int, found_by_link: bool) -> Sequence[str]:
        return [self._policy_today] if self._policy_today else []

    def open(self, copy: Copy) -> Page:
        """Bytes that the index shows to be the same are fetched once."""
        twin = self._first_with.setdefault((copy.url, copy.key), copy) if copy.key else copy
        try:
            return self._play(twin)
        except Unanswered as error:
            self.faults.append(
                Message(
                    "{url} of {day}: {cause}",
                    url=copy.url,
                    day=str(day_of(copy.at)),
                    cause=cause_of(error),
                )
            )
            if len(self.faults) >= _FAULTS_BORNE:
                raise
            raise Failure(NOT_ARCHIVED, copy.url) from None

    def _search(self, url: str) -> Iterator[Copy]:
        window = timedelta(days=self._options.window_days)
        query = {
            "url": url,
            "matchType": "exact",
            "from": _stamp(self._first - window),
            "to": _stamp(self._last + window),
            "output": "json",
            "fl": ",".join(_FIELDS),
            "filter": "!statuscode:(403|429|5..)",  # the archive's crawler was turned away
            "collapse": "timestamp:8",  # one a day
            "limit": _ROWS_A_PAGE,
            "showResumeKey": "true",
        }
        resume = ""
        for _ in range(_INDEX_PAGES):
            address = f"{self._base}/cdx/search/cdx?{urlencode(query)}{resume}"
            page = self._client.get(address, "index", self._options.index_delay_seconds)
            if self._withholds(page) or (page.status == 400 and ARCHIVES_ERROR in page.headers):
                return  # 400 is for an address that it does not take
            copies, key = _read_index(page)
            yield from copies
            if not key:
                return
            resume = f"&resumeKey={quote(key, safe='%+')}"  # it may come encoded already
        raise Unanswered(Message("the index never ends"))

    def _play_back(self, copy: Copy) -> Page:
        stamp, url = _stamp(copy.at), copy.url
        for _ in range(_REDIRECTS):
            address = f"{self._base}/web/{stamp}id_/{quote(url, safe=_URL_MARKS)}"
            page = self._client.get(address, "playback", self._options.page_delay_seconds)
            location = page.headers.get("location", "") if 300 <= page.status < 400 else ""
            played = _PLAYBACK.match(location)
            if self._withholds(page) or _is_missing(page):
                break
            if CAPTURE_TIME not in page.headers and not played:
                raise Unanswered(_not_the_archive(page))
            if not location:
                if _is_of_another_day(page, copy):
                    break
                return _as_sent(page)
            stamp, url = played.groups() if played else (stamp, urljoin(url, location))
            if identity(url) != identity(copy.url):
                return replace(page, headers={"location": url})
            if stamp[:8] != _stamp(copy.at)[:8]:  # another day's text must not take this date
                break
        raise Failure(NOT_ARCHIVED, copy.url)

    def _withholds(self, page: Page) -> bool:
        self.is_excluded |= is_exclusion(page)
        return is_exclusion(page)


def _is_missing(page: Page) -> bool:
    """The index lists some copies that the archive no longer has."""
    return page.status == 404 and CAPTURE_TIME not in page.headers


def _is_of_another_day(page: Page, copy: Copy) -> bool:
    try:
        captured = parsedate_to_datetime(page.headers[CAPTURE_TIME])
    except ValueError:
        return False
    return abs(captured.replace(tzinfo=captured.tzinfo or UTC) - copy.at) > timedelta(days=1)


def _not_the_archive(page: Page) -> Message:
    if ARCHIVES_ERROR in page.headers:
        return Message("the archive answered HTTP {status}", status=page.status)
    return Message(
        "the answer (HTTP {status}) is not the archive's; a web filter may be in the way",
        status=page.status,
    )


def _read_index(page: Page) -> tuple[list[Copy], str]:
    """A header row, the rows, and then, if there are more, an empty row and the key to them."""
    if page.status != 200:
        raise Unanswered(_not_the_archive(page))
    try:
        header, *rows = json.loads(page.body.strip() or "[]") or [_FIELDS]
        rows, key = (rows[:-2], str(rows[-1][0])) if rows[-2:-1] == [[]] else (rows, "")
        return [_copy(dict(zip(header, row, strict=True))) for row in rows], key
    except (ValueError, TypeError, LookupError):
        raise Unanswered(_not_the_archive(page)) from None


def _copy(row: dict[str, str]) -> Copy:
    at = datetime.strptime(row["timestamp"], _STAMP).replace(tzinfo=UTC)
    # Redirects to different places share a digest, as they have no body.
    digest = row["digest"] if row["statuscode"] == "200" and len(row["digest"]) > 1 else ""
    return Copy(at, _USUAL_PORT.sub(r"\1", row["original"]), digest)


def _as_sent(page: Page) -> Page:
    """Of the headers, only the type is the site's own under its own name."""
    return replace(page, headers={"content-type": page.headers.get("content-type", "")})


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(_STAMP)


def _spread(copies: Sequence[Copy], most: int) -> list[Copy]:
    """The first, the last, and others evenly between."""
    step = (len(copies) - 1) / max(most - 1, 1)
    return sorted({copies[round(place * step)] for place in range(most)})

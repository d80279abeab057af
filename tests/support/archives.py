"""Past copies of pages, as a WARC file or behind a stand-in for the Wayback Machine."""

import hashlib
import io
import json
import re
from datetime import UTC, datetime
from email.utils import format_datetime
from itertools import groupby
from typing import NamedTuple
from urllib.parse import parse_qs, quote_plus, unquote, urljoin, urlsplit

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from tests.support.web import Reply


class Past(NamedTuple):
    day: str  # ISO, in UTC. It may have a time
    url: str
    body: str | bytes = ""
    status: int = 200
    headers: dict = {}  # noqa: RUF012

    @property
    def at(self):
        return datetime.fromisoformat(self.day).replace(tzinfo=UTC)

    @property
    def stamp(self):
        return f"{self.at:%Y%m%d%H%M%S}"

    @property
    def content(self):
        return self.body.encode() if isinstance(self.body, str) else self.body


def moved(day, url, to):
    return Past(day, url, status=301, headers={"Location": to})


def warc(*copies, gzip=True, revisits=False):
    """With `revisits`, a body that came before is not written again."""
    writer, seen = WARCWriter(file := io.BytesIO(), gzip=gzip), {}
    writer.write_record(writer.create_warcinfo_record("test.warc", {"software": "test"}))
    for copy in copies:
        headers = ({"Content-Type": "text/html"} | copy.headers).items()
        http = StatusAndHeaders(f"{copy.status} X", list(headers), "HTTP/1.1")
        common = {"http_headers": http, "warc_headers_dict": {"WARC-Date": f"{copy.at:%FT%TZ}"}}
        if revisits and copy.content in seen:
            record = writer.create_revisit_record(
                copy.url, seen[copy.content], copy.url, "2020-01-01T00:00:00Z", **common
            )
        else:
            body = io.BytesIO(copy.content)
            record = writer.create_warc_record(
                copy.url, "response", body, len(copy.content), **common
            )
        writer.write_record(record)
        seen[copy.content] = record.rec_headers.get_header("WARC-Payload-Digest")
    return file.getvalue()


def _url_key(url):
    return (
        re.sub(r"^(https?://)?(www\.)?", "", unquote(url)).replace(":80/", "/").rstrip("/").lower()
    )


class Wayback:
    """Follows the CDX server's README, and the Memento headers of playback."""

    def __init__(self, web, copies, most_rows=1000):
        self.copies, self.most_rows = list(copies), most_rows
        self.interrupt = lambda request: None  # may return a `Reply` to give in its place
        self.server = web.site({"*": self._answer})

    def _answer(self, request):
        if interruption := self.interrupt(request):
            return interruption
        if request.path.startswith("/cdx/search/cdx?"):
            return self._index({k: v[0] for k, v in parse_qs(urlsplit(request.path).query).items()})
        return self._play(*re.fullmatch(r"/web/(\d{14})(id_|)/(.*)", request.path).groups())

    def _of(self, url):
        return sorted(
            (c for c in self.copies if _url_key(c.url) == _url_key(url)), key=lambda c: c.at
        )

    def _index(self, query):
        assert query["output"] == "json"
        rows = [
            {
                "timestamp": copy.stamp,
                "original": copy.url,
                "statuscode": str(copy.status),
                "digest": hashlib.sha1(copy.content).hexdigest(),
            }
            for copy in self._of(query["url"])
            if query["from"] <= copy.stamp <= query["to"]
        ]
        field, pattern = query["filter"].removeprefix("!").split(":", 1)
        rows = [row for row in rows if not re.fullmatch(pattern, row[field])]
        field, digits = query["collapse"].split(":")
        rows = [next(alike) for _, alike in groupby(rows, lambda row: row[field][: int(digits)])]
        rows = [row for row in rows if row["timestamp"] > query.get("resumeKey", "")[-15:-1]]
        fields, limit = query["fl"].split(","), min(int(query["limit"]), self.most_rows)
        table = [[row[name] for name in fields] for row in rows[:limit]]
        if len(rows) > limit and query.get("showResumeKey") == "true":
            table += [[], [quote_plus(f"sa,example)/ {rows[limit - 1]['timestamp']}!")]]
        return Reply(json.dumps([fields, *table] if table else []))

    def _play(self, stamp, raw, url):
        if not (copies := self._of(url)):
            return Reply("<h1>The Wayback Machine has not archived that URL.</h1>", 404)
        wanted = datetime.strptime(stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC)
        others = [c for c in copies if _url_key(c.headers.get("Location", "")) != _url_key(url)]
        copy = min(others or copies, key=lambda copy: abs(copy.at - wanted))
        if copy.stamp != stamp:
            return Reply("", 302, {"Location": f"/web/{copy.stamp}{raw}/{copy.url}"})
        headers = {"Memento-Datetime": format_datetime(copy.at, usegmt=True)}
        if encoding := copy.headers.get("Content-Encoding"):
            headers["Content-Encoding"] = encoding
        if to := copy.headers.get("Location"):
            headers["Location"] = f"{self.server.origin}/web/{stamp}{raw}/{urljoin(url, to)}"
        return Reply(
            copy.content if raw else b"<p>Toolbar</p>" + copy.content, copy.status, headers
        )

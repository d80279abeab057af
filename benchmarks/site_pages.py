"""The pages of a made-up web.

Site N's policy is a seeded draw of model-written sections, with the site's name in every sentence,
so no two sites share one. Or it is one of a folder's policies, under a line of the site's own.
Only their text is served, with no link. It sits in a page with menus, styles and a script.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from documents.sentences import split_sentences

_NAME = "\0"
_OPENING = (
    f"<h1>سياسة الخصوصية</h1><p>توضح هذه السياسة كيف تجمع {_NAME} بياناتك الشخصية وتستخدمها.</p>"
)
_ADDED = "<p>نحمي بياناتك الشخصية بالتشفير، وندرب موظفينا على حمايتها.</p>"
_LETTERS = "بجدرزسصطعفقكلم"
_MENU = "الرئيسية منتجاتنا العروض الفروع خدماتنا الأخبار الوظائف الشركاء المدونة الدعم".split()  # noqa: SIM905


class Shape(NamedTuple):
    words: int = 700  # the median policy; lengths are log-normal, with a mean of about 870
    links: int = 120  # in the menus, which also sets the size of the styles and script
    scripted: bool = False  # the policy is put in place by a script
    policies: str = ""  # a folder of real ones, to use in turn
    certified: int = 0  # the number of sites, if they are to use TLS
    port: int = 0
    renamed: bool = False  # the real ones too have the site's name in every sentence


class Pages:
    def __init__(self, shape: Shape) -> None:
        self.shape, self.week, self.counts = shape, 0, Counter()
        name = _NAME if shape.renamed else ""
        self._real = list(_real_policies(Path(shape.policies), name)) if shape.policies else []
        self._sections = [] if self._real else list(_sections())
        self._above, self._below = _furniture(shape.links)

    def policy(self, site: int) -> str:
        chance = random.Random(site)
        text = self._real[site % len(self._real)] if self._real else self._drawn(chance)
        name = "ال" + "".join(chance.choices(_LETTERS, k=4))
        added = _ADDED * self.week if site % 100 == 0 else ""
        return (_OPENING + text + added).replace(_NAME, name)

    def _drawn(self, chance: random.Random) -> str:
        words, chosen = self.shape.words * min(chance.lognormvariate(0, 0.6), 4), []
        for size, section in chance.sample(self._sections, 250):
            chosen.append(section)
            if (words := words - size) < 0:
                break
        return "".join(chosen)

    def _token(self, site: int) -> str:
        return f"{site}-{self.week if site % 100 < 60 else 0}"

    def answer(self, site: int, path: str, request: str) -> bytes:
        etag = f'"{self._token(site)}"'
        if path == "/robots.txt":
            status, kind, body = 200, "plain", b"User-agent: *\nDisallow: /admin\n"
        elif path not in ("/", "/privacy"):
            status, kind, body = 404, "html", b"<h1>Not found</h1>"
        elif etag in request:
            status, kind, body = 304, "html", b""
        else:
            status, kind, body = 200, "html", self._page(site, path).encode()
        self.counts[f"{path} {status}"] += 1
        self.counts["bytes"] += len(body)
        head = f"HTTP/1.1 {status} -\r\nContent-Type: text/{kind}; charset=utf-8\r\nETag: {etag}"
        return f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body

    def _page(self, site: int, path: str) -> str:
        content = self.policy(site) if path == "/privacy" else "<h1>أهلًا بكم في موقعنا</h1>"
        if self.shape.scripted and path == "/privacy":
            content = f"<script>app.innerHTML = {json.dumps(content)}</script>"
        token = f'<meta name="csrf-token" content="{self._token(site)}">'
        return f"{self._above.replace('<title>', token + '<title>')}{content}{self._below}"


def _sections() -> Iterator[tuple[int, str]]:
    from classifier.labelled import written_policies

    for policy in (policy for policy in written_policies() if policy.is_whole):
        blocks = policy.document.blocks
        starts = [n for n, block in enumerate(blocks) if n and block.kind == "heading"]
        spans = (slice(*ends) for ends in pairwise(starts))
        for section in (blocks[span] for span in spans if _states_something(policy, span)):
            size = sum(len(block.text.split()) + 1 for block in section)
            yield size, f'<section class="clause">{"".join(map(_tagged, section))}</section>'


def _real_policies(folder: Path, name: str) -> Iterator[str]:
    from documents.reading import read_policy
    from documents.snapshot import Part, State

    for file in sorted(file for file in folder.iterdir() if file.is_file()):
        reading = read_policy([Part(f"https://example.sa/{file.name}", file.read_bytes(), {})])
        if reading.state is State.OK:
            yield "".join(_tagged(block, name) for block in reading.document.blocks)


def _states_something(policy, span: slice) -> bool:
    return any(labels.present for labels in policy.labels[span])


def _tagged(block, name: str = _NAME) -> str:
    said = split_sentences(block.text) if name and block.kind != "heading" else []
    named = (re.sub(r"(?=[.:؟]?$)", f" {name}", one, count=1) for one in said)
    text = escape(" ".join(named) or block.text)
    forms = {"heading": "<h2>{}</h2>", "item": "<ul><li>{}</li></ul>"}
    return forms.get(block.kind, '<p dir="rtl"><span class="text">{}</span></p>').format(text)


def _furniture(links: int) -> tuple[str, str]:
    items = [
        f'<li class="menu-item item-{n}"><a class="nav-link" href="/page/{n}">'
        f"<span>{_MENU[n % 10]} {_MENU[n // 10 % 10]}</span></a></li>"
        for n in range(links)
    ]
    styles = "".join(
        f".item-{n}>a:hover{{color:#{n:06x};margin:0 {n}px;display:flex;font-weight:700}}"
        for n in range(links)
    )
    script = json.dumps([{"id": n, "path": f"/page/{n}", "track": [n] * 12} for n in range(links)])
    return (
        '<!doctype html><html lang="ar" dir="rtl"><head><meta charset="utf-8">'
        f"<title>موقعنا</title><style>{styles}</style></head><body><header><nav><ul>"
        f'{"".join(items[: links // 2])}</ul></nav></header><main id="app">',
        f"</main><footer><ul>{''.join(items[links // 2 :])}</ul>"
        f'<a href="/privacy">سياسة الخصوصية</a></footer>'
        f"<script>menu={script}</script></body></html>",
    )

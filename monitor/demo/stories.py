"""The fictional sites, and what each serves at each step of its story.

In `sites.csv` a story is `STEP:EDITS ...`. The edits are `+clause` and `-clause`, after an optional
word: `redesign`, or a condition that lasts until the next one.
"""

import csv
import re
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from pathlib import Path

import yaml

from monitor.demo.conduct import contact_form, habits_of, pixels

STEPS = 14
_FOLDER = Path(__file__).parent
_COLLECTED = {  # what a sector's sites collect, and why
    "government": ("الاسم ورقم الهوية الوطنية والعنوان الوطني", "إنجاز معاملاتك"),
    "finance": ("الاسم ورقم الهوية والدخل الشهري والسجل الائتماني", "فتح حسابك وإدارته"),
    "ecommerce": ("الاسم ورقم الجوال وعنوان التوصيل", "تجهيز طلباتك وتوصيلها"),
    "health": ("الاسم وتاريخ الميلاد والسجل الطبي", "حجز مواعيدك وتقديم الرعاية لك"),
    "education": ("الاسم والرقم الدراسي والبريد الإلكتروني", "تسجيلك في المقررات"),
    "news": ("معلومات عن استخدامك مثل اهتماماتك وغيرها", "تحسين المحتوى"),
    "telecom": ("الاسم ورقم الهوية وسجل المكالمات", "تفعيل خدماتك وإصدار فواتيرها"),
    "other": ("معلومات شخصية مثل الاسم ورقم الجوال", "تقديم خدماتنا لك"),
}
_ENGLISH = """<h1>Privacy Policy</h1><p>We collect your name and email address when you register,
and use this personal data to provide our services.</p><p>We protect your personal information with
encryption, and we do not share it with third parties.</p>
<p>You may ask us to delete your data.</p>"""


@dataclass(frozen=True)
class Scene:
    condition: str  # up, down, blocked, english or none (no policy)
    redesigned: bool
    clauses: dict[str, str]  # each clause's variant


@dataclass(frozen=True)
class FictionalSite:
    name: str
    sector: str
    organisation: str
    story: str
    does: str

    def page(self, path: str, step: int) -> tuple[int, str]:
        """The status and the HTML."""
        scene = self._scene(step)
        if scene.condition in ("down", "blocked") and path != "/robots.txt":
            return (503, "Service Unavailable") if scene.condition == "down" else (403, "Forbidden")
        habits = habits_of(self.does, step)
        if path == "/":
            contact = '<p><a href="/contact">اتصل بنا</a></p>' * ("form" in habits)
            return 200, self._layout(scene, step, self._welcome() + contact + pixels(habits))
        if path == "/contact" and "form" in habits:
            bare = replace(scene, condition="none") if "unlinked" in habits else scene
            return 200, self._layout(bare, step, contact_form(habits))
        if path == "/privacy" and scene.condition != "none":
            policy = _ENGLISH if scene.condition == "english" else self._policy(scene)
            return 200, self._layout(scene, step, policy)
        return 404, "Not Found"

    def _scene(self, step: int) -> Scene:
        condition, redesigned, clauses = "up", False, {"intro": "intro", "collect": "collect"}
        for when, word, edits in re.findall(r"(\d+):(\w*)(\S*)", self.story):
            if int(when) > step:
                break
            redesigned |= word == "redesign"
            condition = condition if word in ("", "redesign") else word
            for sign, variant in re.findall(r"([+-])([\w.]+)", edits):
                clauses[variant.partition(".")[0]] = variant if sign == "+" else ""
        return Scene(condition, redesigned, clauses)

    def _welcome(self) -> str:
        about = "هذه جهة خيالية لا وجود لها، أُنشئ موقعها ليعرض مرصد عليه طريقة عمله. "
        return f"<h1>{escape(self.name)}</h1><p>{about * 5}</p>"

    def _policy(self, scene: Scene) -> str:
        data, purpose = _COLLECTED[self.sector]
        html = "<h1>سياسة الخصوصية</h1>"
        for variant, (heading, *wordings) in _clauses().items():
            if variant in scene.clauses.values():
                wording = wordings[len(self.name) % len(wordings)]
                text = wording.format(name=self.name, data=data, purpose=purpose)
                html += f"<h2>{heading}</h2><p>{escape(text)}</p>"
        return html

    def _layout(self, scene: Scene, step: int, content: str) -> str:
        link = "" if scene.condition == "none" else '<a href="/privacy">سياسة الخصوصية</a>'
        main = (
            f'<div class="card"><article>{content}</article></div>' if scene.redesigned else content
        )
        return (
            '<!doctype html><html lang="ar" dir="rtl"><head><meta charset="utf-8">'
            f'<title>{escape(self.name)}</title><meta name="token" content="{step}"></head><body>'
            f'<nav><a href="/">الرئيسية</a></nav><main>{main}</main><footer>{link}</footer>'
            "</body></html>"
        )


def fictional_sites() -> list[FictionalSite]:
    with (_FOLDER / "sites.csv").open(encoding="utf-8") as file:
        return [FictionalSite(**row) for row in csv.DictReader(file)]


@cache
def _clauses() -> dict[str, list[str]]:
    return dict(yaml.safe_load((_FOLDER / "clauses.yaml").read_bytes()))

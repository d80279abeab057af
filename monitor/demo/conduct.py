"""What the fictional sites do, for inspections: their forms, and the trackers that they load.

In `sites.csv`, `does` is a list of `STEP:HABIT`, each of which lasts from that step on.
"""

import re

INSPECTED_AT = (8, 10, 12)
_FIELDS = {
    "form": ("الاسم الكامل", "رقم الجوال"),
    "id": ("رقم الهوية أو الإقامة",),
    "card": ("رقم البطاقة",),
    "health": ("هل تعاني من أمراض مزمنة؟",),
}
# Names under .example belong to nobody, and the demo, which uses no browser, asks for none.
_PIXELS = {"ads": "https://ads.example/pixel.gif", "stats": "https://stats.example/hit.gif"}


def habits_of(does: str, step: int) -> list[str]:
    return [habit for when, habit in re.findall(r"(\d+):(\w+)", does) if int(when) <= step]


def pixels(habits: list[str]) -> str:
    return "".join(f'<img src="{_PIXELS[habit]}" alt="">' for habit in habits if habit in _PIXELS)


def contact_form(habits: list[str]) -> str:
    labels = (label for habit in habits for label in _FIELDS.get(habit, ()))
    fields = "".join(f"<p><label>{label} <input></label></p>" for label in labels)
    action = "/send" if "plain" in habits else "https://forms.example/send"
    return f'<h1>اتصل بنا</h1><form method="post" action="{action}">{fields}</form>'

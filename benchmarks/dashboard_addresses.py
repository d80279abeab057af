"""What `benchmarks.dashboard` asks for. Every route of the dashboard must be here."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from monitor.web.pages import SECTIONS

# Each has a twin in the API.
_PAGES = """
/ /worklist /worklist?missing=breach&days=90 /worklist?tag=riyadh&regression=any
/worklist?concern=any&days=90 /worklist?regression=breach /sites?marker=cites_pdpl&sort=concerns
/sites /sites?page=150&sort=name /sites?q=الجهه /sites?text=البيانات /sites?text=لاتوجدهذهالكلمة
/sites?text="بياناتك+الشخصية"+تشفير /sites/copies /sectors /sectors/finance
/trends /trends?unit=organisation&panel=true&reviews=false /trends/compare /trends/drift
/trends/drift?by=month /trends/analyses/change /trends/analyses/interruption?at={a_year_ago}
/trends/analyses/adoption /trends/analyses/shares /trends/analyses/corrected
/trends/analyses/templates /changes /changes?sector=health&kind=regression&page=20
/changes?kind=doubtful /changes?kind=reworded /changes?kind=editions
/inspections /inspections?sector=health&unreviewed=true&page=9 /inspections/trends
/review /review/doubts /review/log /sites/421 /sites/421/policy?on=2199-01-01 /sites/421/history
/sites/421/diff?old=1 /sites/421/versions/1/findings/consent /sites/421/documents
/sites/421/inspection /cases /cases?q=مجموعة+20 /cases/new?subject=مجموعة+140 /cases/1
/cases/sweeps/1 /cases/sweeps/2 /cases/sweeps/new?of=/worklist
/cases/sweeps/new?of=/worklist%3Fsector=health%26regression=breach
/reports /reports/exports /reports/backfill /reports/imports /reports/audits /reports/audits/1
/reports/audits/1/label /laws /laws/text?law=north /laws/compare?a=north&b=south
/laws/article?law=north&number=2 /admin/passes /admin/failures /admin/recipients /admin/outbox
/admin/outbox/1
""".split()  # noqa: SIM905
_TWINS = {"/": "/api/overview", "/sites/copies": "/api/copies"}
PAGES = [
    *(address for page in _PAGES for address in (page, _TWINS.get(page, f"/api{page}"))),
    *("/changes.atom", "/check", "/admin", "/sites/421/manage", "/laws/cited/L12"),
    *("/login", "/account", "/health", "/metrics", "/api", "/api/openapi.json", "/openapi.json"),
    *("/inspections/1/screenshot.jpg", "/api/sites/421/versions/1/snapshot"),
]
_TWIN_FILES = (
    *("/cases/sweeps/2/letters", "/reports/file?format=docx"),
    *("/reports/evidence?site=https://site421.example", "/reports/exports/file?table=sites"),
)
FILES = [
    *("/?csv=points", "/?svg=score", "/?png=score", "/?png=requirements"),
    *("/trends/analyses/change?svg=change", "/trends/analyses/adoption?svg=adoption"),
    *("/worklist?csv=sites", "/sites?csv=sites", "/changes?csv=changes"),
    *("/inspections?csv=observations", "/cases/sweeps/1?csv=cases", "/cases/1/letter"),
    *("/api/review/training.tsv", "/api/review/edits.tsv", "/reports/audits/1/sheet"),
    *(address for file in _TWIN_FILES for address in (file, f"/api{file}")),
]


def routes_left_out() -> list[str]:
    reached = set(_routes_of([*PAGES, *FILES]))
    return [route.path for route in _routes() if route.path not in reached]


def _routes() -> list:
    return [route for each in SECTIONS for route in each.router.routes if "GET" in route.methods]


def _routes_of(addresses: list[str]) -> Iterator[str]:
    for address in addresses:
        yield next(r.path for r in _routes() if r.path_regex.match(urlsplit(address).path))

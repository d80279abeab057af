"""The main menu: the pages, grouped by the work that people come to do. A page is one line."""

from typing import NamedTuple

from documents.messages import Message
from monitor.web.accounts import Role
from monitor.web.view import View


class Link(NamedTuple):
    path: str
    title: Message
    role: Role = "viewer"
    under: str = ""  # a further path whose pages belong to it


class Group(NamedTuple):
    title: Message
    links: list[Link]


MENU = [
    Group(
        Message("Monitor", context="menu"),
        [
            Link("/", Message("Overview")),
            Link("/sites", Message("Sites")),
            Link("/sectors", Message("Sectors")),
            Link("/changes", Message("Changes")),
            Link("/inspections", Message("Inspections")),
        ],
    ),
    Group(
        Message("Follow up", context="menu"),
        [
            Link("/worklist", Message("Worklist")),
            Link("/review", Message("Review"), "reviewer"),
            Link("/cases", Message("Cases"), "reviewer"),
            Link("/reports", Message("Reports")),
        ],
    ),
    Group(
        Message("Research", context="menu"),
        [
            Link("/trends", Message("Trends")),
            Link("/trends/analyses/change", Message("Analyses"), under="/trends/analyses"),
            Link("/reports/exports", Message("Exports", context="menu")),
            Link("/reports/audits", Message("Audits"), "reviewer"),
            Link("/reports/backfill", Message("Past history"), under="/reports/imports"),
        ],
    ),
    Group(
        Message("Tools", context="menu"),
        [
            Link("/check", Message("Checker")),
            Link("/laws", Message("Laws")),
        ],
    ),
    Group(Message("Admin"), [Link("/admin", Message("Admin"), "admin")]),
]


def menu_for(view: View) -> tuple[list[Group], Link | None]:
    """What this user may open, and the link under which this page lies."""
    own = (Group(title, [link for link in links if view.may(link.role)]) for title, links in MENU)
    groups = [group for group in own if group.links]
    links = (link for group in groups for link in group.links)
    by_path = {path: link for link in links for path in (link.path, link.under) if path}
    above = (path for path in by_path if f"{view.path}/".startswith(f"{path}/"))
    return groups, by_path.get(max(above, key=len, default=""))

import re
from pathlib import Path

import pytest
import typer
from pydantic import BaseModel

from monitor.cli.app import app
from monitor.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands(command, *path):
    if not hasattr(command, "commands"):
        return [" ".join(path)]
    return [c for name, inner in command.commands.items() for c in commands(inner, *path, name)]


def settings(section, *path):
    for name, value in section:
        yield from settings(value, *path, name) if isinstance(value, BaseModel) else [(*path, name)]


def test_every_command_is_listed():
    page = (ROOT / "docs" / "commands.md").read_text()
    assert [c for c in commands(typer.main.get_command(app)) if f"`{c}`" not in page] == []


def test_every_setting_is_described():
    page = (ROOT / "docs" / "settings.md").read_text()
    elsewhere = dict(re.findall(r"^\| `(\w+)` \| \[.*\]\(([^#)]*).*\) \|$", page, re.MULTILINE))

    def described(path):
        text = (ROOT / "docs" / elsewhere.get(path[0], "settings.md")).read_text()
        on_its_page = path[0] in elsewhere and re.search(rf"`{path[-1]}`|\b{path[1]}: ", text)
        return f"`{'.'.join(path)}`" in text or on_its_page

    assert [path for path in settings(Settings()) if not described(path)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []

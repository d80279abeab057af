import os
from datetime import date

import pytest

from documents.errors import InputError
from monitor.rendering.printouts import Printout, pdf
from monitor.rendering.printouts.formats import typeset


def test_printing_obeys_the_sandbox_setting(tmp_path, monkeypatch):
    """The browser here is a real one, on a machine that allows no sandbox."""
    if not (real := pdf.find_browser()):
        pytest.skip("needs Chromium")
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\ncase "$*" in *--no-sandbox*) exec {real} "$@";; esac\n'
        f"echo asked >> {tmp_path}/log; echo 'No usable sandbox!' >&2; exit 1\n"
    )
    browser.chmod(0o755)
    monkeypatch.setattr(pdf, "find_browser", lambda: str(browser))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    printout = Printout("en", "Title", "", "", date(2024, 1, 1), [])
    with pytest.raises(InputError, match="cannot make its sandbox"):
        typeset(printout, "pdf", "always")
    assert typeset(printout, "pdf", "auto").startswith(b"%PDF")
    assert (tmp_path / "log").read_text().split() == ["asked", "asked"]

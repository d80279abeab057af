"""Set-up, with scripts in place of the installers."""

import shutil
import sys

import pytest

import bootstrap


def test_a_browser_comes_without_recommended_packages_or_their_output(tmp_path, monkeypatch, capfd):
    browser, chmod = tmp_path / "browser", shutil.which("chmod")
    scripts = {
        "python": f'[ "$1" = -c ] || exit 1; [ -x {browser} ] && printf {browser}; exit 0',
        "apt-get": f'echo "Unpacking $*"; [ "$1" = update ] || {chmod} +x {browser}',
        "browser": "",
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o600 if name == "browser" else 0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", str(tmp_path / "python"))
    bootstrap.get_browser()
    assert (tmp_path / "browser.log").read_text().splitlines() == [
        "Unpacking update",
        "Unpacking install -y --no-install-recommends chromium-headless-shell",
    ]
    assert [line.split(":")[0] for line in capfd.readouterr().err.splitlines()] == [
        "Getting a browser"
    ] * 3


def test_an_intel_mac_gets_wheels_in_place_of_the_locked_releases(monkeypatch):
    lock = bootstrap.ROOT / "requirements" / "test.txt"
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert str(lock) in bootstrap.libraries("test", lock)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr(sys, "version_info", (3, 13))
    wheels = ["--prefer-binary", "-e", f"{bootstrap.ROOT}[postgres,dev]"]
    assert bootstrap.libraries("test", lock) == wheels
    monkeypatch.setattr(sys, "version_info", (3, 14))
    with pytest.raises(SystemExit, match="Intel Mac"):
        bootstrap.libraries("test", lock)

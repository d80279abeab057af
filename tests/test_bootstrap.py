"""Set-up, with scripts in place of the installers."""

import shutil
import sys

import pytest

import bootstrap


@pytest.fixture
def get_browser(tmp_path, monkeypatch, capfd):
    """Where the download fails. Gives the lines of the log and of the terminal."""
    browser, chmod = tmp_path / "browser", shutil.which("chmod")
    scripts = {
        "python": f'[ "$1" = -c ] || exit 1; [ -x {browser} ] && printf {browser}; exit 0',
        "apt-get": f'echo "Unpacking $*"; [ "$1" = update ] || {chmod} +x {browser}',
        "browser": "",
    }
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", str(tmp_path / "python"))

    def get(user, **more):
        for name, script in (scripts | more).items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o600 if name == "browser" else 0o700)
        monkeypatch.setattr("os.geteuid", lambda: user)
        bootstrap.get_browser()
        log = (tmp_path / "browser.log").read_text()
        return log.splitlines(), capfd.readouterr().err.splitlines()

    return get


@pytest.mark.parametrize("user", [0, 1000])
def test_a_browser_comes_without_recommended_packages_or_their_output(get_browser, user):
    log, told = get_browser(user, sudo='[ "$1" = -n ] || "$@"' if user else "exit 1")
    assert log == [
        "Unpacking update",
        "Unpacking install -y --no-install-recommends chromium-headless-shell",
    ]
    assert [line.split(":")[0] for line in told] == ["Getting a browser"] * 3


@pytest.mark.parametrize("sudo", [{}, {"sudo": "echo not allowed; exit 1"}])
def test_without_sudo_it_is_tried_once_and_the_user_learns_what_to_ask_for(get_browser, sudo):
    log, told = get_browser(1000, **sudo)
    assert len(log) == 1
    assert not any("sudo " in line for line in told)
    assert "run: apt-get install -y --no-install-recommends chromium-headless-shell" in told[-1]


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

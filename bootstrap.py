#!/usr/bin/env python3
"""Set Marsad up in .venv, with nothing but Python, and then use it.

python3 bootstrap.py run            any marsad command: run, demo, check FILE, ...
python3 bootstrap.py test           the tests; further arguments go to pytest
python3 bootstrap.py setup [GROUP]  only set up; the groups are postgres, study and test
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TextIO

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Marsad needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
PACKAGES = ("classifier", "crawler", "db", "documents", "monitor")
EXTRAS = {"core": "", "postgres": "[postgres]", "study": "[study]", "test": "[postgres,dev]"}
SYSTEM_BROWSERS = {
    "apt-get": [
        ["update"],
        ["install", "-y", "--no-install-recommends", "chromium-headless-shell"],
        ["install", "-y", "--no-install-recommends", "chromium"],
    ],
    "dnf": [["install", "-y", "--setopt=install_weak_deps=False", "chromium"]],
    "pacman": [["-S", "--noconfirm", "chromium"]],
    "apk": [["add", "chromium"]],
}


def main(command: str = "help", *arguments: str) -> None:
    if command in ("help", "-h", "--help"):
        print(__doc__)
    elif command == "setup":
        set_up(*arguments, retry_browser=True)
    elif command == "test":
        set_up("test")
        os.chdir(ROOT)
        os.execv(PYTHON, [PYTHON, "-m", "pytest", "-n", "auto", *arguments])
    else:
        set_up()
        os.execv(PYTHON, [PYTHON, "-m", "monitor", command, *arguments])


def set_up(*groups: str, retry_browser: bool = False) -> None:
    if not (VENV / "bin" / "pip").exists():
        require([sys.executable, "-m", "venv", str(VENV)], "create .venv (on Debian: python3-venv)")
    installed = [group for group in ("core", *groups) if install(group)]
    if "core" in installed or retry_browser:
        succeeds([PYTHON, "-m", "compileall", "-q", *(str(ROOT / name) for name in PACKAGES)])
        get_browser()


def install(group: str) -> bool:
    """False if the group's locked versions are there already."""
    lock, stamp = ROOT / "requirements" / f"{group}.txt", VENV / f"marsad-{group}.stamp"
    if not lock.exists():
        sys.exit(f"There is no group named {group}.\n{__doc__}")
    digest = hashlib.sha256(lock.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return False
    print(f"Installing Marsad's {group} libraries in {VENV}", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    require([*pip, *libraries(group, lock)], f"install {lock.name}")
    stamp.write_text(digest)
    return True


def libraries(group: str, lock: Path) -> list[str]:
    """As arguments to pip."""
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        # Several locked releases have no wheel for Intel Macs, so take the newest that have one.
        if sys.version_info >= (3, 14):
            sys.exit("On an Intel Mac, delete .venv and use Python 3.11, 3.12 or 3.13.")
        return ["--prefer-binary", "-e", f"{ROOT}{EXTRAS[group]}"]
    # Compiling PyTorch in advance takes a minute, and most of it is never imported.
    return ["-r", str(lock), *(["-e", str(ROOT)] if group == "core" else ["--no-compile"])]


def get_browser() -> None:
    """One on PATH, else Playwright's download, else the system's package."""
    log = VENV / "browser.log"
    with log.open("w") as output:
        for attempt in browser_installers():
            if has_browser():
                return
            print(f"Getting a browser: {' '.join(attempt)}", file=sys.stderr)
            succeeds(attempt, output)
    if not has_browser():
        print(f"No browser could be had: see {log}.", file=sys.stderr)
        print("Marsad will say which sites need one.", file=sys.stderr)


def browser_installers() -> list[list[str]]:
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    return [[PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"]] + [
        [*sudo, manager, *step]
        for manager, steps in SYSTEM_BROWSERS.items()
        if shutil.which(manager)
        for step in steps
    ]


def has_browser() -> bool:
    """One that starts: a downloaded browser may lack the system's libraries."""
    program = "from crawler.browser import find_browser; print(find_browser() or '', end='')"
    browser = subprocess.check_output([PYTHON, "-c", program], cwd=ROOT, text=True)
    return (
        bool(browser)
        and subprocess.run([browser, "--version"], capture_output=True).returncode == 0
    )


def succeeds(command: list[str], output: TextIO = sys.stderr) -> bool:
    """It gets no input, so it cannot wait on an unseen question. sudo asks at the terminal."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except OSError as error:
        print(error, file=output, flush=True)
        return False
    return done.returncode == 0


def require(command: list[str], purpose: str) -> None:
    if not succeeds(command):
        sys.exit(f"Could not {purpose}. The cause is printed above.")


if __name__ == "__main__":
    main(*sys.argv[1:])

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
from collections.abc import Iterator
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
    tell(f"Installing Marsad's {group} libraries in {VENV}. This can take a few minutes, once.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip.append("--use-pep517")  # or the pip of Debian 12 prints a warning about langdetect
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
        attempts = browser_installers(output)
        while not has_browser():
            if not (attempt := next(attempts, None)):
                return tell(without_a_browser(log))
            tell(f"Getting a browser: {' '.join(attempt)}")
            succeeds(attempt, output)
    return None


def browser_installers(output: TextIO) -> Iterator[list[str]]:
    """The password is asked for only if the download did not do, and only once."""
    yield [PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"]
    if os.geteuid() == 0:
        yield from system_installers()
    elif system_installers() and may_use_sudo(output):
        yield from (["sudo", *command] for command in system_installers())


def system_installers() -> list[list[str]]:
    present = filter(shutil.which, SYSTEM_BROWSERS)
    return [[manager, *step] for manager in present for step in SYSTEM_BROWSERS[manager]]


def may_use_sudo(output: TextIO) -> bool:
    asking = ["-p", "Password to install Chromium with sudo (Ctrl-D goes on without): "]
    return succeeds(["sudo", *(asking if sys.stdin.isatty() else ["-n"]), "true"], output)


def without_a_browser(log: Path) -> str:
    installing = [" ".join(command) for command in system_installers() if "update" not in command]
    remedy = f"run: {' || '.join(installing)}" if installing else "install Chromium or Chrome."
    return (
        f"No browser could be had; {log} says why.\n"
        "Marsad goes on without one. It cannot read text that scripts add, and names those sites.\n"
        f"To mend this, ask an administrator to {remedy}"
    )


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


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def require(command: list[str], purpose: str) -> None:
    if not succeeds(command):
        sys.exit(f"Could not {purpose}. The cause is printed above.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Set-up was stopped. `python3 bootstrap.py setup` finishes it.")

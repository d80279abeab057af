"""When Chromium runs in its sandbox, for crawling and printing alike."""

import os
import re
from typing import Literal

Sandbox = Literal["auto", "always"]
_UNAVAILABLE = re.compile("sandboxing failed|usable sandbox|SUID sandbox|namespace")


def starts_in_sandbox(setting: Sandbox) -> bool:
    """Root cannot have one."""
    return setting == "always" or os.geteuid() != 0


def lacks_a_sandbox(launch_error: str) -> bool:
    return bool(_UNAVAILABLE.search(launch_error))

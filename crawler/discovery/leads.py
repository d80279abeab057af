"""Places where the policy may be, and the order in which to try them."""

from enum import IntEnum
from typing import NamedTuple


class Rank(IntEnum):
    KNOWN = 130
    ARABIC_OF_POLICY = 110  # the Arabic version that a policy in another language offers
    ARABIC_LINK = 100
    DOWNLOAD = 92
    ARABIC_OF_PAGE = 86
    FOREIGN_LINK = 80
    NAMED_ADDRESS = 72
    BUTTON = 62
    LINKED = 60  # from here up, the site itself says that this leads to the policy
    IN_SITEMAP = 57
    TWIN = 54
    HUB = 50
    TERMS = 46
    LIKELY_PATH = 42
    SITEMAP = 38
    MENTION = 34
    USUAL_PATH = 30
    ABOUT = 25
    SCRIPTS = 10


class Target(NamedTuple):
    """An address, and what has to be done to see the policy there."""

    url: str
    render: bool = False
    click: str = ""  # the label of a control to press
    switch: str = ""  # an address to visit first, which makes the site speak Arabic
    switch_click: str = ""  # and a control to press there


class Lead(NamedTuple):
    rank: int
    target: Target
    via: str  # a key of the reasons table
    context: str = ""  # the link's label and the words beside it
    to_policy: bool = True  # or else to a page that may link to it
    found_on: str = ""  # the page that gave this lead

    @property
    def label(self) -> str:
        return self.context.partition("|")[0].strip()

    @property
    def claims_policy(self) -> bool:
        return self.to_policy and self.rank >= Rank.LINKED

"""The sites that a sweep is for, from the address of a filtered list."""

from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import ValidationError

from documents.errors import InputError
from documents.messages import Message
from monitor.history.gaps import ITEMS
from monitor.regulator.cases.sweeps import Aim
from monitor.web.filters import Filters
from monitor.web.listing import chosen_sites
from monitor.web.view import Outlook

_OF_THE_PAGE = {"lang", "calendar"}


def aim_of(outlook: Outlook, address: str) -> Aim:
    """Like "/worklist?missing=storage". A mistyped filter is refused, or it would widen a sweep."""
    url = urlsplit(address)
    implied: dict[str, str]
    match url.path.strip("/").split("/"):
        case ["worklist"]:
            implied, needing_attention = {}, True
        case ["sites"]:
            implied, needing_attention = {}, False
        case ["sectors", sector]:
            implied, needing_attention = {"sector": unquote(sector)}, False
        case _:
            raise InputError(
                Message(
                    '"{text}" is not the address of the worklist, of the sites or of a sector',
                    text=address,
                )
            )
    asked = _filters(dict(parse_qsl(url.query)) | implied)
    sites = chosen_sites(outlook, asked, needing_attention)
    named = asked.model_dump(exclude={"q", "text", "tag", "sector"}).values()
    return Aim([each.site.id for each in sites], (), [key for key in ITEMS if key in named])


def _filters(given: dict[str, str]) -> Filters:
    if unknown := given.keys() - Filters.model_fields.keys() - _OF_THE_PAGE:
        raise InputError(
            Message(
                '"{name}" is not a filter; they are {known}',
                name=min(unknown),
                known=", ".join(Filters.model_fields),
            )
        )
    try:
        return Filters.model_validate(given)
    except ValidationError as error:
        fields = ", ".join(str(fault["loc"][0]) for fault in error.errors())
        raise InputError(
            Message("A missing or invalid value in: {fields}", fields=fields)
        ) from None

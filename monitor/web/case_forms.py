"""What the forms of cases and of sweeps share."""

from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, Form, Query

from documents.errors import InputError
from documents.messages import Message
from monitor.i18n.typed_dates import parse_day
from monitor.regulator.cases.actions import Details

Field = Annotated[str, Form()]
FormatQuery = Annotated[Literal["docx", "pdf"], Query(alias="format")]


class _Opening(NamedTuple):
    details: Details
    gaps: list[str]


def _details(deadline: Field, owner: Field = "", reference: Field = "") -> Details:
    return Details(owner, reference, parse_day(deadline))


DetailsForm = Annotated[Details, Depends(_details)]


def _opening(details: DetailsForm, gap: Annotated[list[str] | None, Form()] = None) -> _Opening:
    if not gap:
        raise InputError(Message("Choose at least one gap."))
    return _Opening(details, gap)


OpeningForm = Annotated[_Opening, Depends(_opening)]

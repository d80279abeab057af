"""Parameters that FastAPI checks, and lists in the API's description."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import Path
from pydantic import Field, GetPydanticSchema

from classifier.catalogue import CONCERNS, FINDINGS, ITEMS, MARKERS, REGRESSIONS
from monitor.i18n.states import STATES
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.web.labels import MEASURES, STANDINGS


def _one_of(keys: Iterable[str]) -> GetPydanticSchema:
    choices: Any = Literal[tuple(keys)]
    return GetPydanticSchema(lambda _, handler: handler(choices))


Id = Annotated[int, Path(ge=1, lt=2**31)]
Number = Annotated[int, Field(ge=1, lt=2**31)]
Day = Annotated[date, Field(ge=date(1990, 1, 1), le=date(2199, 12, 31))]
FindingKey = Annotated[str, _one_of(FINDINGS)]
ItemKey = Annotated[str, _one_of(ITEMS)]
ConcernKey = Annotated[str, _one_of(CONCERNS)]
MarkerKey = Annotated[str, _one_of(MARKERS)]
AnyConcern = Annotated[str, _one_of(["any", "none", *CONCERNS])]
Missing = Annotated[str, _one_of([*FINDINGS, *MARKERS])]
RegressionKey = Annotated[str, _one_of(REGRESSIONS)]
AnyRegression = Annotated[str, _one_of(["any", *REGRESSIONS])]
AnyFinding = Annotated[str, _one_of(["any", *FINDINGS])]
ObservationKey = Annotated[str, _one_of(OBSERVATIONS)]
StateKey = Annotated[str, _one_of([*STATES, "failing"])]
StandingKey = Annotated[str, _one_of(STANDINGS)]
Measure = Annotated[str, _one_of([*MEASURES, *ITEMS])]

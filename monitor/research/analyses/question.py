"""What a researcher asks, and what is answered: the same for the command, a page and the API."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import OriginFilter
from monitor.rendering.charts import Chart
from monitor.research.analyses.inference import Row
from monitor.research.analyses.outcomes import OUTCOMES
from monitor.research.analyses.study import Ties

Day = Annotated[date, Field(ge=date(1990, 1, 1))]


class Question(BaseModel):
    """Each analysis reads the fields that it needs."""

    model_config = ConfigDict(populate_by_name=True)

    key: list[str] = Field([], description="Items, `score`, `article_12` or `any_concern`.")
    sector: str | None = None
    first: Day | None = Field(None, alias="from", description="Default: the first reading.")
    last: Day | None = Field(None, alias="to", description="Default: today.")
    at: Day | None = Field(None, description="The day of the shares, or of the interruption.")
    months: int = Field(12, ge=2, le=120, description="On each side of the interruption.")
    at_least: float = Field(50, gt=0, le=100, description="What a score must reach to be adopted.")
    audit: str | None = Field(None, description="Its name. Default: the latest with labels.")
    ties: Ties = Field("both", description="What makes sites one cluster.")
    origin: OriginFilter = Field("all", description="Which checks to use.")
    reviews: bool = Field(True, description="Follow reviewers' decisions.")

    def outcomes(self) -> list[str]:
        """Those named, or else all."""
        for key in self.key:
            if key not in OUTCOMES:
                raise InputError(
                    Message(
                        '"{key}" cannot be analysed; the keys are {known}',
                        key=key,
                        known=", ".join(OUTCOMES),
                    )
                )
        return list(dict.fromkeys(self.key or OUTCOMES))

    def one_key(self, usual: str) -> str:
        if len(self.key) > 1:
            raise InputError(Message("this analysis takes one key at a time"))
        return self.outcomes()[0] if self.key else usual


@dataclass
class Answer:
    used: Row  # the question's defaults, as they were filled in
    tables: dict[str, list[Row]]  # `rows` is the main one
    chart: Chart
    notes: list[str] = field(default_factory=list)

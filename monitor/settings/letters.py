"""The `letters` section of the settings. What is not set is left out of a letter."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Wording(BaseModel):
    """One text for both languages, or one for each."""

    model_config = ConfigDict(extra="forbid")

    ar: str = ""
    en: str = ""

    @model_validator(mode="before")
    @classmethod
    def _one_for_both(cls, given: Any) -> Any:
        return {"ar": given, "en": given} if isinstance(given, str) else given

    def in_language(self, language: str) -> str:
        return ((self.ar or self.en) if language == "ar" else (self.en or self.ar)).strip()


class LetterOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    authority: Wording = Wording()
    logo: Path | None = None
    addressee: Wording = Wording()  # a position, which stands above the organisation's name
    signatory: Wording = Wording()
    signatory_title: Wording = Wording()
    contact: Wording = Wording()  # where to reply

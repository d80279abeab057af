"""Every setting: its default, then `config.yaml`, then the environment."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from classifier.catalogue import DEFAULT_WEIGHTS
from classifier.llm import LlmOptions
from crawler.options import CrawlOptions
from documents.errors import InputError
from monitor.settings.alerts import AlertOptions
from monitor.settings.backfill import BackfillOptions
from monitor.settings.backup import BackupOptions
from monitor.settings.cadence import Cadence
from monitor.settings.inspections import InspectionOptions
from monitor.settings.letters import LetterOptions
from monitor.settings.sectors import ALL, DEFAULT_SECTORS, Sector, SectorNames
from monitor.settings.web import WebOptions
from monitor.settings.workers import WorkerOptions

DEFAULT_FILE = Path("config.yaml")
_SQLITE = "sqlite:///"


class Schedule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    default: Cadence = "7d"
    sectors: dict[str, Cadence] = {}
    retry: Cadence = "1d"


class HistoryRules(BaseModel):
    model_config = ConfigDict(extra="forbid")

    gone_after_checks: int = Field(default=3, ge=1)
    unread_after_days: int = Field(default=90, ge=1)
    known_between_copies: bool = True
    interval_digits: ClassVar[int] = 6


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MARSAD_", env_nested_delimiter="__")

    database_url: str = f"{_SQLITE}data/marsad.db"
    data_folder: Path = Path("data")
    sectors: dict[str, Sector] = DEFAULT_SECTORS
    shared_hosts: list[str] = [
        "salla.sa",
        "salla.com",
        "zid.store",
        "sites.google.com",
        "*.github.io",
        "*.wixsite.com",
    ]
    weights: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]] = DEFAULT_WEIGHTS
    schedule: Schedule = Schedule()
    history: HistoryRules = HistoryRules()
    crawl: CrawlOptions = CrawlOptions()
    inspections: InspectionOptions = InspectionOptions()
    alerts: AlertOptions = AlertOptions()
    workers: WorkerOptions = WorkerOptions()
    backup: BackupOptions = BackupOptions()
    web: WebOptions = WebOptions()
    letters: LetterOptions = LetterOptions()
    backfill: BackfillOptions = BackfillOptions()
    llm: LlmOptions = LlmOptions()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("database_url")
    @classmethod
    def supported_database(cls, url: str) -> str:
        if not url.startswith((_SQLITE, "postgres")) or url in (_SQLITE, f"{_SQLITE}:memory:"):
            raise ValueError("must be sqlite:///FILE or postgresql://USER@HOST/DATABASE")
        return url

    @field_validator("sectors", mode="before")
    @classmethod
    def _sectors_from_a_list(cls, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return {key: DEFAULT_SECTORS.get(key, {"en": key, "ar": key}) for key in map(str, value)}

    @field_validator("weights")
    @classmethod
    def _complete_weights(cls, given: dict[str, float]) -> dict[str, float]:
        if unknown := given.keys() - DEFAULT_WEIGHTS.keys():
            raise ValueError(f"not a category: {', '.join(sorted(unknown))}")
        if not any((DEFAULT_WEIGHTS | given).values()):
            raise ValueError("at least one weight must be above 0")
        return DEFAULT_WEIGHTS | given

    @model_validator(mode="after")
    def _known_sectors(self) -> Self:
        """A mistyped sector would leave a recipient without alerts, and nobody would know."""
        if ALL in self.sectors:
            raise ValueError(f'"{ALL}" stands for every sector, so no sector can be called that')
        names = self.sector_names()
        for person in self.alerts.recipients + self.alerts.operators:
            person.sectors = [names.key(sector) for sector in person.sectors]
        self.schedule.sectors = {names.key(s): c for s, c in self.schedule.sectors.items()}
        return self

    def sector_names(self) -> SectorNames:
        return SectorNames(self.sectors)

    def sector_title(self, key: str, language: str) -> str:
        return self.sectors[key].title(language) if key in self.sectors else key


def load_settings(file: Path | None = None) -> Settings:
    """Relative paths start at the settings file, so it means the same from any folder."""
    if file is None and "MARSAD_CONFIG" in os.environ:
        file = Path(os.environ["MARSAD_CONFIG"])
    values = _read(file or DEFAULT_FILE) if file or DEFAULT_FILE.exists() else {}
    file = file or DEFAULT_FILE
    try:
        settings = Settings(**values)
    except ValidationError as error:
        raise InputError(f"bad settings in {file} or the environment: {explain(error)}") from None
    except (InputError, SettingsError) as error:
        raise InputError(f"bad settings in {file} or the environment: {error}") from None
    folder = file.resolve().parent
    _anchor_paths(settings, folder)
    if settings.database_url.startswith(_SQLITE):
        settings.database_url = f"{_SQLITE}{folder / settings.database_url.removeprefix(_SQLITE)}"
    return settings


def explain(error: ValidationError) -> str:
    """Each fault's place and cause, without the value, which may be a secret."""
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: "
        + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"])
        for fault in error.errors()
    ).replace("Value error, ", "")


def _anchor_paths(section: BaseModel, folder: Path) -> None:
    for name, value in section:
        if isinstance(value, Path):
            setattr(section, name, folder / value.expanduser())
        elif isinstance(value, BaseModel):
            _anchor_paths(value, folder)


def _read(file: Path) -> dict[str, Any]:
    try:
        values = yaml.load(file.read_bytes(), _Loader) or {}
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML in UTF-8: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"{file} must hold `name: value` lines")
    return values


def _section(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """A section that is written twice is joined, where YAML would lose the first.

    A name with nothing after it, as when its lines are commented out, keeps its default.
    """
    section: dict[str, Any] = {}
    for name, value in pairs:
        if isinstance(earlier := section.get(str(name)), dict) and isinstance(value, dict):
            section[str(name)] = _section([*earlier.items(), *value.items()])
        elif value is not None:
            section[str(name)] = value
    return section


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        self.flatten_mapping(node)
        return _section(self.construct_pairs(node, deep=True))

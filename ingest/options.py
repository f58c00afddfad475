"""How input is read, and where scheduled input comes from."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from cronsim import CronSim, CronSimError
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

COLUMNS = (
    "id", "legislature", "chamber", "date", "debate", "position", "speaker", "speaker_id", "party", "is_chair",
    "text",
)  # fmt: skip

SOURCE_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}"
SourceName = Annotated[str, Field(pattern=f"^{SOURCE_NAME}$")]


class ReadOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    columns: dict[str, str] = Field(
        default={}, description="The file's header for each of our columns; '' leaves one unread."
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = Field(
        default=None, description="Order of dates such as 01/02/2024."
    )
    encoding: str | None = Field(default=None, description="Encoding of text that is not Unicode or Windows-1252.")
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")
    legislature: str | None = Field(default=None, description="The legislature of speeches that name none.")
    chamber: str | None = Field(default=None, description="The chamber of speeches that name none.")
    source: str | None = Field(default=None, description="The collection that a table's ids belong to.")
    in_order: bool = Field(
        default=False, description="Whether the rows of a table without `position` are in speaking order."
    )

    @field_validator("columns")
    @classmethod
    def _only_our_columns(cls, columns: dict[str, str]) -> dict[str, str]:
        for name in columns:
            if name not in COLUMNS:
                raise ValueError(f"there is no column {name!r}; choose from {', '.join(COLUMNS)}")
        return columns


class SourceOptions(BaseModel):
    """One `[sources.NAME]` table of hustings.toml."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Literal["folder", "govinfo", "theyworkforyou", "ourcommons"] = Field(description="What is watched.")
    path: Path | None = Field(default=None, description="The folder to watch.")
    url: str | None = Field(default=None, description="Base address of the service, for a mirror.")
    since: datetime.date | None = Field(default=None, description="The first sitting day wanted.")
    schedule: str = Field(default="0 6 * * *", description="When a feed is fetched, as a cron line in UTC.")
    key_variable: str = Field(
        default="GOVINFO_API_KEY", description="The environment variable that holds govinfo's key."
    )
    section: Literal["debates", "lordspages", "westminhall"] = Field(
        default="debates", description="TheyWorkForYou's folder."
    )
    members_url: str | None = Field(default=None, description="Address of ParlParse's people.json, for a mirror.")
    session: str | None = Field(
        default=None, pattern=r"^\d\d-\d$", description="ourcommons.ca's first session, as 44-1."
    )
    read: ReadOptions = Field(default=ReadOptions(), description="How its files are read.")

    @field_validator("schedule")
    @classmethod
    def _is_cron(cls, schedule: str) -> str:
        with suppress(CronSimError):
            if len(schedule.split()) == 5 and CronSim(schedule, datetime.datetime.now(datetime.UTC)):
                return schedule
        raise ValueError("expected a cron line of five fields, such as 0 6 * * *")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind == "folder" and self.path is None:
            raise ValueError("a folder source needs `path`")
        if self.kind != "folder" and self.path is not None:
            raise ValueError("only a folder source has a `path`")
        if self.kind == "ourcommons" and self.session is None:
            raise ValueError("an ourcommons source needs `session`, such as 44-1")
        return self

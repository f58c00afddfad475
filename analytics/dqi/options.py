"""The `[dqi]` settings."""

from pydantic import BaseModel, ConfigDict


class DqiOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

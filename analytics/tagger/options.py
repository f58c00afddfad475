"""The `[tagger]` settings."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class TaggerOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    weights: Path | None = Field(
        None,
        description="A folder written by `hustings tagger train`. By default, the weights that come with Hustings.",
    )
    workers: int | None = Field(
        None, ge=1, description="Processes that tag. By default one for each usable core, as far as memory allows."
    )
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="`auto` takes a CUDA GPU when there is one.")
    precision: Literal["fast", "full"] = Field(
        "fast", description="`fast` is int8 on a CPU and float16 on a GPU; `full` is float32 on both."
    )
    scheduler: str | None = Field(
        None, description="Address of a dask.distributed scheduler whose workers tag, such as tcp://10.0.0.5:8786."
    )

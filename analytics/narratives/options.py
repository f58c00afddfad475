"""The `[narratives]` settings."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

_PAPER = {
    "embedding": "sif",
    "clustering": "kmeans",
    "named_entities": 1000,
    "clusters": 1000,
    "min_tellings": 50,
    "log_odds": "plain",
}


class NarrativeOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    preset: Literal["default", "paper"] = Field(
        "default", description="`paper` fills in the Relatio paper's choices for whatever is not set here."
    )
    embedding: Literal["minilm", "sif"] = Field(
        "minilm", description="Phrase vectors: all-MiniLM-L6-v2, or a frequency-weighted mean of word vectors."
    )
    clustering: Literal["tight", "kmeans", "hdbscan"] = Field(
        "tight", description="How phrases that are not names are grouped. `tight` joins only close paraphrases."
    )
    clusters: int | None = Field(None, ge=1, description="K for k-means. By default it follows the number of phrases.")
    named_entities: int | None = Field(
        None, ge=0, description="L: how many names are kept out of clusters. Default: all."
    )
    min_tellings: int | None = Field(
        None, ge=1, description="Tellings that a narrative needs. By default it follows the size of the corpus."
    )
    log_odds: Literal["prior", "plain"] = Field(
        "prior", description="Partisanship with an informative Dirichlet prior, or the paper's plain log-odds ratio."
    )

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, given: Any) -> Any:
        return _PAPER | given if isinstance(given, dict) and given.get("preset") == "paper" else given

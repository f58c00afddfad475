"""Settings, from `HUSTINGS_*` variables and the workspace's `hustings.toml`, in that order of precedence."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from analytics.dqi.options import DqiOptions
from analytics.narratives.options import NarrativeOptions
from analytics.tagger.options import TaggerOptions
from ingest.options import SourceName, SourceOptions
from schema.errors import HustingsError

SETTINGS_FILE = "hustings.toml"
_BOLT_SCHEMES = [base + security for base in ("bolt", "neo4j") for security in ("", "+s", "+ssc")]
_ENCODE = "write any of @ / ? # % in the password as %40 %2F %3F %23 %25"


def default_home() -> Path:
    return Path(os.environ.get("HUSTINGS_HOME") or platformdirs.user_data_path("hustings")).expanduser().resolve()


def _default_cache() -> Path:
    """Under root, Postgres runs as another account, which cannot read root's home."""
    return platformdirs.site_cache_path("hustings") if os.geteuid() == 0 else platformdirs.user_cache_path("hustings")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HUSTINGS_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid", frozen=True
    )

    home: Path = Field(default_factory=default_home, description="The workspace's folder.")
    cache: Path = Field(default_factory=_default_cache, description="Programs and models, shared by all workspaces.")
    database_url: SecretStr | None = Field(None, description="An existing PostgreSQL to use instead of a private one.")
    database_schema: str = Field(
        "hustings", pattern=r"^[a-z_][a-z0-9_]{0,62}$", description="The Postgres schema that the workspace owns."
    )
    neo4j_url: SecretStr | None = Field(
        None, description="An existing Neo4j to use instead of a private one: bolt://USER:PASSWORD@HOST:7687/DATABASE."
    )
    neo4j_heap: str | None = Field(
        None,
        pattern=r"^\d+[mg]$",
        description="The most memory that the private Neo4j may take. Default: half of the machine's.",
    )
    workspace_id: str | None = Field(None, description="Takes over the schema and graph of a lost workspace folder.")
    tagger: TaggerOptions = TaggerOptions()
    narratives: NarrativeOptions = NarrativeOptions()
    dqi: DqiOptions = DqiOptions()
    sources: dict[SourceName, SourceOptions] = {}

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @field_validator("database_url")
    @classmethod
    def _without_driver_name(cls, url: SecretStr | None) -> SecretStr | None:
        """People copy URLs such as postgresql+psycopg:// from SQLAlchemy, which libpq does not know."""
        if url is None:
            return None
        scheme, separator, rest = url.get_secret_value().partition("://")
        authority, _, path = rest.partition("/")
        # libpq would take a part of such a password for the host or port, and quote it in its error.
        if authority.count("@") > 1 or "@" in path.partition("?")[0]:
            raise ValueError(f"must look like postgresql://USER:PASSWORD@HOST/NAME; {_ENCODE}")
        return SecretStr(scheme.partition("+")[0] + separator + rest) if separator else url

    @field_validator("neo4j_url")
    @classmethod
    def _is_bolt(cls, url: SecretStr | None) -> SecretStr | None:
        if url is None:
            return None
        with suppress(ValueError):  # its message quotes what it took for a port
            parts = urlsplit(url.get_secret_value())
            after_host = parts.path + parts.query + parts.fragment
            if parts.scheme in _BOLT_SCHEMES and parts.hostname and parts.port != 0 and "@" not in after_host:
                return url
        raise ValueError(f"must look like bolt://USER:PASSWORD@HOST:7687; {_ENCODE}")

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


def load_settings() -> Settings:
    path = default_home() / SETTINGS_FILE
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        # A command and the Dagster daemon have different working directories.
        for table, key in ((written, "cache"), (written.get("tagger"), "weights")):
            if isinstance(table, dict) and isinstance(table.get(key), str):
                table[key] = path.parent / Path(table[key]).expanduser()
        written["home"] = path.parent
        return Settings(**written)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise HustingsError(f"{path} is not valid TOML: {error}") from None
    except SettingsError as error:
        raise HustingsError(
            f"Bad HUSTINGS_ variable: {error}. Name one setting, as in HUSTINGS_TAGGER__WORKERS."
        ) from None
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise HustingsError(f"Bad setting in {path} or a HUSTINGS_ variable. {faults}") from None

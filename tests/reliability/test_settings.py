import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from hustings.settings import Settings, load_settings
from hustings.workspace import open_workspace
from schema.errors import HustingsError

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"


def _names(model, prefix=""):
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        table = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)
        if table:
            yield from _names(table, f"{prefix}{name}.{'' if table is field.annotation else 'NAME.'}")
        else:
            yield prefix + name


def test_the_page_lists_exactly_the_settings():
    reference = PAGE.read_text(encoding="utf-8").partition("## Every setting")[2]
    assert sorted(re.findall(r"(?m)^\| `([\w.]+)` \|", reference)) == sorted(_names(Settings))


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("HUSTINGS_HOME", str(tmp_path))
    return (tmp_path / "hustings.toml").write_text


def test_a_variable_outranks_one_setting_of_the_pages_example(write, monkeypatch):
    write(re.search(r"(?s)```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"))[1])
    monkeypatch.setenv("HUSTINGS_NARRATIVES__MIN_TELLINGS", "7")
    narratives = load_settings().narratives
    assert (narratives.min_tellings, narratives.clustering) == (7, "kmeans")


@pytest.mark.parametrize(
    ("text", "message"), [("[tagger]\nworker = 2", "tagger.worker"), ("cache =", "not valid TOML")]
)
def test_a_bad_setting_is_named(write, text, message):
    write(text)
    with pytest.raises(HustingsError, match=message):
        load_settings()


def test_a_settings_file_with_a_servers_address_is_closed_to_others(write, tmp_path):
    write('neo4j_url = "bolt://neo4j:secret@127.0.0.1:7687"')
    (tmp_path / "hustings.toml").chmod(0o644)
    open_workspace()
    assert not (tmp_path / "hustings.toml").stat().st_mode & 0o077

from pathlib import Path

from schema.catalog import read_catalog


def test_the_dictionary_has_not_drifted(cli, workspace):
    written = (Path(__file__).parents[2] / "docs" / "data-dictionary.md").read_text(encoding="utf-8")
    assert cli("dictionary").out.splitlines() == written.splitlines(), (
        "run: hustings dictionary > docs/data-dictionary.md"
    )


def test_every_table_view_and_column_has_a_comment(db):
    catalog = read_catalog(db)
    assert {"speeches", "wide_speeches", "speech_records"} <= catalog.keys()
    assert [name for name, relation in catalog.items() if not relation.description] == []
    assert [(name, c.name) for name, relation in catalog.items() for c in relation.columns if not c.comment] == []

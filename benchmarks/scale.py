"""Fill a workspace with synthetic speeches, and time all that follows statements.

python -m benchmarks.scale --sentences 17000000 SITTING.csv

The workspace that HUSTINGS_HOME names must hold real speeches, and is of no other use afterwards. They are copied, with
their sentences, statements and DQI scores, to earlier dates. In each copy a third of the rare phrases become new ones,
so that the vocabulary grows. SITTING.csv is then added as real input.
"""

from pathlib import Path

import click

from analytics.dqi.stage import mark_scored, outdated_sittings
from benchmarks.measuring import measure
from benchmarks.whole_job import PROGRAM
from hustings.backup.restoring import without_indexes
from hustings.workspace import open_workspace
from ingest.people.publication import publish_speakers
from schema.catalog import read_catalog
from schema.database import Connection, reserve_ids, scalar, set_state

_IDS = {
    "speech_id": "loaded_speeches",
    "text_id": "speech_texts",
    "sentence_id": "sentence_records",
    "statement_id": "statement_records",
    "phrase_id": "phrase_records",
}
_SPEECH = {
    "source": "source || ' copy {copy}'",
    "sitting": "sitting || ' copy {copy}'",
    "source_id": "source_id || ' copy {copy}'",
    "date": "date - 200 * {copy}",
}
_PHRASE = "{role}_phrase_id + CASE WHEN {role}_phrase_id IN (SELECT * FROM renewed) THEN {{phrase_id}} ELSE 0 END"
# What differs in a copy, beside its ids. To spare the disk, what no later step reads is left empty.
_COPIES = {
    "speech_texts": {"text": "CASE WHEN {copy} = {last} THEN text ELSE '' END"},
    "loaded_speeches": _SPEECH,
    "speech_records": _SPEECH,
    "tagged_texts": {"vector": "NULL"},
    "sentence_records": dict.fromkeys(("lemmas", "tokens", "spans", "signals"), "''"),
    "extracted_texts": {},
    "phrase_records": {
        **{name: f"'x{{copy}} ' || {name}" for name in ("phrase", "form")},
        **dict.fromkeys(("group_label", "group_kind", "entity_id"), "NULL"),
    },
    "statement_records": {
        **{f"{role}_phrase_id": _PHRASE.format(role=role) for role in ("agent", "patient")},
        **{
            f"{role}_form": f"CASE WHEN {role}_phrase_id IN (SELECT * FROM renewed) THEN 'x{{copy}} ' ELSE '' END"
            f" || {role}_form"
            for role in ("agent", "patient")
        },
    },
    "dqi_records": {},
    "search_records": {"stems": "''"},
}
_RENEWED = """CREATE TEMP TABLE renewed AS SELECT phrase_id FROM original_phrase_records
              WHERE mentions <= 2 AND (phrase_id + {copy}) % 3 = 0; ANALYZE renewed"""


def _add_copies(conn: Connection, copies: int) -> None:
    catalog = read_catalog(conn)
    highest = {name: scalar(conn, f"SELECT max({name}) FROM {table}") for name, table in _IDS.items()}
    for table in _COPIES:
        conn.execute(f"CREATE TEMP TABLE original_{table} ON COMMIT DROP AS SELECT * FROM {table}")
    for copy in range(1, copies + 1):
        shifts = {name: reserve_ids(conn, name, count) - 1 for name, count in highest.items()}
        conn.execute(_RENEWED.format(copy=copy))
        for table, changes in _COPIES.items():
            changes = {name: f"{name} + {{{name}}}" for name in _IDS} | changes
            values = ", ".join(changes.get(column.name, column.name) for column in catalog[table].columns)
            which = "WHERE phrase_id IN (SELECT * FROM renewed)" if table == "phrase_records" else ""
            values = values.format(copy=copy, last=copies, **shifts)
            conn.execute(f"INSERT INTO {table} SELECT {values} FROM original_{table} {which}")
        conn.execute("DROP TABLE renewed")
        click.echo(f"Copy {copy} of {copies}", err=True)


def _settle(conn: Connection) -> None:
    """The copies lack what DQI scoring and the check of offsets would read, so these must find nothing to do."""
    publish_speakers(conn, scalar(conn, "SELECT array_agg(DISTINCT legislature) FROM speech_records"))
    mark_scored(conn, outdated_sittings(conn))
    set_state(conn, "offsets_verified_to", scalar(conn, "SELECT max(sentence_id) FROM sentence_records"))


@click.command(help=__doc__)
@click.argument("sitting", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sentences", type=click.IntRange(1), required=True)
@click.confirmation_option(prompt="This fills the workspace with made-up speeches. Go on?")
def main(sitting: Path, sentences: int) -> None:
    with open_workspace().connect_writer() as conn:
        copies = -(-sentences // scalar(conn, "SELECT count(*) FROM sentence_records")) - 1
        if copies:
            with conn.transaction(), without_indexes(conn, list(_COPIES)):
                _add_copies(conn, copies)
            _settle(conn)
            conn.execute(f"VACUUM ANALYZE {', '.join(_COPIES)}")
    steps = {"Fitting entities, to the graph": [], "Nothing new": [], "One more sitting": [sitting]}
    for name, paths in steps.items():
        seconds, peak = measure([PROGRAM, "run", *paths])
        print(f"{name}: {seconds:.1f} s, {peak:.2f} GB without Postgres", flush=True)


if __name__ == "__main__":
    main()

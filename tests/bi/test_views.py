"""The wide views give the figures that the analyses give."""

import psycopg
import pytest

from analytics.dqi.codebook import INDICATORS
from hustings.workspace import open_workspace
from schema.catalog import read_catalog
from schema.database import scalar

WIDE = ["wide_speeches", "wide_sentences", "wide_statements", "wide_tellings", "wide_dqi"]


def pairs(conn, query, *parameters):
    found = dict(conn.execute(query, parameters).fetchall())
    assert found
    return found


@pytest.mark.parametrize("name", ["speeches", "sentences", "statements"])
def test_widening_adds_and_loses_no_row(published, name):
    counts = [scalar(published, f"SELECT count(*) FROM {view}") for view in (name, f"wide_{name}")]
    assert counts[0] == counts[1] > 0


def test_each_has_a_date_and_only_types_that_charts_can_use(db):
    catalog = read_catalog(db)
    for name in WIDE:
        types = {column.name: column.type for column in catalog[name].columns}
        assert types["date"] == "date"
        assert set(types.values()) <= {"date", "text", "boolean", "smallint", "integer", "bigint", "real"}


def test_tellings_and_their_denominator(published):
    expected = pairs(published, "SELECT narrative_id, statements FROM narratives")
    assert pairs(published, "SELECT narrative_id, count(*) FROM wide_tellings GROUP BY 1") == expected
    assert scalar(published, "SELECT sum(tellings) FROM wide_speeches") == sum(expected.values())
    assert pairs(published, "SELECT year, sum(counted_sentences) FROM wide_speeches GROUP BY 1") == pairs(
        published, "SELECT DISTINCT year, sentences FROM narrative_years"
    )


@pytest.mark.parametrize("indicator", [*INDICATORS, "score"])
def test_plain_averages_are_the_published_shares(published, indicator):
    shares = pairs(published, "SELECT legislature, mean FROM dqi_by_legislature WHERE indicator = %s", indicator)
    column = "dqi_expected_score" if indicator == "score" else f"dqi_{indicator}"
    assert pairs(published, f"SELECT legislature, avg({column}) FROM wide_speeches GROUP BY 1") == pytest.approx(shares)
    if indicator != "score":
        query = "SELECT legislature, avg(probability) FROM wide_dqi WHERE indicator = %s GROUP BY 1"
        assert pairs(published, query, indicator) == pytest.approx(shares)


def test_a_dashboard_reads_the_old_state_while_a_publication_is_open(published):
    from dagster_project import publication
    from dagster_project.resources import Run
    from schema.progress import no_progress

    workspace = open_workspace()
    counts = [f"SELECT count(*) FROM {name}" for name in (*WIDE, "speech_search")]
    with psycopg.connect(workspace.database_url, autocommit=True) as dashboard:
        dashboard.execute(f"SET search_path TO {workspace.settings.database_schema}; SET lock_timeout TO '2s'")
        before = [scalar(dashboard, query) for query in counts]
        with published.transaction(force_rollback=True):
            columns = "speech_id, text_id, source, source_key, sitting, legislature, is_chair"
            published.execute(
                f"""INSERT INTO incoming_speeches ({columns}, withdrawn)
                    SELECT {columns}, true FROM speech_records WHERE date < '2002-01-01'"""
            )
            publication.publish(Run(workspace, published, no_progress))
            assert all(scalar(published, query) < count for query, count in zip(counts, before, strict=True))
            assert [scalar(dashboard, query) for query in counts] == before

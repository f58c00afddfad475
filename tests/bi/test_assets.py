"""What the Dagster UI is given to show."""

import dagster
import pytest

from dagster_project.catalog import describe_relations
from dagster_project.definitions import build_definitions
from hustings.servers.dagster import close_abandoned_runs, dagster_home
from hustings.workspace import open_workspace
from schema.database import scalar, set_state


@pytest.fixture
def instance(published):
    with dagster.DagsterInstance.from_config(str(dagster_home(open_workspace().home))) as opened:
        yield opened


def test_every_asset_has_a_group_description_columns_count_and_preview(published, instance):
    specs = build_definitions(open_workspace).resolve_all_asset_specs()
    assert len(specs) > 10
    for spec in specs:
        name = spec.key.to_user_string()
        assert spec.description and spec.group_name != "default", name
        assert spec.deps or name == "incoming_speeches"
        shown = instance.get_latest_materialization_event(spec.key).asset_materialization.metadata
        view = {"narrative_graph": "narratives", "incoming_speeches": "speeches"}.get(name, name)
        assert shown["dagster/row_count"].value == scalar(published, f"SELECT count(*) FROM {view}"), name
        assert all(column.description for column in shown["dagster/column_schema"].schema.columns), name
        assert len(shown["preview"].records) == 5, name


def test_a_count_is_reused_only_within_a_publication(published, instance):
    def roles():
        return describe_relations(published, instance, ["roles"])["roles"]["dagster/row_count"]

    with published.transaction(force_rollback=True):
        counted = scalar(published, "SELECT count(*) FROM roles")
        published.execute("DELETE FROM frame_records")
        assert roles() == counted
        set_state(published, "publication", 99)
        assert roles() == 0


def test_a_run_from_the_command_line_is_listed(instance):
    [run] = instance.get_runs()
    assert (run.job_name, run.is_success, run.tags["hustings/from"]) == ("refresh", True, "command")


def test_runs_that_ended_with_the_daemon_are_closed_and_commands_are_left(tmp_path):
    started = dagster.DagsterRunStatus.STARTED
    with dagster.DagsterInstance.from_config(str(dagster_home(tmp_path))) as instance:
        runs = [
            instance.add_run(dagster.DagsterRun("refresh", status=started, tags=tags))
            for tags in ({}, {"hustings/from": "command"})
        ]
        close_abandoned_runs(tmp_path)
        assert [instance.get_run_by_id(run.run_id).status.value for run in runs] == ["FAILURE", "STARTED"]

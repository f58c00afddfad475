import pytest

from hustings.pipeline import refresh
from hustings.workspace import open_workspace
from ingest.options import ReadOptions
from ingest.rosters import load_roster
from tests.bi.corpus import write_roster, write_speeches


@pytest.fixture(scope="session")
def _published_environment(new_workspace, wipe_graph, tmp_path_factory):
    environment, folder = new_workspace(), tmp_path_factory.mktemp("corpus")
    wipe_graph()
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        workspace = open_workspace()
        with workspace.connect() as conn:
            load_roster(conn, write_roster(folder / "members.csv"), ReadOptions())
        refresh(workspace, {"paths": [str(write_speeches(folder / "speeches.csv"))]}, quiet=True)
    return environment


@pytest.fixture
def published(_published_environment, monkeypatch):
    """A connection to the corpus after the whole pipeline. Tests share it, so they leave it as they found it."""
    for name, value in _published_environment.items():
        monkeypatch.setenv(name, value)
    with open_workspace().connect() as conn:
        yield conn


@pytest.fixture
def published_graph(published, wipe_graph):
    from analytics.graph.projection import project

    wipe_graph()
    with open_workspace().graph() as store:
        project(published, store)
        yield store

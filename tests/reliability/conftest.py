import os
import shutil

import pytest

from hustings.settings import Settings
from hustings.workspace import Workspace
from schema import install
from tests.reliability.trial import Trial


@pytest.fixture(scope="session")
def open_private():
    """Open a workspace on servers of its own, whatever the variables of the test's other workspaces say."""

    def open_at(home, **settings):
        with pytest.MonkeyPatch.context() as patch:
            for name in [name for name in os.environ if name.startswith("HUSTINGS_") and name != "HUSTINGS_CACHE"]:
                patch.delenv(name)
            return Workspace(Settings(home=home, **settings))

    return open_at


@pytest.fixture
def private(open_private, tmp_path):
    workspace = open_private(tmp_path / "a home's name")
    yield workspace
    workspace.stop()


@pytest.fixture(scope="module")
def trial(open_private, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    workspace = open_private(folder / "my speeches")
    try:
        yield Trial(workspace, folder)
    finally:
        workspace.stop()


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    """Make this program a later one, whose new revision runs the given statements."""
    folder = tmp_path / "migrations"
    shutil.copytree(install.MIGRATIONS, folder, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(install, "MIGRATIONS", folder)

    def add(*statements):
        last = max(path.name for path in folder.glob("versions/*.py"))[:4]
        path = folder / "versions" / f"{int(last) + 1:04}_later.py"
        path.write_text(
            f"from alembic import op\nrevision, down_revision = {path.name[:4]!r}, {last!r}\n"
            f"def upgrade():\n    for statement in {statements!r}:\n        op.execute(statement)\n"
        )
        return path

    return add

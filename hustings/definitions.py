"""The code location that Dagster's web server and daemon load, for the workspace that HUSTINGS_HOME names."""

from dagster_project.definitions import build_definitions
from hustings.workspace import open_workspace

defs = build_definitions(open_workspace)

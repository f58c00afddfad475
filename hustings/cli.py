"""The `hustings` command. A subcommand's module is imported only when it is needed."""

import errno
import gc
import logging
import os
import sys
from importlib import import_module

import click

from hustings.terminal import printable
from schema.errors import HustingsError

_COMMANDS = {
    "demo": "demo",
    "run": "run",
    "sources": "sources",
    "roster": "roster",
    "withdraw": "withdraw",
    "up": "servers",
    "down": "servers",
    "migrate": "servers",
    "status": "status",
    "backup": "backup",
    "restore": "backup",
    "sql": "query",
    "cypher": "query",
    "search": "search",
    "export": "export",
    "dictionary": "export",
    "entities": "entities",
    "narratives": "narratives",
    "graph": "graph",
    "report": "report",
    "freeze": "freeze",
    "dqi": "dqi",
    "tagger": "tagger",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"hustings.commands.{_COMMANDS[name]}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="hustings")
def hustings() -> None:
    """Who does what to whom in parliamentary speeches, and how well each speech deliberates.

    Start with `hustings demo`, or `hustings run speeches.csv`. HUSTINGS_HOME names the workspace's folder.
    """


def _explain(error: Exception) -> str | None:
    """One message for a failure that the user can act on; None for a fault in Hustings itself."""
    if isinstance(error, HustingsError):
        return str(error)
    if isinstance(error, OSError):
        advice = " Free some space and run this again; it resumes." if error.errno == errno.ENOSPC else ""
        return f"{error}.{advice}"
    server = {"psycopg": "Postgres", "neo4j": "Neo4j"}.get(type(error).__module__.partition(".")[0])
    return f"{server} failed: {error}\nNothing is lost. Run this again, and it resumes." if server else None


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, since the progress bar swaps standard error to keep its lines apart.
        print(printable(record.getMessage()), file=sys.stderr)


def main() -> None:
    gc.set_threshold(50_000)  # frequent collection slows imports and the statement rules
    for package in ("hustings", "dagster_project", "analytics", "ingest", "schema"):
        logging.getLogger(package).setLevel(logging.INFO)
        logging.getLogger(package).handlers = [_Notices()]
        logging.getLogger(package).propagate = False
    try:
        hustings()
    except Exception as error:
        message = _explain(error)
        if message is None or os.environ.get("HUSTINGS_DEBUG"):
            raise
        click.echo(f"Error: {printable(message)}", err=True)
        sys.exit(1)

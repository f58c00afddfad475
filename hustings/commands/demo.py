"""`hustings demo`."""

import shlex
from typing import TYPE_CHECKING

import click

from hustings.output import print_cursor, print_rows
from schema.errors import HustingsError

if TYPE_CHECKING:
    from hustings.workspace import Workspace

_QUALITY = """
    SELECT s.speaker AS president, s.party, count(*) AS passages, avg(d.score) AS mean_score
    FROM dqi_scores d JOIN speeches s USING (speech_id) GROUP BY 1, 2 ORDER BY min(s.date)"""
_NEXT = """\
  hustings narratives --party Democrat --examples 1
  hustings graph centrality
  hustings graph path {path}
  hustings sql "SELECT indicator, avg(probability) FROM dqi_predictions GROUP BY 1 ORDER BY 2"
  hustings cypher "MATCH (a)-[n:NARRATIVE]->(b) RETURN a.label, n.verb, b.label LIMIT 5"
  hustings up                  # the Dagster UI, and connection details for psql and BI tools
  hustings run speeches.csv    # your own speeches, which replace the demo's
  hustings down                # stop the servers"""


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def _show_findings(workspace: Workspace) -> None:
    from analytics.analyses.counts import top_narratives
    from analytics.analyses.partisanship import partisan_narratives
    from analytics.graph.questions import chains, paths
    from hustings.commands.asking import show, show_leans

    with workspace.connect() as conn, workspace.graph() as store:
        _heading("The most told narratives")
        print_rows(*top_narratives(conn, limit=15).select("narrative", "statements", "speakers", "sentiment"))
        _heading("Where the parties differ most")
        show_leans(partisan_narratives(conn, limit=4), "table")
        linked = set(conn.execute("SELECT agent, patient FROM narratives"))
        ends = min(chains(conn, store, limit=100).select("first", "last").rows, key=linked.__contains__)
        click.secho(f"A path through the graph, from {ends[0]} to {ends[1]}", bold=True)
        show(paths(conn, store, ends[0], ends[1], limit=3), "table", hidden=("narrative_ids",))
        _heading("Discourse quality (DQI, 0 to 12)")
        print_cursor(conn.execute(_QUALITY))
    _heading("What to type next")
    click.echo(_NEXT.format(path=shlex.join(ends)))


def _show_explorer(workspace: Workspace) -> None:
    from analytics.filters import Filters
    from hustings.commands.report import write_report

    out = workspace.home / "demo.html"
    with workspace.connect() as conn:
        write_report(conn, Filters(), out)
    _heading("See it all, with the sentences behind it")
    click.echo(
        f"  Open {out.resolve().as_uri()}\n  hustings report --out explorer.html    # writes one wherever you like"
    )


@click.command()
def demo() -> None:
    """Run everything on the State of the Union addresses since 1945, and show what it finds.

    The texts are from the American Presidency Project. They leave the workspace when you load your own speeches.
    """
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace
    from ingest.demo import has_own_speeches, write_demo_speeches

    workspace = open_workspace()
    with workspace.connect() as conn:
        if has_own_speeches(conn):
            raise HustingsError(
                f"The workspace {workspace.home} holds your own speeches, which the demo's must not mix with. "
                "Give the demo a folder of its own: HUSTINGS_HOME=hustings-demo hustings demo"
            )
    refresh(workspace, {"paths": [str(write_demo_speeches(workspace.home))]})
    _show_findings(workspace)
    _show_explorer(workspace)

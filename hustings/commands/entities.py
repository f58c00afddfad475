"""`hustings entities`: inspect the vocabulary and correct it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hustings.output import format_option, print_cursor, print_rows


@click.group(invoke_without_command=True)
@click.pass_context
def entities(context: click.Context) -> None:
    """Inspect and correct entities. Alone, lists the most mentioned.

    Corrections take effect at once, without tagging again, and outlive refreshes and refits.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_entities)


@entities.command("list")
@click.argument("search", required=False)
@click.option("--kind", type=click.Choice(["named", "clustered", "pronoun"]), help="By default, all but pronouns.")
@click.option("--limit", type=click.IntRange(1), default=30, show_default=True)
@format_option
def list_entities(search: str | None, kind: str | None, limit: int, output_format: str) -> None:
    """List the most mentioned entities, or those with SEARCH in their label or a phrase."""
    from hustings.workspace import open_workspace

    query = """
        SELECT entity_id, label, kind, mentions,
               (SELECT count(*) FROM phrase_records p WHERE p.entity_id = e.entity_id) AS phrases, hidden
        FROM entities e
        WHERE coalesce(kind = %(kind)s, kind <> 'pronoun')
          AND (%(search)s = '' OR strpos(lower(label), %(search)s) > 0
               OR entity_id IN (SELECT entity_id FROM phrase_records WHERE strpos(phrase, %(search)s) > 0))
        ORDER BY mentions DESC, label LIMIT %(limit)s"""
    with open_workspace().connect() as conn:
        print_cursor(
            conn.execute(query, {"kind": kind, "search": (search or "").lower(), "limit": limit}), output_format
        )


@entities.command()
@click.argument("entity")
@format_option
def show(entity: str, output_format: str) -> None:
    """Show the phrases that ENTITY stands for."""
    from analytics.analyses.topic import find_entity
    from hustings.workspace import open_workspace

    query = """SELECT entity_id, label, phrase, spelling, mentions FROM entity_phrases
               WHERE entity_id = %s ORDER BY mentions DESC, phrase"""
    with open_workspace().connect() as conn:
        print_cursor(conn.execute(query, (find_entity(conn, entity),)), output_format)


def _change(edit: Callable[[Any], None]) -> None:
    """Make a change between runs, never during one, and publish it."""
    from analytics.freezing import refuse_if_frozen
    from hustings.pipeline import refresh
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    with workspace.connect_writer() as conn, conn.transaction():
        refuse_if_frozen(conn)
        edit(conn)
    refresh(workspace)


def _correct(build: Callable[[Any, Any], Any]) -> None:
    from analytics.entities import editing
    from analytics.entities.corrections import add_corrections

    _change(lambda conn: add_corrections(conn, build(editing, conn)))


@entities.command()
@click.argument("entity")
@click.argument("label")
def rename(entity: str, label: str) -> None:
    """Give ENTITY a new LABEL. It keeps its id."""
    _correct(lambda editing, conn: editing.rename(conn, entity, label))


@entities.command()
@click.argument("names", metavar="ENTITY...", nargs=-1, required=True)
@click.option("--into", help="The entity that stays. By default, the last one named.")
def merge(names: tuple[str, ...], into: str | None) -> None:
    """Join entities, named or clustered.

    \b
    hustings entities merge "Iraqi regime" "Saddam's regime" --into Iraq
    """
    _correct(lambda editing, conn: editing.merge(conn, list(names), into or names[-1]))


@entities.command()
@click.argument("phrases", metavar="PHRASE...", nargs=-1, required=True)
@click.option("--label", help="Make the phrases one new entity with this label, instead of one each.")
def split(phrases: tuple[str, ...], label: str | None) -> None:
    """Take phrases out of their entity."""
    _correct(lambda editing, conn: editing.split(conn, list(phrases), label))


@entities.command()
@click.argument("names", metavar="ENTITY...", nargs=-1, required=True)
def hide(names: tuple[str, ...]) -> None:
    """Keep entities out of narratives. Their statements stay, flagged."""
    _correct(lambda editing, conn: editing.set_hidden(conn, list(names), True))


@entities.command()
@click.argument("names", metavar="ENTITY...", nargs=-1, required=True)
def unhide(names: tuple[str, ...]) -> None:
    """Let hidden entities back into narratives."""
    _correct(lambda editing, conn: editing.set_hidden(conn, list(names), False))


@entities.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
def export_corrections(file: str) -> None:
    """Write the corrections, in order, as CSV."""
    from analytics.entities.corrections import Correction, read_corrections
    from hustings.workspace import open_workspace
    from schema.spreadsheets import write_csv

    with open_workspace().connect() as conn:
        corrections = read_corrections(conn)
    if file == "-":
        print_rows(Correction._fields, corrections, "csv")
        return
    with Path(file).open("w", encoding="utf-8-sig", newline="") as output:
        write_csv(output, Correction._fields, corrections)


@entities.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Drop the present corrections first: the way to undo one.")
def import_corrections(file: Path, replace: bool) -> None:
    """Add corrections from a CSV with the columns action, phrase and target."""
    from analytics.entities.corrections import import_corrections as store
    from analytics.entities.editing import read_correction_file
    from hustings.terminal import printable

    corrections = read_correction_file(file)

    def edit(conn: Any) -> None:
        for waiting in store(conn, corrections, replace=replace):
            described = " ".join(repr(part) for part in waiting[1:] if part)
            click.echo(printable(f"Kept, but no phrase here matches yet: {waiting.action} {described}"), err=True)

    _change(edit)


@entities.command()
def refit() -> None:
    """Group all phrases afresh, as if the whole corpus had been loaded at once."""
    from analytics.entities.stage import request_refit

    _change(request_refit)


@entities.command()
@click.option("-k", "--clusters", "counts", type=click.IntRange(2), multiple=True, help="A K to try; repeat it.")
@format_option
def clusters(counts: tuple[int, ...], output_format: str) -> None:
    """Show the silhouette and sample clusters of k-means for several K. Changes no entity."""
    from analytics.entities.clustering import try_cluster_counts
    from analytics.entities.embedding import Embedder
    from analytics.entities.usage import read_usage
    from analytics.entities.vocabulary import clusterable
    from hustings.progress import show_progress
    from hustings.workspace import open_workspace

    workspace = open_workspace()
    options = workspace.settings.narratives
    with workspace.connect_writer() as conn, show_progress() as progress:
        usages = clusterable(read_usage(conn), options)
        trials = list(try_cluster_counts(usages, counts, options, Embedder(conn, workspace.cache, progress)))
    rows = [(trial.clusters, trial.silhouette, ", ".join(sample)) for trial in trials for sample in trial.samples]
    print_rows(("clusters", "silhouette", "sample_cluster"), rows, output_format)

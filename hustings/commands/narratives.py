"""`hustings narratives` and its analyses."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from analytics.analyses.topic import Topic
from analytics.filters import Filters
from hustings.commands.asking import (
    connect,
    limit_option,
    note,
    show,
    show_leans,
    significant_option,
    topic_options,
    versus_option,
)
from hustings.commands.filters import Command, filter_options
from hustings.output import format_option

_PARTS = ("agent", "verb", "patient")
_per_option = click.option(
    "--per", type=click.Choice(["year", "quarter", "month", "week", "day"]), default="year", help="Default: year."
)


def _contrast_options(command: Command) -> Command:
    by = click.option("--by", default="party", metavar="ATTRIBUTE", help="party, chamber, or a column of the roster.")
    side = click.option("--side", metavar="NAME", help="The value of --by that counts as positive. Default: largest.")
    return by(side(versus_option(command)))


@click.group(invoke_without_command=True)
@click.option("--sort", "order", type=click.Choice(["statements", "speakers"]), default="statements")
@click.option("--examples", type=click.IntRange(0, 20), default=0, help="Add this many example sentences.")
@limit_option(20, "narratives")
@topic_options
@filter_options
@format_option
def narratives(filters: Filters, topic: Topic, output_format: str, **options: Any) -> None:
    """List the most told narratives, or analyse them.

    \b
    hustings narratives --party Democrat --period 2002 --examples 2
    hustings narratives timeline --agent God --verb bless --per month
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        if any(context.get_parameter_source(name) == ParameterSource.COMMANDLINE for name in context.params):
            raise click.UsageError(f"Put the options after `{context.invoked_subcommand}`.")
        return
    from analytics.analyses.counts import top_narratives

    with connect() as conn:
        show(top_narratives(conn, filters, topic, **options), output_format, hidden=_PARTS)


@narratives.command()
@click.option("--examples", type=click.IntRange(min=1), default=2, help="Sentences for each narrative. Default: 2.")
@limit_option(10, "narratives")
@topic_options
@filter_options
@format_option
def examples(filters: Filters, topic: Topic, output_format: str, **options: Any) -> None:
    """Sentences that tell a narrative, with who said them and when."""
    from analytics.analyses.counts import example_sentences

    with connect() as conn:
        found = example_sentences(conn, filters, topic, **options)
    show(found, output_format, hidden=("narrative_id", "stance", "speech_id"))


@narratives.command()
@limit_option(20, "rows")
@topic_options
@filter_options
@format_option
def speakers(filters: Filters, topic: Topic, output_format: str, limit: int | None) -> None:
    """Who tells which narrative most often."""
    from analytics.analyses.counts import narrative_speakers

    with connect() as conn:
        found = narrative_speakers(conn, filters, topic, limit=limit)
    show(found, output_format, hidden=("narrative_id", "speaker_id"))


@narratives.command()
@_per_option
@click.option("--by-party", is_flag=True, help="A series for each party, with its own denominators.")
@click.option("--together", is_flag=True, help="One series for all the narratives that the options pick.")
@limit_option(5, "narratives")
@topic_options
@filter_options
@format_option
def timeline(filters: Filters, topic: Topic, output_format: str, **options: Any) -> None:
    """Tellings in each period, and per 10,000 sentences."""
    from analytics.analyses import counts

    with connect() as conn:
        show(counts.timeline(conn, filters, topic, **options), output_format, hidden=("narrative_id",))


@narratives.command()
@click.option("--positive", is_flag=True, help="The most positive first, not the most negative.")
@click.option("--min-statements", type=click.IntRange(min=1), default=1, help="Only narratives told this often.")
@limit_option(20, "narratives")
@topic_options
@filter_options
@format_option
def sentiment(filters: Filters, topic: Topic, output_format: str, positive: bool, **options: Any) -> None:
    """Narratives by the mean VADER score of their sentences."""
    from analytics.analyses.counts import top_narratives

    with connect() as conn:
        found = top_narratives(conn, filters, topic, order="positive" if positive else "negative", **options)
    show(found, output_format, hidden=_PARTS)


@narratives.command()
@_contrast_options
@significant_option
@limit_option(10, "narratives for each side")
@topic_options
@filter_options
@format_option
def partisan(
    filters: Filters, topic: Topic, output_format: str, significant: bool, limit: int | None, **sides: Any
) -> None:
    """The narratives that lean most to each of two parties or other groups.

    \b
    hustings narratives partisan --party Democrat --versus Republican --period 2002
    hustings narratives partisan --by role --side government --versus opposition
    """
    from analytics.analyses.partisanship import Contrast, partisan_narratives

    with connect() as conn:
        leans = partisan_narratives(conn, filters, topic, Contrast(**sides), limit=limit, significant_only=significant)
    show_leans(leans, output_format)


@narratives.command()
@_contrast_options
@click.option("--entity", metavar="LABEL", help="Only this entity.")
@click.option("--min-narratives", type=click.IntRange(min=1), default=5, help="That an entity needs. Default: 5.")
@click.option("--min-speakers", type=click.IntRange(min=1), default=5, help="That a narrative needs. Default: 5.")
@limit_option(20, "entities in each legislature")
@filter_options
@format_option
def divisive(filters: Filters, output_format: str, by: str, side: str, versus: str, **options: Any) -> None:
    """The entities of which both sides speak, but say different things."""
    from analytics.analyses.partisanship import Contrast, divisive_entities

    with connect() as conn:
        found = divisive_entities(conn, filters, Contrast(side, versus, by), **options)
    show(found, output_format, hidden=("entity_id", "mean_abs_log_odds", "entity_log_odds"))


@narratives.command()
@_contrast_options
@click.option("--min-statements", type=click.IntRange(min=1), default=5, help="That a speaker needs. Default: 5.")
@filter_options
@format_option
def predict(filters: Filters, output_format: str, min_statements: int, **sides: Any) -> None:
    """Predict held-out speakers' party from narratives, and from entities."""
    from analytics.analyses.partisanship import Contrast
    from analytics.analyses.prediction import predict_party

    with connect() as conn:
        show(predict_party(conn, filters, Contrast(**sides), min_statements=min_statements), output_format)


@narratives.command()
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write.")
@limit_option(0, "narratives")
@topic_options
@filter_options
def matrix(filters: Filters, topic: Topic, out: Path, limit: int | None) -> None:
    """Write the speech-by-narrative matrix, with its rows and columns."""
    from analytics.analyses.features import speech_matrix

    with connect() as conn:
        found = speech_matrix(conn, filters, topic, limit=limit)
    found.write(out)
    rows, columns = found.counts.shape
    note(f"Wrote {rows:,} speeches by {columns:,} narratives to {out}: matrix.mtx, speeches.csv and narratives.csv.")


@narratives.command()
@_per_option
@limit_option(20, "narratives")
@topic_options
@filter_options
@format_option
def panel(filters: Filters, topic: Topic, output_format: str, **options: Any) -> None:
    """Speaker by period by narrative, with zeros and denominators."""
    from analytics.analyses.counts import speaker_panel
    from analytics.freezing import citation

    with connect() as conn:
        found = speaker_panel(conn, filters, topic, **options)
        note(f"From {citation(conn)}.")
    show(found, output_format, hidden=("speaker_id", "narrative_id"))


@narratives.command("yield")
@filter_options
@format_option
def yield_(filters: Filters, output_format: str) -> None:
    """Statements per sentence by party and sentence length, as a check on bias."""
    from analytics.analyses.counts import statement_yield

    with connect() as conn:
        show(statement_yield(conn, filters), output_format, empty="These speeches have no English sentence.")

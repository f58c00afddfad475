"""Put a sample's speeches to a coder in the terminal."""

from collections.abc import Sequence

import click

from analytics.dqi.codebook import RULES
from analytics.dqi.labels import Label, store_labels
from analytics.dqi.samples import Item, sample_items
from analytics.dqi.sheets import ANSWERS
from hustings.terminal import printable
from schema.database import Connection

_KEYS = "y or 1, n or 0, Enter to leave it blank, b to go back, q to stop"


def _show(item: Item, number: int, count: int) -> None:
    heading = ", ".join(str(part) for part in (f"Speech {number} of {count}", item.date, item.debate) if part)
    click.secho(f"\n{printable(heading)}\n", bold=True)
    click.secho(printable(item.context or "(The turn before is unknown.)"), dim=True)
    click.secho(f"\n{printable(item.speaker_label or 'Unnamed')}:", bold=True)
    click.echo(f"{printable(item.text)}\n")


def _ask(indicators: Sequence[str], answers: dict[str, int]) -> None:
    """Fills `answers` as it goes, so that they outlast an interruption."""
    position = 0
    while position < len(indicators):
        name = indicators[position]
        click.secho(RULES[name], dim=True)
        reply = click.prompt(name, default="", show_default=False).strip().lower()
        if reply == "q":
            raise click.Abort
        if reply == "b":
            position = max(position - 1, 0)
            answers.pop(indicators[position], None)
        elif reply in ANSWERS or not reply:
            answers |= {name: ANSWERS[reply]} if reply else {}
            position += 1
        else:
            click.echo(f"Type {_KEYS}.")


def code_sample(conn: Connection, sample_id: int, coder: str, indicators: Sequence[str]) -> None:
    items = sample_items(conn, sample_id)
    query = "SELECT item_id, indicator FROM dqi_labels WHERE sample_id = %s AND coder = %s"
    done = set(conn.execute(query, (sample_id, coder)))
    click.echo(f"Sample {sample_id}. Judge the last speaker's turn. Type {_KEYS}.")
    stored = 0
    try:
        for number, item in enumerate(items, 1):
            if open_questions := [name for name in indicators if (item.item_id, name) not in done]:
                _show(item, number, len(items))
                answers: dict[str, int] = {}
                try:
                    _ask(open_questions, answers)
                finally:
                    labels = [Label(item.item_id, coder, *answer, f"Speech {number}") for answer in answers.items()]
                    stored += store_labels(conn, labels, "terminal")["new"]
    except click.Abort:
        click.echo(f"\nStored {stored:,} labels. Go on with: hustings dqi code --sample {sample_id}", err=True)
    else:
        click.echo(f"\nStored {stored:,} labels. That is the end of sample {sample_id}.", err=True)

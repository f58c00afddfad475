"""Options that several DQI commands take."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from analytics.dqi.codebook import INDICATORS

with_chair_option = click.option("--with-chair", is_flag=True, help="Include the turns of the chair.")
legislature_option = click.option("--legislature", metavar="NAME", help="Only this one. By default, each with labels.")
method_option = click.option(
    "--method",
    type=click.Choice(["adapted", "paper"]),
    default="adapted",
    show_default=True,
    help="Adapt the default model, or grow the forests of Fournier-Tombs and MacKenzie.",
)


def indicator_option(choices: Sequence[str] = INDICATORS) -> Callable[[Any], Any]:
    return click.option(
        "--indicator",
        "indicators",
        multiple=True,
        type=click.Choice(choices, case_sensitive=False),
        callback=lambda _context, _option, given: list(dict.fromkeys(given or choices)),
        metavar="NAME",
        help=f"Only this one; repeat for several: {', '.join(choices)}.",
    )

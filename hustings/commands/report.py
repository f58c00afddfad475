"""`hustings report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analytics.filters import Filters
from hustings.commands.asking import connect, note
from hustings.commands.filters import filter_options

if TYPE_CHECKING:
    from schema.database import Connection


def write_report(conn: Connection, filters: Filters, out: Path) -> None:
    from analytics.report.contents import gather
    from analytics.report.document import render

    out.write_bytes(render(gather(conn, filters)).encode())


@click.command()
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .html file to write.")
@filter_options
def report(out: Path, filters: Filters) -> None:
    """Write the explorer: one file for a browser, which works offline and can be mailed.

    It quotes the speeches, so share it only where you could share them.

    \b
    hustings report --out explorer.html
    hustings report --out house-2002.html --legislature "United States" --period 2002
    """
    if out.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("its name must end in .html.", param_hint="--out")
    if not out.parent.is_dir():
        raise click.BadParameter(f"there is no folder {out.parent}.", param_hint="--out")
    with connect() as conn:
        write_report(conn, filters, out)
    note(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB). Open it in a browser: {out.resolve().as_uri()}")

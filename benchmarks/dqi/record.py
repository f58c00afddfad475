"""Record the default model's accuracy, which reports show: python -m benchmarks.dqi.record DATA [--split dev]"""

import json
from pathlib import Path

import click

from analytics.dqi.evaluation import evaluate
from analytics.dqi.model import DEFAULT_FILE, default_model
from analytics.hub import file_sha256
from analytics.report.quality import DEFAULT_ACCURACY
from benchmarks.dqi.data import data_argument, load_split
from hustings.workspace import open_workspace

_KEPT = ("positives", "precision", "recall", "f1", "f1_low", "f1_high")


@click.command(help=__doc__)
@data_argument
@click.option("--split", type=click.Choice(["dev", "test"]), default="test")
def main(data: Path, split: str) -> None:
    with open_workspace().connect() as conn:
        held_out = load_split(conn, data, split)
    record = {
        "weights": file_sha256(DEFAULT_FILE),
        "split": split,
        "turns": len(held_out.readings),
        "indicators": {
            row.indicator: {name: round(getattr(row, name), 4) for name in _KEPT}
            for row in evaluate(default_model(), held_out)
        },
    }
    DEFAULT_ACCURACY.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

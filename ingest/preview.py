"""What `--dry-run` says of a document."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ingest.cleaning import clean_turns
from ingest.files import refusing
from ingest.options import ReadOptions
from ingest.people.labels import is_chair
from ingest.turn import Document

COLUMNS = ("id", "legislature", "chamber", "date", "debate", "position", "speaker", "party", "is_chair", "text")


def preview_rows(document: Document, options: ReadOptions) -> Iterator[tuple[Any, ...]]:
    for turn in clean_turns(document, options):
        turn.is_chair = is_chair(turn.speaker) if turn.is_chair is None else turn.is_chair
        yield tuple(getattr(turn, name) for name in COLUMNS)


def describe(document: Document, options: ReadOptions) -> list[str]:
    """Reads it all, so that whatever would refuse it shows."""
    if document.roster:
        with refusing(document.file):
            return [f"{document.file}: roster of {len(list(document.roster())):,} rows"]
    values: dict[str, Counter[Any]] = {
        name: Counter() for name in ("legislature", "chamber", "date", "speaker", "party")
    }
    examples = []
    turns = chairs = ordered = 0
    for cells in preview_rows(document, options):
        row = dict(zip(COLUMNS, cells, strict=True))
        turns, chairs, ordered = turns + 1, chairs + row["is_chair"], ordered + (row["position"] is not None)
        for name, counts in values.items():
            counts[row[name]] += 1
        if turns <= 3:
            about = " | ".join(str(row[name]) for name in ("id", "date", "speaker", "party") if row[name])
            examples.append(f"  > {about}{': ' * bool(about)}{textwrap.shorten(row['text'][:500], 100)}")
    lines = [f"{document.file}: {document.format}, {turns:,} speeches, {chairs:,} of them the chair's"]
    if note := document.note():
        lines.append(f"  {note}")
    if days := sorted(filter(None, values.pop("date"))):
        lines.append(f"  dates: {days[0]} to {days[-1]} ({len(days):,} days)")
    for name, counts in values.items():
        if any(counts):
            commonest = ", ".join(f"{value or '(none)'} {count:,}" for value, count in counts.most_common(5))
            lines.append(f"  {name}: {commonest}" + (f", and {len(counts) - 5:,} more" if len(counts) > 5 else ""))
    if turns and not ordered:
        lines.append("  speaking order: unknown; add --in-order if the rows are in that order")
    return lines + examples

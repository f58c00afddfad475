"""Which of a table's headers is which of our columns."""

import re
from collections.abc import Mapping, Sequence

from ingest.readers.grids import Grid
from schema.errors import HustingsError

Synonyms = Mapping[str, str]
"""For each of our columns, its other names with the likeliest first, without spaces or punctuation."""

SPEECHES: Synonyms = {
    "text": "speechtext speech fulltext utterance transcript content speechcontent body contribution statement remarks",
    "id": "sourceid speechid utteranceid turnid docid documentid textid uid uuid key",
    "legislature": "parliament country jurisdiction",
    "chamber": "house",
    "date": "speechdate sittingdate sessiondate debatedate datetime timestamp day year",
    "debate": "debatetitle agenda agendaitem topic heading subject title",
    "position": "order speechorder speechnumber turn turnnumber sequence seq",
    "speaker": "speakerlabel speakername membername member mp mpname name fullname author",
    "speaker_id": "personid memberid bioguide bioguideid",
    "party": "speakerparty partyname politicalparty partyaffiliation affiliation",
    "is_chair": "chair",
}


def squeezed(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.casefold())


def find_columns(header: Sequence[str], synonyms: Synonyms, chosen: Mapping[str, str]) -> dict[str, int]:
    names = [squeezed(name) for name in header]
    found = {}
    for column, name in chosen.items():
        if name and name in header:
            found[column] = header.index(name)
        elif squeezed(name) and squeezed(name) in names:
            found[column] = names.index(squeezed(name))
    for column, others in synonyms.items():
        for name in (squeezed(column), *others.split()):
            if column not in chosen and name in names and names.index(name) not in found.values():
                found[column] = names.index(name)
                break
    return found


def require_columns(grid: Grid, synonyms: Synonyms, chosen: Mapping[str, str], needed: str) -> dict[str, int]:
    found = find_columns(grid.header, synonyms, chosen)
    headers = ", ".join(name[:40] for name in grid.header[:30] if name) or "none"
    for column, name in chosen.items():
        if name and column not in found:
            raise HustingsError(f"{grid.name} has no column {name!r} to read as {column}. Its columns: {headers}.")
    if needed not in found:
        advice = f" Name it with --column {needed}=HEADER." if needed == "text" else ""
        raise HustingsError(f"{grid.name} has no `{needed}` column. Its columns: {headers}.{advice}")
    for index in found.values():
        if grid.header.count(grid.header[index]) > 1:
            raise HustingsError(f"{grid.name} has two columns called {grid.header[index]!r}. Rename one.")
    return found

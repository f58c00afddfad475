"""The Speakers and Deputy Speakers of the House of Commons, whom British sources print under their own names."""

import datetime

from ingest.people.labels import parse_label

_CHAIRS = (
    ("betty boothroyd", "1992-04-27", "2000-10-23"),
    ("michael martin", "1997-05-14", "2009-06-21"),
    ("alan haselhurst", "1997-05-14", "2010-06-08"),
    ("michael lord", "1997-05-14", "2010-04-12"),
    ("sylvia heal", "2000-11-02", "2010-04-12"),
    ("john bercow", "2009-06-22", "2019-11-04"),
    ("lindsay hoyle", "2010-06-08", "9999"),
    ("nigel evans", "2010-06-08", "2013-09-10"),
    ("dawn primarolo", "2010-06-08", "2015-03-30"),
    ("eleanor laing", "2013-10-16", "2024-05-30"),
    ("natascha engel", "2015-06-03", "2017-05-03"),
    ("rosie winterton", "2017-06-28", "2024-05-30"),
    ("nigel evans", "2020-01-08", "2024-05-30"),
    ("nusrat ghani", "2024-07-23", "9999"),
    ("judith cummins", "2024-07-23", "9999"),
    ("caroline nokes", "2024-07-23", "9999"),
)


def presides_in_commons(name: str | None, day: datetime.date | None) -> bool:
    words = parse_label(name or "").words
    if not words or day is None:
        return False
    return any(f"{words[0]} {words[-1]}" == chair and start <= day.isoformat() <= end for chair, start, end in _CHAIRS)

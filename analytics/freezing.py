from analytics.narratives.options import NarrativeOptions
from schema.database import Connection


def options_in_force(conn: Connection, options: NarrativeOptions) -> NarrativeOptions:
    return options

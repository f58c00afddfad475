"""How often narratives are told: in all, in which words, by whom and when."""

from analytics.analyses.scope import scope_of, snapshot, sql_file, view_file
from analytics.analyses.topic import Topic
from analytics.filters import Filters
from analytics.queries import Answer
from schema.database import Connection, scalar
from schema.errors import HustingsError

_ORDERS = {
    "statements": "statements DESC, speakers DESC",
    "speakers": "speakers DESC, statements DESC",
    "negative": "sentiment NULLS LAST, statements DESC",
    "positive": "sentiment DESC NULLS LAST, statements DESC",
}


def top_narratives(
    conn: Connection,
    filters: Filters = Filters(),
    topic: Topic = Topic(),
    *,
    limit: int | None = 20,
    order: str = "statements",
    min_statements: int = 1,
    examples: int = 0,
) -> Answer:
    """Narratives with their tellings, distinct speakers and sentiment, and columns example_1, example_2 and so on."""
    with snapshot(conn):
        scope, chosen = scope_of(conn, filters), topic.narrative_ids(conn)
        if not filters.is_default:
            scope = scope.only(chosen).replacing("narratives", sql_file("counts"))
        top = scope.ask(
            f"""SELECT narrative_id, narrative, agent, verb, patient, statements, speakers, sentiment FROM narratives
                WHERE statements >= %(least)s AND (%(chosen)s::bigint[] IS NULL OR narrative_id = ANY(%(chosen)s))
                ORDER BY {_ORDERS[order]}, narrative LIMIT %(limit)s""",
            least=min_statements,
            chosen=chosen,
            limit=limit,
        )
        if not examples:
            return top
        sentences: dict[int, list[str | None]] = {id_: [] for id_ in top.values("narrative_id")}
        drawn = scope.only(list(sentences)).ask(sql_file("examples"), examples=examples)
    for id_, sentence in drawn.select("narrative_id", "sentence").rows:
        sentences[id_].append(sentence)
    return Answer(
        top.columns + [f"example_{number + 1}" for number in range(examples)],
        [(*row, *(sentences[row[0]] + [None] * examples)[:examples]) for row in top.rows],
    )


def example_sentences(
    conn: Connection, filters: Filters = Filters(), topic: Topic = Topic(), *, limit: int | None = 10, examples: int = 2
) -> Answer:
    """Sentences that tell the most told narratives, with who said them and when."""
    with snapshot(conn):
        ids = top_narratives(conn, filters, topic, limit=limit).values("narrative_id")
        drawn = scope_of(conn, filters).only(ids).ask(sql_file("examples"), examples=examples)
    places = {id_: place for place, id_ in enumerate(ids)}
    return Answer(drawn.columns, sorted(drawn.rows, key=lambda row: places[row[0]]))


def narrative_speakers(
    conn: Connection, filters: Filters = Filters(), topic: Topic = Topic(), *, limit: int | None = 20
) -> Answer:
    """Who tells which narrative most often."""
    require_column(conn, "speaker_id", "a speaker")
    query = f"""SELECT * FROM ({view_file("narrative_speakers")}) v
                ORDER BY statements DESC, narrative, speaker, party LIMIT %(limit)s"""
    return scope_of(conn, filters).only(topic.narrative_ids(conn)).ask(query, limit=limit)


def timeline(
    conn: Connection,
    filters: Filters = Filters(),
    topic: Topic = Topic(),
    *,
    per: str = "year",
    limit: int | None = 5,
    by_party: bool = False,
    together: bool = False,
) -> Answer:
    """The most told narratives in each period with speeches, or with `together` all of the topic as one series."""
    require_column(conn, "date", "a date")
    scope = scope_of(conn, filters).only(topic.narrative_ids(conn))
    series = scope.ask(
        sql_file("timeline"), per=per, limit=None if together else limit, by_party=by_party, together=together
    )
    return series.without(*([] if by_party else ["party"]), *(["narrative_id", "narrative"] if together else []))


def speaker_panel(
    conn: Connection, filters: Filters = Filters(), topic: Topic = Topic(), *, per: str = "year", limit: int = 20
) -> Answer:
    """Each speaker's tellings of the most told narratives in each period in which they spoke, zeros included."""
    require_column(conn, "speaker_id", "a speaker")
    return scope_of(conn, filters).only(topic.narrative_ids(conn)).ask(sql_file("panel"), per=per, limit=limit)


def statement_yield(conn: Connection, filters: Filters = Filters()) -> Answer:
    """Statements and tellings per sentence, by party and sentence length."""
    return scope_of(conn, filters).ask(f"SELECT * FROM ({view_file('statement_yield')}) v ORDER BY 1, 3, 2")


def require_column(conn: Connection, column: str, described: str) -> None:
    if not scalar(conn, f"SELECT true FROM speech_records WHERE {column} IS NOT NULL LIMIT 1"):
        name = column.removesuffix("_id")
        raise HustingsError(f"No speech in this workspace has {described}. Load speeches with a `{name}` column.")

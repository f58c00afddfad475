"""Full-text search of speeches."""

from analytics.filters import Filters
from analytics.queries import Answer
from schema.database import Connection, scalar
from schema.errors import HustingsError
from schema.progress import Progress, no_progress

# Postgres keeps at most 1 MB of stems in a value, and the places of only its first 16,383 words. A longer speech is
# cut, at spaces, into passages that overlap so that no phrase is lost.
_SIZES = {"length": 70_000, "overlap": 1_000}
_TEXTS_AT_ONCE = 5_000
# Under the C locale, Postgres would take typographic quotes and dashes for letters.
_PUNCTUATION = r"[<>\u00a0-\u00bf\u2000-\u206f]"
_INDEX = f"""
    INSERT INTO search_records (text_id, passage, stems)
    SELECT text_id, start / (%(length)s - %(overlap)s),
           -- To the parser HIV/AIDS is one word, so its parts are added.
           to_tsvector('english', words) || CASE WHEN strpos(words, '/') = 0 THEN '' ELSE to_tsvector('english', (
               SELECT string_agg(replace(word, '/', ' '), ' ') FROM regexp_split_to_table(words, '\\s') word
               WHERE strpos(word, '/') > 0)) END
    FROM speech_texts t,
         LATERAL (SELECT length(t.text) AS size OFFSET 0) whole,
         generate_series(0, greatest(size - %(overlap)s - 1, 0), %(length)s - %(overlap)s) AS start,
         LATERAL (SELECT regexp_replace(substr(t.text, start + 1, %(length)s), '{_PUNCTUATION}', ' ', 'g') AS cut
                  OFFSET 0) piece,
         LATERAL (SELECT CASE WHEN start + %(length)s >= size THEN cut
                              ELSE left(cut, length(cut) - strpos(reverse(cut), ' ')) END AS ended) ending,
         LATERAL (SELECT CASE WHEN start = 0 THEN ended ELSE substr(ended, strpos(ended, ' ') + 1) END AS words
                  OFFSET 0) beginning
    WHERE text_id = ANY(%(ids)s::bigint[])"""
_QUERY = (
    f"websearch_to_tsquery('english', regexp_replace(translate(%(words)s, '“”', '\"\"'), '{_PUNCTUATION}', ' ', 'g'))"
)
_FIND = f"""
    SELECT speech_id, legislature, date, speaker, party,
           -- Typographic marks are set apart so that the words beside them are found, and then put back.
           regexp_replace(ts_headline('english', regexp_replace(
               substr(text, passage * (%(length)s - %(overlap)s) + 1, %(length)s), '([\\u2010-\\u201f])', ' \\1 ', 'g'
           ), {_QUERY}, 'StartSel=[, StopSel=], MaxFragments=1, MaxWords=30'),
               ' ([\\u2010-\\u201f]) ', '\\1', 'g') AS excerpt
    FROM (SELECT speech_id, min(passage) AS passage, max(ts_rank(stems, {_QUERY}, 1)) AS rank
          FROM speech_search s WHERE stems @@ {_QUERY} AND {{condition}}
          GROUP BY 1 ORDER BY rank DESC, 1 LIMIT %(limit)s) found
    JOIN speeches USING (speech_id) ORDER BY rank DESC, speech_id"""


def index_speeches(conn: Connection, progress: Progress = no_progress) -> dict[str, int]:
    """Commits in batches. A wording shows in `speech_search` once it is published."""
    waiting = """SELECT array_agg(text_id ORDER BY text_id) FROM speech_texts t
                 WHERE NOT EXISTS (SELECT FROM search_records s WHERE s.text_id = t.text_id)"""
    ids = scalar(conn, waiting) or []
    for done in range(0, len(ids), _TEXTS_AT_ONCE):
        conn.execute(_INDEX, _SIZES | {"ids": ids[done : done + _TEXTS_AT_ONCE]}, prepare=False)
        progress("Indexing words", min(done + _TEXTS_AT_ONCE, len(ids)), len(ids))
    return {"speeches_indexed": len(ids)}


def search_condition(conn: Connection, words: str) -> str:
    """A SQL condition on `speech_id`, which takes the parameter `words`."""
    if not scalar(conn, f"SELECT numnode({_QUERY})", {"words": words}):
        raise HustingsError(f'"{words}" has no word to search for: the commonest words are not indexed.')
    return f"speech_id IN (SELECT speech_id FROM speech_search WHERE stems @@ {_QUERY})"


def search_speeches(conn: Connection, words: str, filters: Filters, limit: int | None) -> tuple[Answer, int]:
    """The best matches, and how many speeches match in all."""
    matches = search_condition(conn, words)
    condition, parameters = filters.where(conn, "s")
    parameters |= _SIZES | {"words": words, "limit": limit}
    total = scalar(conn, f"SELECT count(*) FROM speech_records s WHERE {matches} AND {condition}", parameters)
    cursor = conn.execute(_FIND.replace("{condition}", condition), parameters)
    return Answer([column.name for column in cursor.description or ()], cursor.fetchall()), total

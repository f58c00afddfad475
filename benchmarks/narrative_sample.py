"""Print what a judge of narratives needs, from the workspace that HUSTINGS_HOME names.

python benchmarks/narrative_sample.py top        # is each a substantive claim?
python benchmarks/narrative_sample.py tellings   # does each say what its sentence says?
python benchmarks/narrative_sample.py pronouns   # does the pronoun mean that?
"""

import argparse

from hustings.output import print_cursor
from hustings.workspace import open_workspace

_WITHIN = "coalesce(s.source_id, '') ~ %(ids)s"
_QUERIES = {
    "top": f"""
        SELECT narrative, count(*) AS tellings FROM counted_tellings t JOIN speeches s USING (speech_id)
        JOIN narratives USING (narrative_id)
        WHERE {_WITHIN} GROUP BY narrative ORDER BY tellings DESC, count(DISTINCT s.speaker_id) DESC, narrative""",
    "tellings": f"""
        SELECT n.narrative, st.modal, st.resolved_pronoun, se.text
        FROM counted_tellings t JOIN speeches s USING (speech_id) JOIN statements st USING (statement_id)
        JOIN sentences se ON se.sentence_id = t.sentence_id JOIN narratives n ON n.narrative_id = t.narrative_id
        WHERE {_WITHIN} ORDER BY md5(concat(%(seed)s::text, s.source_id, st.verb_start, n.narrative))""",
    "pronouns": f"""
        SELECT st.resolved_pronoun, st.agent, st.verb, st.patient, concat_ws(' ', before.text, se.text) AS text
        FROM statements st JOIN speeches s USING (speech_id) JOIN sentences se USING (sentence_id)
        LEFT JOIN sentences before ON before.sentence_id = se.sentence_id - 1 AND before.speech_id = se.speech_id
        WHERE {_WITHIN} AND st.resolved_pronoun IS NOT NULL AND st.flag IS NULL
        ORDER BY md5(concat(%(seed)s::text, s.source_id, st.verb_start, st.patient))""",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sample", choices=list(_QUERIES))
    parser.add_argument("--ids", default="", help="only speeches whose id matches this regular expression")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--size", type=int, default=100)
    arguments = parser.parse_args()
    with open_workspace().connect() as conn:
        print_cursor(conn.execute(f"{_QUERIES[arguments.sample]} LIMIT %(size)s", vars(arguments)), "csv")


if __name__ == "__main__":
    main()

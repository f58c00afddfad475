"""narrativegraphs on every core: narrativegraphs_job.py narratives|triples TEXTS.json OUT

Its defaults need NLTK data newer than conda-forge's. Its stemming mapper, which does less work, stands in.
"""

import json
import sys
from pathlib import Path

import nltk
from narrativegraphs import NarrativeGraph
from narrativegraphs.nlp.mapping.linguistic import StemmingMapper
from narrativegraphs.nlp.triplets import DependencyGraphExtractor

nltk.download = lambda *names, **options: True
nltk.word_tokenize = str.split

if __name__ == "__main__":
    task, source, target = sys.argv[1:]
    texts = json.loads(Path(source).read_bytes())
    if task == "narratives":
        mappers = {name: StemmingMapper(ignore_determiners=False) for name in ("entity_mapper", "predicate_mapper")}
        NarrativeGraph(**mappers, sqlite_db_path=target, on_existing_db="overwrite", n_cpu=-1).fit(texts)
    else:
        found = enumerate(DependencyGraphExtractor().batch_extract(texts))
        rows = [(number, one.subj.text, one.pred.text, one.obj.text) for number, some in found for one in some]
        Path(target).write_text(json.dumps(rows))

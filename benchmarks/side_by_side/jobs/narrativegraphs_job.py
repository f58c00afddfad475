"""narrativegraphs with its defaults, on every core: narrativegraphs_job.py narratives|triples TEXTS.json OUT"""

import json
import sys
from pathlib import Path

from narrativegraphs import NarrativeGraph
from narrativegraphs.nlp.triplets import DependencyGraphExtractor

if __name__ == "__main__":
    task, source, target = sys.argv[1:]
    texts = json.loads(Path(source).read_bytes())
    if task == "narratives":
        NarrativeGraph(sqlite_db_path=target, on_existing_db="overwrite", n_cpu=-1).fit(texts)
    else:
        found = enumerate(DependencyGraphExtractor().batch_extract(texts))
        rows = [(number, one.subj.text, one.pred.text, one.obj.text) for number, some in found for one in some]
        Path(target).write_text(json.dumps(rows))

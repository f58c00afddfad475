"""Print the seconds that en_core_web_sm takes on one core, once loaded: parse_job.py SENTENCES.json"""

import json
import sys
import time
from pathlib import Path

import spacy

if __name__ == "__main__":
    sentences, parser = json.loads(Path(sys.argv[1]).read_bytes()), spacy.load("en_core_web_sm")
    started = time.perf_counter()
    for _ in parser.pipe(sentences, batch_size=64):
        pass
    print(time.perf_counter() - started)

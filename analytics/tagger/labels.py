"""The tagger's output classes. Stored sentences refer to them by position, so all weights must share them."""

import json
from pathlib import Path

PACKAGED_WEIGHTS = Path(__file__).with_name("packaged")
LABELS_FILE = "labels.json"

LABELS: dict[str, list[str]] = json.loads((PACKAGED_WEIGHTS / LABELS_FILE).read_bytes())
TAGS = LABELS["tags"]
DEPS = LABELS["deps"]
SIGNALS = LABELS["dqi"]
# BIO classes run O, B-x, I-x, B-y, I-y and so on: class c > 0 belongs to kind (c - 1) // 2.
NAME_KINDS = [label[2:] for label in LABELS["names"][1::2]]
ROLE_KINDS = [label[2:] for label in LABELS["roles"][1::2]]

"""Compare each reader's count of turns with a count that shares no code with it.

python benchmarks/format_counts.py FOLDER, where FOLDER holds sample transcripts in one subfolder for each format.
"""

import csv
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path

from ingest.documents import find_documents
from ingest.options import ReadOptions


def _parlparse(text: str) -> int:
    """Named speeches with a paragraph that is neither italic nor a motion."""
    speeches = re.findall(r"(?s)<speech ([^>]*)>(.*?)</speech>", text)
    plain = r"<p(?![^>]*(?:italic|pwmotiontext))[ >]"
    return sum("nospeaker" not in tag and bool(re.search(plain, body)) for tag, body in speeches)


def _record(text: str) -> int:
    """Lines that open with a name in capitals, or an office, and a stop."""
    name = r"(?:Mr\.|Mrs\.|Ms\.|Miss) (?:Mc|De|La)?[A-Z'][A-Zc' -]+(?: of [A-Z][\w ]+?)?"
    office = r"The (?:Acting )?[A-Z]{5}[A-Z ]*(?: pro tempore)?"
    return len(re.findall(rf"(?m)^(?:  | ?<bullet> +)(?:{name}|{office})(?: [(\[][^)\]]*[)\]])*\.", text))


def _lipad(text: str) -> int:
    return sum(row["speakername"] != "NA" for row in csv.DictReader(text.splitlines(keepends=True)))


COUNTS: dict[str, tuple[str, Callable[[str], int]]] = {
    "akoma-ntoso": ("*.xml", lambda text: text.count("<speech ")),
    "congressional-record-json": (
        "*.json",
        lambda text: sum(i["kind"] == "speech" for i in json.loads(text)["content"]),
    ),
    "gpo-crec-html": ("*Pg[EHS]*.htm", _record),
    "lipad-csv": ("*.csv", _lipad),
    "ourcommons-xml": (
        "*.xml",
        lambda text: len(re.findall(r"<Intervention |<ParaText[^>]*>\s*<B>[^<]*:\s*</B>", text)),
    ),
    "parlamint-tei": ("*.xml", lambda text: text.count("<u ")),
    "parlamint-txt": ("*.txt", lambda text: len(text.strip().split("\n"))),
    "parlparse-xml": ("d*.xml", _parlparse),
}


def main(folder: Path) -> None:
    for name, (pattern, count) in COUNTS.items():
        read = sum(1 for document in find_documents([folder / name], ReadOptions()) for _ in document.turns())
        counted = sum(
            count(path.read_text(encoding="utf-8", errors="replace")) for path in (folder / name).rglob(pattern)
        )
        print(f"{name:28}read {read:5}  counted {counted:5}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

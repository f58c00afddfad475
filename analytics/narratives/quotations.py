"""Where a speech quotes someone."""

import re
from collections.abc import Sequence

from analytics.tagger.sentence import TaggedSentence

_MARK = re.compile(r"""(?P<open>“|‘‘|``|(?<![^\s(\[—:])"(?=\S))|(?P<close>”|’’|''|")""")
_LONGEST_QUOTATION = 3000


def quoted_ranges(sentences: Sequence[TaggedSentence]) -> list[range]:
    """Character ranges between quotation marks. A mark that is never closed reaches only the end of its sentence."""
    ranges = []
    opened: range | None = None
    for sentence in sentences:
        for mark in _MARK.finditer(sentence.text):
            at = sentence.start_char + mark.start()
            if opened and at - opened.start < _LONGEST_QUOTATION and (mark["close"] or mark.start() == 0):
                # A long quotation opens each of its paragraphs anew and closes only the last.
                ranges.append(range(opened.start, at))
            elif opened:
                ranges.append(opened)
            opened = range(at, sentence.start_char + len(sentence.text)) if mark["open"] else None
    return [*ranges, opened] if opened else ranges

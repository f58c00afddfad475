import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.tagger.splitting import SPACE, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Thank you, Mr. Speaker. |I rise with Dr. Lee and my right hon. Friend.",
        "I back H.R. 40. |It follows H. Con. Res. 12 and S. 5.",
        "It is made in the U.S. |We are proud of it.",
        "The U.S. Army and the U.S. economy both grew in the U.S. Second Circuit.",
        "He left for Washington, D.C. |Mr. Speaker, he never came back.",
        "George W. Bush met J. A. Smith and Martin Luther King, Jr. in St. Louis.",
        "Is it amendment No. 3? |No. |It is No. 4.",
        "They cut Medicare Part D. |Seniors noticed.",
        "So do I. |Farmers agree.",
        "He said, ‘‘We will win.’’ |They lost.",
        "She asked, “Why now?” and sat down. |“Because,” he said.",
        "He called it “a disgrace”. |(That was in May.) |Nothing changed.",
        "We met at 9 a.m. on Monday, and left at 5 p.m. |The vote failed.",
        "It costs $3.5 billion, e.g. in Roe v. Wade. |40 States agree.",
        "The law . . . protects us. |Well... I doubt it.",
        "The Minister described it as\n“a genuine tragedy”\nand left.\n|We stayed.",
        "The report says:\n“Taxes kill jobs.”\n|It is wrong.",
        "We ask the House to:\n|(a) build homes; and\n|(b) cut rents.",
        "“Whereas rents are high; and\n|“Whereas wages are low;\n|“We petition.”",
        "1. Build homes. |2. Cut rents.",
        "Motion No. 15\n|That the bill be amended.",
        "The people of the United\nStates want a government\nthat works. |They told Mr.\nSmith so.",
        "we must act. |the bill is bad.",
        "That was the finish.|The House rose.",
        "Order, order.",
    ],
)
def test_sentences_end_at_the_marks(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split_sentences(text)] == [part.strip() for part in marked.split("|")]


@given(st.lists(st.sampled_from([*"aI.?!…’”)( \n\r\0;:—1。", "Mr", "U.S", "The ", "No", " and"]) | st.characters()))
def test_only_space_lies_between_sentences(pieces):
    text = "".join(pieces)
    edges = [0, *(edge for span in split_sentences(text) for edge in span), len(text)]
    assert edges == sorted(edges)
    assert all(re.fullmatch(f"[{SPACE}]*", text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))


@pytest.mark.parametrize("unit", [".", ". ", " ", "\n", "’", "a", "A. ", "a\n", ".)"])
def test_repetitive_text_takes_linear_time(unit):
    started = time.process_time()
    list(split_sentences(f"So {unit * 40_000} it goes"))
    assert time.process_time() - started < 3

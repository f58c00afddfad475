import datetime

import pytest

from schema.errors import HustingsError
from tests.ingest import samples

NAME = "CREC-2020-03-02/html/CREC-2020-03-02-pt1-PgH10.htm"


@pytest.mark.parametrize(
    ("body", "turns"),
    [
        (
            "  Mr. ABLE. I yield.\n  Ms. BRINK of South Dakota. I object.",
            [("Mr. ABLE", "I yield."), ("Ms. BRINK of South Dakota", "I object.")],
        ),
        (
            "  Miss CORVID. I agree.\n  MR. DUNLIN. I do not.",
            [("Miss CORVID", "I agree."), ("MR. DUNLIN", "I do not.")],
        ),
        ("  Mr. EGRET (from the aisle). I withdraw it.", [("Mr. EGRET (from the aisle)", "I withdraw it.")]),
        (
            "  Mr. de la GULL. I rise for the long-\nterm good of\n\n[[Page H11]]\n\nports.\n  Mr. Speaker, I am done.",
            [("Mr. de la GULL", "I rise for the long-term good of ports.\nMr. Speaker, I am done.")],
        ),
        (
            "  Mr. ABLE. I include a letter.\n  There being no objection, the letter was ordered to be printed.\n\n"
            "       Mr. FINCH. This is in the letter,\n     which goes on.\n\n  The bill clerk read the title.\n"
            "  Mr. HERON changed his vote from ``aye'' to ``no.''\n  The SPEAKER pro tempore (Mr. Jay). Order.",
            [("Mr. ABLE", "I include a letter."), ("The SPEAKER pro tempore (Mr. Jay)", "Order.")],
        ),
        (
            "<bullet> Mrs. McKITE. I write this.<bullet>\n  S. 9. A bill to build a wall.",
            [("Mrs. McKITE", "I write this.")],
        ),
        (
            "  Mr. ABLE. We tried once.\n  The bill was passed by a House that has since repented.",
            [("Mr. ABLE", "We tried once.\nThe bill was passed by a House that has since repented.")],
        ),
    ],
)
def test_turns(write, read, body, turns):
    assert [(turn.speaker, turn.text) for turn in read(write(NAME, samples.granule(body)))] == turns


def test_mods_names_members_and_never_guesses(write, load, speeches):
    write("CREC-2020-03-02/mods.xml", samples.MODS)
    body = "  Mr. ABLE. I yield.\n  Mr. FINCH. No.\n  Mr. EGRET (from the aisle). Aye.\n  The CHAIR. Order."
    load(write(NAME, samples.granule(body)))
    assert speeches("speaker, party, is_chair") == [
        ("Al Able", "Democrat", False),
        ("Finch", None, False),
        ("Egret", None, False),
        ("The Chair", None, True),
    ]
    assert set(speeches("date, chamber, debate")) == {(datetime.date(2020, 3, 2), "House", "THE HARBOR LEVY")}


def test_granules_are_numbered_in_page_order_however_they_arrive(write, load, speeches):
    for page, words in [("H100", "Third."), ("H10-2", "Second."), ("H10", "First.")]:
        load(write(f"CREC-2020-03-02-pt1-Pg{page}.htm", samples.granule(f"  Mr. ABLE. {words}", page.split("-")[0])))
    assert speeches("position, text", order="position") == [(1, "First."), (2, "Second."), (3, "Third.")]


def test_html_json_and_a_renamed_copy_are_the_same_speeches(write, load, speeches):
    write("CREC-2020-03-02/mods.xml", samples.MODS)
    page = samples.granule("  Mr. ABLE. I yield.\n  Ms. BRINK. I object.")
    load(write(NAME, page), write("parsed.json", samples.RECORD_JSON), write("saved page.html", page))
    assert speeches("text, party") == [("I yield.", "Democrat"), ("I object.", None)]


def test_statements_on_bills_count_once_and_the_digest_not_at_all(write, read):
    first, second = "  Mr. ABLE. I introduce a bill.", "  Ms. BRINK. So do I."
    write("CREC-2020-03-02-pt1-PgS5.htm", samples.granule(f"{first}\n{second}", "S5", "Senate"))
    repeat = samples.granule(second, "S6", "Senate").replace("   THE HARBOR LEVY", "By Ms. BRINK:")
    write("CREC-2020-03-02-pt1-PgS6.htm", repeat)
    digest = write("CREC-2020-03-02-pt1-PgD1.htm", samples.granule("  Mr. ABLE. Spoke.", "D1", "Daily Digest"))
    assert [turn.text for turn in read(digest.parent)] == ["I introduce a bill.", "So do I."]


def test_a_page_cut_short_is_refused(write, read):
    with pytest.raises(HustingsError, match="cut short"):
        read(write(NAME, samples.granule("  Mr. ABLE. I yield.")[:-25]))

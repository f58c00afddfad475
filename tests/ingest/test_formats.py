"""Each native format gives its turns, and nothing that was not spoken."""

import datetime
import gzip
import json
import quopri

import pytest

from ingest.changes import withdraw_speeches
from schema.errors import HustingsError
from tests.ingest import samples

DAY = datetime.date(2020, 3, 2)
SAID = "speaker, party, is_chair, text"
PLACE = "legislature, chamber, date, debate"


def test_parlparse(write, load, speeches):
    write("members/all-members.xml", samples.MEMBERS)
    load(write("debates/any name", samples.PARLPARSE))
    assert speeches(SAID) == [
        ("Zoë Finch", "Labour", False, "It costs £5. Too much."),
        ("The Deputy Speaker", None, True, "Order."),
        ("uk.org.publicwhip/member/9", None, False, "No."),
    ]
    assert speeches(PLACE)[0] == ("United Kingdom", "House of Commons", datetime.date(2009, 3, 2), "Harbours > Levy")


def test_parlparse_takes_the_party_of_the_day_once_it_has_people_json(write, load, speeches):
    debate = write("debates.xml", samples.parlparse("a", ("Ada Finch", "Aye."), ("Lindsay Hoyle", "Order.")))
    load(debate)
    terms = [("labour", "2010-01-01", "2019-12-31"), ("green", "2020-01-01", None)]
    person = "uk.org.publicwhip/person/A"
    memberships = [{"person_id": person, "on_behalf_of_id": p, "start_date": a, "end_date": b} for p, a, b in terms]
    write("people.json", json.dumps({"memberships": memberships}))
    load(debate)
    assert speeches("party, is_chair") == [("Green", False), (None, True)]


@pytest.mark.parametrize("order", ["ab", "ba", "aba"])
def test_the_later_edition_wins_in_either_order(write, load, speeches, order):
    editions = {
        "a": [("Ada Finch", "The levy is too high."), ("Cy Heron", "Struck out."), ("Di Ibis", "Agreed.")],
        "b": [("Ed Jay", "Added."), ("Ada Finch", "The levy is far too high."), ("Di Ibis", "Agreed.")],
    }
    ids = []
    for letter in order:
        load(write(f"debates2020-03-02{letter}.xml", samples.parlparse(letter, *editions[letter])))
        ids.append(dict(speeches("speaker, speech_id")))
    assert speeches("speaker, text", order="position") == editions["b"]
    assert all(ids[0][name] == ids[-1][name] for name in ("Ada Finch", "Di Ibis"))


LONG_TURNS = [
    (name, f"{name} says the {topic} matters. " * 20)
    for name, topic in [("Ada Finch", "levy"), ("Bo Jay", "quay"), ("Cy Heron", "ferry")]
]


def two_accounts(write, table_turns):
    turns = [*LONG_TURNS, ("Di Ibis", "Agreed.")]
    rows = [("2020-03-02", name.upper(), text.replace(".", "!")) for name, text in turns[:table_turns]]
    rows.append(("2020-03-03", "Ada Finch", LONG_TURNS[0][1]))
    return write("debates.xml", samples.parlparse("a", *turns)), write("own.csv", "date,speaker,text", *rows)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("table_turns", [1, 4])
def test_two_accounts_of_a_sitting_count_once(write, load, speeches, step, table_turns):
    for path in 2 * two_accounts(write, table_turns)[::step]:
        load(path)
    assert sorted(speeches("speaker")) == ["Ada Finch", "Ada Finch", "Bo Jay", "Cy Heron", "Di Ibis"]


def test_the_second_account_loads_once_the_first_is_withdrawn(db, write, load, speeches):
    transcript, table = two_accounts(write, 4)
    load(table)
    assert load(transcript)["held_elsewhere"] == 4
    withdraw_speeches(db, "own", [])
    load(transcript)
    assert speeches(order="position") == [text.strip() for _, text in LONG_TURNS] + ["Agreed."]


@pytest.mark.parametrize(("shared", "source", "wanted"), [(5, None, 6), (4, None, 10), (5, "mine", 12)])
def test_two_tables_of_a_sitting_count_once_unless_named_apart(write, load, speeches, shared, source, wanted):
    texts = [f"The {topic} matters to us all. " * 20 for topic in ("levy", "quay", "ferry", "road", "mill")[:shared]]
    for name, stop, options in (("first", ".", {}), ("second", "!", {"source": source})):
        rows = [(f"{name}{n}", "2020-03-02", text.replace(".", stop)) for n, text in enumerate([*texts, "Agreed."])]
        load(write(f"{name}.csv", "id,date,text", *rows), **options)
    assert len(speeches()) == wanted


def test_an_edition_without_speeches_withdraws_nothing(write, load, speeches):
    load(write("a.xml", samples.parlparse("a", ("Ada Finch", "Aye."))))
    load(write("a.xml", samples.parlparse("b")))
    assert speeches() == ["Aye."]


def test_ourcommons_keeps_one_language_of_a_sitting(write, load, speeches):
    load(write("e.xml.gz", gzip.compress(samples.ourcommons().encode())))
    load(write("f.xml", samples.ourcommons(text="La taxe nuit.", language="FR")))
    assert speeches(SAID) == [
        ("Ada Finch", "New Democratic Party", False, "The levy hurts."),
        (None, None, False, "Oh, oh!"),
        ("Ada Finch", "New Democratic Party", False, "Ask the minister."),
        ("The Acting Speaker", None, True, "Order."),
    ]
    assert set(speeches(PLACE)) == {("Canada", "House of Commons", DAY, "Oral Questions > Harbours")}


def test_akoma_ntoso(write, load, speeches):
    load(write("day.zip", samples.zipped({"inner/day.xml": samples.AKOMA_NTOSO})))
    assert speeches(SAID) == [
        ("Ada Finch", None, False, "The levy stays."),
        ("Cy Heron", None, True, "Order."),
        ("Stranger", None, False, "Shame."),
    ]
    assert set(speeches(PLACE)) == {("Ireland", "Dáil Éireann", DAY, "Questions > Harbours")}


def test_parlamint_tei(write, load, speeches):
    folder = write("ParlaMint-GB-listPerson.xml", samples.TEI_PEOPLE).parent
    write("2020/sitting.xml", samples.TEI)
    load(folder)
    assert speeches("party, is_chair, text") == [
        ("Labour", False, "The levy hurts."),
        (None, True, "Order."),
        (None, False, "No."),
    ]
    assert speeches("speaker") == ["Ada Finch", "The Deputy Speaker", "NotListed"]
    assert set(speeches(PLACE)) == {("United Kingdom", "House of Commons", DAY, "Harbours")}


def test_parlamint_text(write, load, speeches):
    name = "ParlaMint-GB_2020-03-02-lords"
    text = write(f"{name}.txt", f'{name}.u1\t"Levy" is [[Laughter]] a kind word.\n{name}.u2\tOrder.\n')
    with pytest.raises(HustingsError, match=r"meta\.tsv"):
        load(text)
    write(
        f"{name}-meta.tsv",
        "ID\tDate\tBody\tSpeaker_role\tSpeaker_party\tSpeaker_name\n"
        f"{name}.u2\t2020-03-02\tUpper house\tChairperson\t-\tIbis, Di\n"
        f"{name}.u1\t2020-03-02\tUpper house\tRegular\tCON\tFinch, Ada Jane\n",
    )
    load(text.parent)
    assert speeches(SAID) == [
        ("Ada Jane Finch", "Conservative", False, '"Levy" is a kind word.'),
        ("Di Ibis", None, True, "Order."),
    ]
    assert set(speeches("chamber")) == {"House of Lords"}


def test_lipad(write, load, speeches):
    header = "basepk,speechdate,speakeroldname,maintopic,subtopic,speechtext,speakerparty,speakername"
    rows = [
        (501, DAY, "NA", "Orders", "Harbours", "The House resumed.", "NA", "NA"),
        (502, DAY, "Ms. Finch (Cove)", "Orders", "Harbours", "One.\nTwo.", "Liberal", "Ada Finch"),
        (503, DAY, "The Deputy Speaker", "Orders", "Harbours", "Order.", "NA", "Cy Heron"),
    ]
    load(write("2020-3-2.csv", header, *rows))
    assert speeches(f"position, {SAID}") == [
        (1, "Ada Finch", "Liberal", False, "One.\nTwo."),
        (2, "Cy Heron", None, True, "Order."),
    ]
    assert set(speeches(PLACE)) == {("Canada", "House of Commons", DAY, "Orders > Harbours")}


def test_hein(write, load, speeches):
    write(
        "descr_116.txt",
        "speech_id|chamber|date|number_within_file|speaker\n1|H|20200302|1|Ms. FINCH\n2|H|20200302|2|The SPEAKER\n",
    )
    write("116_SpeakerMap.txt", "speakerid|speech_id|lastname|firstname|state|party\n116000010|1|FINCH|ADA|OH|R\n")
    load(write("speeches_116.txt", 'speech_id|speech\n1|"Levy | tax, it costs 5¢.\n2|Order.\n'.encode("cp1252")).parent)
    assert speeches(SAID) == [
        ("Ada Finch", "Republican", False, '"Levy | tax, it costs 5¢.'),
        ("The Speaker", None, True, "Order."),
    ]
    assert set(speeches("chamber, date")) == {("House", DAY)}


@pytest.mark.parametrize(("speaker", "conversation"), [("speaker", "conversation_id"), ("user", "root")])
def test_convokit(write, read, speaker, conversation):
    utterances = [
        {
            "id": f"u{n}",
            speaker: who,
            conversation: "c",
            "reply_to": None,
            "timestamp": 1583150400,
            "text": text,
            "meta": {},
        }
        for n, (who, text) in enumerate([("p1", "Why?"), ("Cy Heron", "Because.")])
    ]
    write(f"{speaker}s.json", json.dumps({"p1": {"meta": {"name": "Ada Finch", "party": "Blue"}}}))
    write("conversations.json", json.dumps({"c": {"meta": {"title": "Harbours"}}}))
    write("index.json", "{}")
    turns = read(write("utterances.jsonl", "\n".join(map(json.dumps, utterances))).parent)
    assert [(t.position, t.speaker, t.party, t.date, t.debate, t.text) for t in turns] == [
        (1, "Ada Finch", "Blue", DAY, "Harbours", "Why?"),
        (2, "Cy Heron", None, DAY, "Harbours", "Because."),
    ]


def _hansard(layout):
    lines = samples.HANSARD
    html = "<html><body>" + "".join(f"<p>{line.replace('>', '&gt;')}</p>" for line in lines) + "</body></html>"
    broken = [*lines[:6], "Ms. Finch (interpretation): Thank you. My question is", "12"]
    pages = [broken, ["Monday, March 2, 2020 Nunavut Hansard", "this: why is the levy so high?", *lines[7:], "13"]]
    if layout == "mht":
        head = 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        return (
            f"{head}Content-Transfer-Encoding: quoted-printable\n\n{quopri.encodestring(html.encode()).decode()}\n--b--"
        )
    text = "\f".join("\r\n".join(page) for page in pages)
    return {"txt": text, "html": html, "docx": samples.docx(lines), "pdf": samples.pdf(pages)}[layout]


@pytest.mark.parametrize("layout", ["txt", "html", "mht", "docx", "pdf"])
def test_territorial_hansard(write, read, layout):
    turns = read(write(f"day.{layout}", _hansard(layout)))
    assert [(turn.speaker, " ".join(turn.text.split())) for turn in turns] == [
        ("Ms. Finch (interpretation)", "Thank you. My question is this: why is the levy so high?"),
        ("Speaker", "Thank you. Minister Heron."),
        ("Hon. Cy Heron", "The levy pays for the wall. It also pays for dredging."),
        ("MR. O’JAY", "I have none."),
    ]
    question = "Oral Questions > Question 12 - 5(2): Harbour Levy (Finch)"
    assert [turn.debate for turn in turns] == [question] * 3 + ["Written Questions"]
    assert {(turn.legislature, turn.date) for turn in turns} == {("Nunavut", DAY)}


def test_yukons_question_period_ends_when_the_speaker_says_so(write, read):
    lines = [
        "Yukon Legislative Assembly", "Whitehorse, Yukon", "Monday, March 2, 2020 — 1:00 p.m.",
        "Speaker: I will now call the House to order.", "Prayers", "QUESTION PERIOD", "Question re: Harbour levy",
        "Ms. Finch: Why?", "Hon. Mr. Heron: Because.", "Some Hon. Members: (Inaudible)",
        "Speaker: The time for Question Period has now elapsed.", "Clerk: Motion No. 5.", "Motion agreed to",
    ]  # fmt: skip
    turns = read(write("day.txt", "\n".join(lines)))
    assert [(turn.speaker, turn.debate) for turn in turns] == [
        ("Speaker", None),
        *[
            (label, "QUESTION PERIOD > Question re: Harbour levy")
            for label in ("Ms. Finch", "Hon. Mr. Heron", "Speaker")
        ],
        ("Clerk", None),
    ]
    assert (turns[0].legislature, turns[0].text, turns[-1].text) == (
        "Yukon",
        "I will now call the House to order.",
        "Motion No. 5.",
    )


def test_an_address_with_salutations_is_one_speech(write, read):
    assert len(read(write("address.txt", "Mr. Speaker:\nI come before you.\nMr. Finch:\nThank you."))) == 1


def test_a_folder_of_plain_texts(write, load, speeches):
    write("a/README.txt", "About these files.")
    write("a/logo.png", b"\x89PNG\0\0\0\0")
    write("a/2020-03-02 levy.txt", "The levy hurts, and text is all we have.")
    load(write("a/speech.txt", "We need a wall.").parent)
    load(write("b/speech.txt", "Schools come first.").parent)
    load(write("a/speech.txt", "Something else entirely."))
    assert speeches("source_id, date, text") == [
        ("2020-03-02 levy", DAY, "The levy hurts, and text is all we have."),
        ("speech", None, "Something else entirely."),
        ("speech", None, "Schools come first."),
    ]

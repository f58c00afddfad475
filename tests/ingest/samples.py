"""Small transcripts in each native format, written for these tests."""

import io
import json
import zipfile


def granule(body, page="H10", section="House"):
    return f"""<html><body><pre>
[Congressional Record Volume 1, Number 1 (Monday, March 2, 2020)]
[{section}]
[Page {page}]
From the Congressional Record Online through the Government Publishing Office [<a href="x">www.gpo.gov</a>]


                            THE HARBOR LEVY

{body}
</pre></body></html>"""


MODS = """<mods xmlns="http://www.loc.gov/mods/v3"><relatedItem ID="id-CREC-2020-03-02-pt1-PgH10"><extension>
<congMember bioGuideId="A1" chamber="H" party="D"><name type="parsed">Mr. ABLE</name>
<name type="authority-fnf">Al Able</name></congMember>
<congMember bioGuideId="F1" chamber="H" party="D"><name type="parsed">Mr. FINCH</name></congMember>
<congMember bioGuideId="F2" chamber="H" party="R"><name type="parsed">Mr. FINCH</name></congMember>
</extension></relatedItem></mods>"""

RECORD_JSON = json.dumps(
    {
        "id": "CREC-2020-03-02-pt1-PgH10",
        "title": "THE HARBOR LEVY",
        "header": {"year": "2020", "month": "March", "day": "2", "chamber": "House", "pages": "H10"},
        "content": [
            {"kind": "title", "itemno": 2, "text": "  Ms. BRINK. I object."},
            {
                "kind": "speech",
                "itemno": 0,
                "speaker": "Mr. ABLE",
                "speaker_bioguide": "A1",
                "text": "  Mr. ABLE. I yield.",
            },
            {"kind": "recorder", "itemno": 1, "text": "  The House divided itself in two."},
        ],
    }
)


def parlparse(edition, *speeches, day="2020-03-02"):
    body = "".join(
        f'<speech id="uk.org.publicwhip/debate/{day}{edition}.1.{number}" speakername="{name}" '
        f'person_id="uk.org.publicwhip/person/{name[0]}"><p>{text}</p></speech>'
        for number, (name, text) in enumerate(speeches)
    )
    return f'<publicwhip scraperversion="{edition}"><major-heading>Harbours</major-heading>{body}</publicwhip>'


PARLPARSE = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE publicwhip [<!ENTITY pound "&#163;">]>
<publicwhip scrapeversion="a">
<major-heading>Harbours</major-heading><minor-heading>Levy</minor-heading>
<speech id="uk.org.publicwhip/debate/2009-03-02a.1.0" nospeaker="true"><p>The House met.</p></speech>
<speech id="uk.org.publicwhip/debate/2009-03-02a.1.1" speakername="Zoë Finch" speakerid="uk.org.publicwhip/member/1">
<p>It costs &pound;5. <i>[Interruption.]</i> Too much.</p><p pwmotiontext="yes">That the Bill be read.</p></speech>
<speech id="uk.org.publicwhip/debate/2009-03-02a.1.2" speakername="Cy Heron"><p class="italic">rose</p></speech>
<division><mplist><mpname>Cy Heron</mpname></mplist></division>
<speech id="uk.org.publicwhip/debate/2009-03-02a.1.3" speakername="Mr. Deputy Speaker"><p>Order.</p></speech>
<speech id="uk.org.publicwhip/debate/2009-03-02a.1.4" speakerid="uk.org.publicwhip/member/9"><p>No.</p></speech>
</publicwhip>""".encode("latin-1")
MEMBERS = (
    '<publicwhip><member id="uk.org.publicwhip/member/1" firstname="Zoë" lastname="Finch" party="Lab"/></publicwhip>'
)


def ourcommons(day=2, number=7, text="The levy hurts.", language="EN"):
    items = {"MetaDateNumYear": 2020, "MetaDateNumMonth": 3, "MetaDateNumDay": day, "MetaNumberNumber": number}
    return f"""\ufeff<Hansard xml:lang="{language}"><ExtractedInformation>
{"".join(f'<ExtractedItem Name="{name}">{value}</ExtractedItem>' for name, value in items.items())}
</ExtractedInformation><HansardBody><OrderOfBusiness><OrderOfBusinessTitle>Oral Questions</OrderOfBusinessTitle>
<SubjectOfBusiness><SubjectOfBusinessTitle>Harbours</SubjectOfBusinessTitle><SubjectOfBusinessContent>
<Intervention id="1"><PersonSpeaking><Affiliation DbId="5">Ms. Ada Finch (Cove, NDP)</Affiliation>: </PersonSpeaking>
<Content><ParaText>{text}</ParaText><ProceduralText>(Motion agreed to)</ProceduralText>
<ParaText><B>Some hon. members:</B> Oh, oh!</ParaText>
<ParaText><B>Ms. Ada Finch:</B> Ask <Affiliation DbId="6">the minister</Affiliation>.</ParaText>
</Content></Intervention>
<WrittenQuestionResponse><ParaText>How many boats?</ParaText></WrittenQuestionResponse>
<Intervention id="2"><PersonSpeaking><Affiliation DbId="7">The Acting Speaker (Mr. Cy Heron)</Affiliation>
</PersonSpeaking>
<Content><ParaText>Order.</ParaText></Content></Intervention>
</SubjectOfBusinessContent></SubjectOfBusiness></OrderOfBusiness></HansardBody></Hansard>"""


AKOMA_NTOSO = """<akomaNtoso xmlns="urn:draft"><debate><meta><identification><FRBRWork><FRBRdate date="2020-03-02"/>
<FRBRauthor href="/ie/oireachtas/house/dail"/><FRBRcountry value="ie"/></FRBRWork></identification>
<references><TLCPerson eId="AF" href="/member/AF" showAs="Ms. Ada Finch"/><TLCPerson eId="CH" showAs="Cy Heron"/>
</references></meta><debateBody><debateSection><heading>Questions</heading><debateSection><heading>Harbours</heading>
<question><p>Deputy Heron asked about boats.</p></question>
<speech by="#AF"><from>Minister for the Sea (Deputy Ada Finch)</from><p>The levy stays.</p></speech>
<summary>Question put.</summary>
<speech by="#CH"><from>An Leas-Cheann Comhairle<recordedTime time="x"/></from><p>Order.</p></speech>
<speech by="#Stranger"><p>Shame.</p></speech>
</debateSection></debateSection></debateBody></debate></akomaNtoso>"""

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="ParlaMint-GB_2020-03-02-commons"><teiHeader>
<setting><date when="2020-03-02"/></setting></teiHeader><text><body><div><head>Harbours</head>
<u xml:id="u1" who="#AdaFinch" ana="#regular"><seg>The levy <kinesic><desc>Laughter</desc></kinesic> hurts.</seg>
<note>A pause.</note><seg>Question put and agreed to.</seg></u>
<note type="speaker">Madam Deputy Speaker</note><u xml:id="u2" who="#DiIbis" ana="#regular"><seg>Order.</seg></u>
<u xml:id="u3" who="#NotListed"><seg>No.</seg></u></div></body></text></TEI>"""
TEI_PEOPLE = """<listPerson xmlns="http://www.tei-c.org/ns/1.0"><person xml:id="AdaFinch">
<persName><surname>Finch</surname><forename>Ada</forename></persName>
<affiliation ref="#party.CON" role="member" from="2010" to="2015"/>
<affiliation ref="#party.LAB" role="member" from="2016-01-01" to="2020"/>
<affiliation ref="#party.LAB" role="member" from="2019-06-01"/>
<affiliation ref="#parliament.HC" role="member" from="2020-01-01"/></person></listPerson>"""

HANSARD = [
    "Nunavut Hansard",
    "Monday, March 2, 2020",
    "Speaker: The Honourable Di Ibis",
    "Oral Questions ........ 12",
    "Item 6: Oral Questions",
    "Question 12 - 5(2): Harbour Levy (Finch)",
    "Ms. Finch (interpretation): Thank you. My question is this: why is the levy so high?",
    ">>Applause",
    "Speaker: Thank you. Minister Heron.",
    "Hon. Cy Heron: The levy pays for the wall.",
    "It also pays for dredging.",
    "Item 7: Written Questions",
    "MR. O’JAY: I have none.",
]


def pdf(pages):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        stream = "BT /F1 9 Tf 14 TL 40 760 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".replace("’", "'").encode()


def docx(paragraphs):
    from docx import Document

    document, saved = Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(saved)
    return saved.getvalue()


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()

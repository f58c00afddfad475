"""The page as a reader meets it."""

import csv
from xml.etree import ElementTree

import pytest

from analytics.dqi.codebook import INDICATORS
from schema.spreadsheets import safe_cell
from tests.analyses.corpus import Telling, load, told
from tests.report.samples import TEXTS, VIEWS, assert_among, publish, sittings

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def chain(db):
    """A hub with more spokes than the first picture holds, a chain from it, and a more told island."""
    spokes = [telling for n in range(40) for telling in told(f"hub|help|spoke {n:02}", "Democrat", range(2))]
    load(
        db,
        spokes
        + told("hub|cut|tax", "Republican", range(30))
        + told("tax|fund|schools", "Democrat", range(90))
        + told("schools|teach|schools", "Democrat", range(3))
        + told("moon|orbit|earth", None, range(99)),
    )


def narratives_drawn(explorer):
    return {" ".join(row[part] for part in ("agent", "verb", "patient")) for row in explorer.rows("graph")}


def test_the_graph_starts_in_the_main_component_and_follows_the_reader(chain, explore):
    explorer = explore()
    first = narratives_drawn(explorer)
    assert {"hub cut tax", "tax fund schools", "schools teach schools"} < first
    assert "moon orbit earth" not in first
    assert {"Leans Democrat", "Leans Republican"} < set(explorer.page.locator("svg text").all_text_contents())

    explorer.page.get_by_label("hub: degree 41").click()
    assert len(narratives_drawn(explorer.settle()) - first) == 6
    assert narratives_drawn(explorer.submit(Entity="MOO")) == {"moon orbit earth"}
    assert "No entity in these narratives matches “mars”" in explorer.submit(Entity="mars").text
    assert narratives_drawn(explorer.submit(From="hub", to="schools")) == {"hub cut tax", "tax fund schools"}
    assert "No chain of narratives leads from schools to hub" in explorer.submit(From="schools", to="hub").text
    explorer.page.get_by_text("Start again").click()
    assert narratives_drawn(explorer.settle().choose(Party="Republican")) == {"hub cut tax"}

    explorer.page.locator("svg text", has_text="cut").last.click(force=True)
    explorer.page.wait_for_selector("dialog[open]")
    assert explorer.page.locator("blockquote").count() == 30


def test_it_works_by_keyboard_alone(chain, explore):
    explorer = explore()
    keyboard, focused = explorer.page.keyboard, explorer.page.locator(":focus")

    def tab_to(selector):
        for _ in range(20):
            keyboard.press("Tab")
            if focused.evaluate("(element, selector) => element.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("a[href='#narratives']")
    keyboard.press("Enter")
    explorer.page.wait_for_selector("main[data-view=narratives]")
    tab_to("select[aria-label=Party]")
    keyboard.press("ArrowDown")
    explorer.settle()
    assert focused.input_value() == "Democrat"
    tab_to("[role=button]")
    keyboard.press("ArrowDown")
    assert focused.get_attribute("aria-label") == "schools teach schools: 3 tellings by 3 speakers"
    assert explorer.open(focused).locator("blockquote").count() == 3
    explorer.close()
    assert focused.get_attribute("aria-label").startswith("schools teach schools")
    keyboard.press("Tab")
    assert focused.inner_text() == "Data (CSV)"


def test_every_figure_fits_a_phone_opens_quotations_and_saves_as_svg(db, cache, tmp_path, explore, cli):
    speaker, party = f"Ms. {MARKUP}", f"=O'Neill; {MARKUP}"
    rows = sittings({speaker: party, "Hon. Lake": "Gold"}, ["2020-03-02", "2020-03-03", "2020-05-04"], MARKUP)
    publish(db, cache, tmp_path, [row | {"debate": MARKUP, "text": f"{row['text']} {MARKUP}"} for row in rows])
    explorer, seen = explore(width=360), []
    for view in VIEWS:
        explorer.view(view)
        assert explorer.page.evaluate("document.documentElement.scrollWidth") <= 360
        for name in [figure.get_attribute("data-name") for figure in explorer.page.locator("figure").all()]:
            seen.append(name)
            drawing = ElementTree.parse(explorer.download(explorer.figure(name), "Figure (SVG)"))
            assert "digest" in "".join(drawing.getroot().itertext())
            assert {element.tag.partition("}")[2] for element in drawing.iter()} <= {
                "svg", "g", "rect", "path", "line", "text", "tspan",
            }  # fmt: skip
            source = explorer.open(explorer.marks(name).first).locator(".source").first.inner_text()
            assert " 2020 · " in source
            explorer.close()
            assert not explorer.page.locator("img").count()
    assert len(set(seen)) == 11

    dialog = explorer.open(explorer.view("narratives").submit(Words="grow wheat").marks("narratives").first)
    quotation = dialog.locator("blockquote").first
    assert quotation.locator(".words").inner_text() == "With 🌧 or without, farmers grow wheat."
    marked = [quotation.locator(f"mark.{role}").inner_text() for role in ("agent", "verb", "patient")]
    assert marked == ["farmers", "grow", "wheat"]
    assert f"{party} · 2 Mar 2020" in quotation.locator(".source").inner_text()
    with explorer.download(dialog, "Quotations (CSV)").open(newline="", encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["party"] == f"'{party}"


def test_names_stay_text_in_spreadsheets_and_queries(db, graph, explore, cli):
    names = ["=1+1", "'@sum", "-2", '"; DROP', "\\u0022 \\' $x", "__proto__", "datum.x{{y}}"]
    party = "O'Neill \\u0022 \\\" `x` %(y)s /*limit*/5"
    load(
        db,
        [telling for name in names for telling in told(f"{name}|help|{MARKUP}", party, range(2))] + [Telling("a|b|c")],
    )
    explorer = explore().choose(Party=party)
    shown = explorer.rows("graph")
    assert {row["agent"] for row in shown} == set(map(safe_cell, names))
    assert set(names) < set(explorer.page.locator("svg text").all_text_contents())
    for words in (
        explorer.commands("graph")[0],
        *([kind, explorer.query("graph", kind)] for kind in ("sql", "cypher")),
    ):
        assert_among(shown, cli(*words, "--format", "json").rows(), ["agent"], ["statements"])


@pytest.mark.parametrize(
    ("tellings", "view", "message"),
    [
        (told("a|cut|b", None, range(3)), "parties", "None of these speeches has a party"),
        (told("a|cut|b", "Red", range(3)), "parties", "nothing to compare"),
        (
            [Telling("a|cut|b", None, None, None, legislature=None)] * 2,
            "narratives",
            "None of these speeches has a date",
        ),
        ([Telling(None)], "graph", "No narrative is told"),
        ([Telling(None, is_chair=True)], "quality", "No member’s turn"),
    ],
)
def test_what_the_speeches_lack_is_explained(db, explore, tellings, view, message):
    load(db, tellings)
    explorer = explore()
    for name in VIEWS:
        assert explorer.view(name).page.locator("h2").count()
    assert message in explorer.view(view).text


def test_bare_texts_have_discourse_quality_with_the_accuracy_that_was_measured(db, cache, tmp_path, explore, cli):
    publish(db, cache, tmp_path, [{"id": n, "text": f"{text} That is point {n}."} for n, text in enumerate(TEXTS * 4)])
    explorer = explore().view("quality")
    assert "None of these turns has a party" in explorer.text
    assert all("model-labelled" in row["model_f1_from"] for row in explorer.rows("indicators"))
    assert "No debate can be shown" in explorer.view("debates").text

    with (tmp_path / "coded.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", *INDICATORS], *([n, *[n % 2] * 12] for n in range(20))])
    cli("dqi", "import", tmp_path / "coded.csv", "--coder", "ada", "--for", "evaluation")
    shown = [row | {"f1": row["model_f1"]} for row in explore().view("quality").rows("indicators")]
    assert_among(shown, cli("dqi", "evaluate", "--format", "json").rows(), ["indicator"], ["f1"])
    assert {row["model_f1_from"] for row in shown} == {"20 turns coded in this workspace"}

import math
import random
from collections import Counter, defaultdict
from datetime import date
from statistics import mean

import pytest
from scipy import stats

from analytics.analyses.partisanship import (
    Contrast,
    NothingToCompare,
    divisive_entities,
    partisan_narratives,
    significant_leans,
)
from analytics.analyses.scope import Scope
from analytics.analyses.stage import refresh_analyses
from analytics.analyses.topic import Topic
from analytics.filters import Filters
from analytics.narratives.options import NarrativeOptions
from schema.errors import HustingsError
from tests.analyses.corpus import Telling, load, random_tellings, told

JOBS, OIL, FLAG = "tax|kill|job", "oil|make|profit", "God|bless|America"


def leans(db, party="Red", versus="Blue", legislature="house"):
    rows = Scope(db).ask("SELECT * FROM narrative_partisanship").records()
    return {
        f"{row['agent']}|{row['verb']}|{row['patient']}": row
        for row in rows
        if (row["party"], row["versus"], row["legislature"]) == (party, versus, legislature)
    }


def monroe(a, a_total, b, b_total):
    prior = (a_total + b_total) / 10
    alpha = prior * (a + b) / (a_total + b_total)
    cells = [a + alpha, a_total + prior - a - alpha, b + alpha, b_total + prior - b - alpha]
    log_odds = math.log(cells[0] / cells[1]) - math.log(cells[2] / cells[3])
    return log_odds, log_odds / math.sqrt(sum(1 / cell for cell in cells))


def reference(tellings, party, versus):
    """docs/analyses.md, speaker by speaker, where the SQL works from sums of squares."""
    counts = defaultdict(Counter)
    for t in tellings:
        if t.counted and t.party:
            counts[t.narrative][t.party, t.speaker] += 1
    capped = {}
    for narrative, tellers in counts.items():
        runner_up = [*sorted(tellers.values(), reverse=True), 1][1]
        capped[narrative] = Counter({teller: min(count, 2 * runner_up) for teller, count in tellers.items()})
    sizes = {teller: n for teller, n in sum(capped.values(), Counter()).items() if teller[0] in (party, versus)}
    part = sum(n for teller, n in sizes.items() if teller[0] == party) / sum(sizes.values())
    totals = Counter(t.party for t in tellings if t.counted)
    expected = {}
    for narrative, tellers in counts.items():
        a, b = (sum(n for teller, n in tellers.items() if teller[0] == side) for side in (party, versus))
        if a + b == 0:
            continue
        log_odds, unclustered = monroe(a, totals[party], b, totals[versus])
        y = sum(capped[narrative][teller] for teller in sizes)
        rate = y / sum(sizes.values())
        scores = [((t[0] == party) - part) * (capped[narrative][t] - n * rate) for t, n in sizes.items()]
        z = sum(scores) / math.sqrt(max(sum(s * s for s in scores), y * (1 - rate) * part * (1 - part)))
        most = math.sqrt(sum(teller[0] == (party if z > 0 else versus) for teller in tellers))
        z = max(-most, min(most, z)) if z * log_odds > 0 else 0
        expected[narrative] = {
            "log_odds": log_odds,
            "z": z,
            "z_unclustered": unclustered,
            "p": 2 * stats.norm.sf(abs(z)),
        }
    tested = [n for n in expected if sum(teller[0] in (party, versus) for teller in counts[n]) >= 4]
    corrected = dict(zip(tested, stats.false_discovery_control([expected[n]["p"] for n in tested]), strict=True))
    for narrative, row in expected.items():
        row["q"] = corrected.get(narrative, 1)
    return expected


def test_the_example_in_the_docs(db):
    load(db, told(JOBS, "Red", range(30)) + told(JOBS, "Blue", range(10))
         + told(OIL, "Red", range(30, 100)) + told(OIL, "Blue", range(10, 100)))  # fmt: skip
    row = leans(db)[JOBS]
    # The prior is worth 20 tellings, 4 of them this narrative's.
    assert row["log_odds"] == pytest.approx(math.log(34 / 86) - math.log(14 / 106))
    # With one telling a speaker, z is the root of Pearson's chi-squared.
    assert row["z"] ** 2 == pytest.approx(stats.chi2_contingency([[30, 70], [10, 90]], correction=False).statistic)
    assert (row["party_speakers"], row["versus_speakers"], row["significant"]) == (30, 10, True)


@pytest.mark.parametrize("seed", range(4))
def test_every_pair_matches_the_definitions_and_is_antisymmetric(db, seed):
    tellings = random_tellings(seed)
    load(db, tellings)
    for legislature in ("house", "senate"):
        for party, versus in [("Red", "Blue"), ("Green", "Red"), ("Blue", "Green")]:
            expected = reference([t for t in tellings if t.legislature == legislature], party, versus)
            found, mirrored = leans(db, party, versus, legislature), leans(db, versus, party, legislature)
            assert found.keys() == expected.keys() == mirrored.keys()
            for narrative, values in expected.items():
                row, mirror = found[narrative], mirrored[narrative]
                assert {name: row[name] for name in values} == pytest.approx(values, rel=1e-6, abs=1e-9)
                assert (row["log_odds"], row["z"], row["q"]) == (-mirror["log_odds"], -mirror["z"], mirror["q"])
                assert row["party_speakers"] == mirror["versus_speakers"]


def test_plain_log_odds_stay_finite_where_a_party_is_silent(db):
    tellings = told(JOBS, "Red", range(6)) + told(JOBS, "Blue", range(2)) + told(OIL, "Blue", range(8))
    load(db, tellings + told(FLAG, "Red", range(4)), log_odds="plain")
    found = leans(db)
    assert found[JOBS]["log_odds"] == pytest.approx(math.log(6))
    assert found[JOBS]["z_unclustered"] == pytest.approx(math.log(6) / math.sqrt(1 / 6 + 1 / 4 + 1 / 2 + 1 / 8))
    assert found[OIL]["log_odds"] == pytest.approx(math.log(0.5 / 10.5) - math.log(8.5 / 2.5))
    filtered = partisan_narratives(db, Filters(legislatures=("house",)), Topic(agent="tax"), Contrast("Red"))
    assert filtered.values("log_odds") == [pytest.approx(math.log(6))]


def test_one_members_repetition_neither_makes_a_lean_nor_hides_one(db):
    shared = told(FLAG, "Red", range(15)) + told(FLAG, "Blue", range(15)) + told("a|b|c", "Blue", range(15))
    load(db, shared + told(OIL, "Red", [0], times=50) + told(JOBS, "Red", range(15)) + told(JOBS, "Red", [1], times=50))
    found = leans(db)
    assert found[OIL]["z_unclustered"] > 3
    assert (found[OIL]["party_statements"], found[OIL]["party_speakers"]) == (50, 1)
    assert found[OIL]["z"] <= 1
    assert {narrative for narrative, row in found.items() if row["significant"]} == {JOBS, "a|b|c"}
    assert partisan_narratives(db, limit=1).values("narrative") == ["tax kill job", "a b c"]


def test_members_with_pet_topics_give_no_false_discoveries(db):
    draw = random.Random(0)
    narratives = [f"e{number}|cut|tax" for number in range(60)]
    tellings = []
    for member in range(80):
        for narrative in draw.sample(narratives, 8):
            tellings += told(narrative, "Red" if member < 60 else "Blue", [member], int(draw.paretovariate(1.2)))
    load(db, tellings)
    rows = leans(db).values()
    assert sum(abs(row["z_unclustered"]) > 1.96 for row in rows) > 10
    assert sum(abs(row["z"]) > 1.96 for row in rows) <= 3
    assert not any(row["significant"] for row in rows)


def test_filters_give_what_a_corpus_of_only_those_speeches_would(db):
    tellings = random_tellings(5)
    load(db, tellings)
    filters = Filters(legislatures=("HOUSE",), parties=("green", "blue"), since=date(2002, 1, 1))
    found = partisan_narratives(db, filters, limit=None).records()
    kept = [t for t in tellings if t.legislature == "house" and (t.day or "") >= "2002"]
    assert {(row["party"], row["versus"]) for row in found} == {("Green", "Blue")}
    assert {f"{row['agent']}|{row['verb']}|{row['patient']}": row["z"] for row in found} == pytest.approx(
        {narrative: row["z"] for narrative, row in reference(kept, "Green", "Blue").items()}
    )


def test_a_roster_attribute_takes_the_place_of_party_on_each_day(db):
    before, after = "2001-01-01", "2003-01-01"
    load(db, told(JOBS, "Red", range(9), day=before) + told(OIL, "Red", range(9), day=after)
         + told(OIL, "Blue", range(7), day=before) + told(JOBS, "Blue", range(7), day=after))  # fmt: skip
    db.execute(
        """INSERT INTO speaker_attributes
           SELECT speaker_id, 'role',
                  CASE WHEN starts_with(speaker, 'Red') = early THEN 'government' ELSE 'opposition' END,
                  CASE WHEN NOT early THEN date '2002-01-01' END, CASE WHEN early THEN date '2001-12-31' END
           FROM speaker_records, unnest(ARRAY[true, false]) AS early"""
    )
    assert set(partisan_narratives(db).values("z")) == {0}
    contrast = Contrast("Government", by="role")
    found = partisan_narratives(db, contrast=contrast).select("narrative", "leans_to", "party_speakers", "significant")
    assert found.rows == [("tax kill job", "government", 16, True), ("oil make profit", "opposition", 0, True)]
    assert partisan_narratives(db, Filters(parties=("Blue",)), contrast=contrast).values("party_speakers") == [7, 0]
    with pytest.raises(HustingsError, match="party; chamber; role"):
        partisan_narratives(db, contrast=Contrast(by="gender"))


def test_speeches_stand_for_speakers_where_none_is_named(db):
    load(
        db, [Telling(story, None, party, None, legislature=None) for story, party in [(JOBS, "Red"), (OIL, "Blue")] * 9]
    )
    row = leans(db, legislature=None)[JOBS]
    assert (row["party_speakers"], row["z"]) == (9, pytest.approx(3))
    assert partisan_narratives(db).values("leans_to") == ["Blue", "Red"]

    db.execute("UPDATE speech_records SET speaker_label = 'Ms. LEE' WHERE party = 'Red'")
    refresh_analyses(db, NarrativeOptions())
    row = leans(db, legislature=None)[JOBS]
    assert row["party_speakers"] == 1 and row["z"] <= 1


def test_the_only_narrative_leans_nowhere(db):
    load(db, told(JOBS, "Red", range(5)) + told(JOBS, "Blue", range(2)))
    row = leans(db)[JOBS]
    assert (row["log_odds"], row["z"], row["z_unclustered"], row["q"]) == (0, 0, 0, 1)
    assert divisive_entities(db, min_narratives=1).values("divisiveness") == [0, 0]


@pytest.mark.parametrize(
    ("tellings", "message"),
    [
        (told(JOBS, None, range(3)), "No speech in this workspace has a party"),
        (told(JOBS, "Red", range(3)) + told(OIL, None, range(3)), "Nothing to compare"),
        (told(JOBS, "Red", range(3)) + told(JOBS, "Blue", range(3), legislature="senate"), "Nothing to compare"),
    ],
)
def test_without_two_parties_in_a_legislature_it_says_so(db, tellings, message):
    assert load(db, tellings)["party_comparisons"] == 0
    assert significant_leans(db) == {}
    with pytest.raises(NothingToCompare, match=message):
        partisan_narratives(db)


def test_divisiveness_follows_its_definition(db):
    tellings = [t._replace(legislature="house") for t in random_tellings(2, count=600)]
    load(db, tellings)
    narratives = reference(tellings, "Red", "Blue")
    pair = [t for t in tellings if t.counted and t.party in ("Red", "Blue")]
    totals = Counter(t.party for t in pair)
    found = divisive_entities(db, contrast=Contrast("Red", "Blue"), min_narratives=2).records()
    assert len(found) > 3
    assert [row["divisiveness"] for row in found] == sorted((row["divisiveness"] for row in found), reverse=True)
    for row in found:
        about = [t for t in pair if row["entity"] in t.narrative.split("|")[::2]]
        sides = Counter(t.party for t in about)
        own, _ = monroe(sides["Red"], totals["Red"], sides["Blue"], totals["Blue"])
        tellers = Counter(narrative for narrative, _ in {(t.narrative, t.speaker) for t in about})
        averaged = {text.replace("|", " "): narratives[text] for text, count in tellers.items() if count >= 5}
        assert row["divisiveness"] == pytest.approx(mean(abs(n["log_odds"]) for n in averaged.values()) - abs(own))
        for name, sign in (("party_narrative", 1), ("versus_narrative", -1)):
            best = max(sign * n["z"] for n in averaged.values())
            assert sign * averaged[row[name]]["z"] == pytest.approx(best) if best > 0 else row[name] is None
    filtered = divisive_entities(db, Filters(legislatures=("house",)), Contrast("Red", "Blue"), min_narratives=2)
    assert filtered.values("divisiveness") == pytest.approx([row["divisiveness"] for row in found])

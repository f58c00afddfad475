import { rowChart } from "charts.js";
import { chosen, filters, report, spoken } from "data.js";
import { absent, counted, decimal, signed, whole } from "dom.js";
import { QUIET } from "drawing.js";
import { figure } from "figure.js";
import { comparisons, partyColour } from "parties.js";
import { command, from, scoped, sqlFile, sqlValue } from "queries.js";
import { openNarratives } from "quotations.js";

const TITLE = "Where the parties differ";
const LEAN_COLUMNS = [
  "narrative_id",
  "narrative",
  "legislature",
  "party",
  "versus",
  "leans_to",
  "log_odds",
  "low",
  "high",
  "z",
  "q",
  "significant",
  "party_statements",
  "versus_statements",
  "party_speakers",
  "versus_speakers",
];
const DIVISIVE_COLUMNS = [
  "entity",
  "legislature",
  "party",
  "versus",
  "divisiveness",
  "mean_abs_log_odds",
  "entity_log_odds",
  "narratives",
  "party_narrative",
  "versus_narrative",
];

const inLegislature = ({ legislature }) => (legislature === null ? {} : { legislatures: [legislature] });
const bothSides = (pair) => filters({ ...inLegislature(pair), parties: [pair.party, pair.versus] });
const named = ({ party, versus, legislature }) =>
  `${party} and ${versus}${legislature && comparisons().length > 1 ? `, ${legislature}` : ""}`;

function queries(pair, words, query) {
  const limits = filters({ ...inLegislature(pair), parties: [] });
  const { party, versus, legislature } = pair;
  const relations = [
    ["partisanship_records", sqlFile("partisanship", { prior_weight: report.prior_weight })],
    [
      "narrative_partisanship",
      `${from(sqlFile("narrative_partisanship"))}\nWHERE party = ${sqlValue(party)} AND ` +
        `versus = ${sqlValue(versus)} AND legislature IS NOT DISTINCT FROM ${sqlValue(legislature)}`,
    ],
  ];
  return {
    commands: command(["narratives", ...words, "--party", party, "--versus", versus], limits),
    sql: scoped(limits, query, { relations }),
  };
}

function partisan(pair) {
  const { party, versus, leans, significant } = pair;
  const title = `The most partisan narratives: ${named(pair)}`;
  if (!leans.length) return absent(title, "The two parties tell every narrative at the same rate.");
  const row = (lean) => ({
    label: lean.narrative,
    value: lean.log_odds,
    low: lean.low,
    high: lean.high,
    colour: partyColour(lean.leans_to),
    hollow: !lean.significant,
    text: `${signed(lean.log_odds)} · ${party} ${whole(lean.party_statements)}, ${versus} ${whole(lean.versus_statements)}`,
    description:
      `${lean.narrative}: log-odds ${signed(lean.log_odds)} (${decimal(lean.low)} to ${decimal(lean.high)}), z ${decimal(lean.z)}, ` +
      `${lean.significant ? "" : "not "}significant. ${party}: ${counted(lean.party_statements, "telling")} by ${whole(lean.party_speakers)}. ` +
      `${versus}: ${counted(lean.versus_statements, "telling")} by ${whole(lean.versus_speakers)}`,
    open: () =>
      openNarratives(
        lean.narrative,
        [{ ...lean, statements: lean.party_statements + lean.versus_statements }],
        bothSides(pair),
      ),
  });
  const side = (name) => {
    const rows = leans.filter((lean) => lean.leans_to === name).map(row);
    return rows.length ? [{ heading: `Leaning ${name}` }, ...rows] : [];
  };
  const reach = Math.ceil(Math.max(...leans.flatMap(({ low, high }) => [-low, high])));
  return figure({
    name: "partisan",
    title,
    caption:
      "How much more one party tells a narrative than the other, with a 95% interval and each party’s tellings. The surest leans come first. Select a row to read its quotations.",
    notice:
      !significant.length &&
      "No lean is significant here, so any of these could be chance. It takes many different speakers to show that a party leans, and not only some members.",
    drawing: rowChart([...side(party), ...side(versus)], {
      title: `← ${versus}\u2003log-odds\u2003${party} →`,
      mark: "dot",
      domain: [-reach, reach],
      legend: [
        { label: "Significant", colour: QUIET },
        { label: "Not significant", colour: QUIET, hollow: true },
      ],
    }),
    notes: [
      `Significant at a false discovery rate of 5%: ${significant.length ? counted(significant.length, "narrative") + " in all" : "none"}. ` +
        "Intervals come from a test clustered by speaker. They do not allow for the many narratives tested, so one can leave out 0 without being significant.",
    ],
    columns: LEAN_COLUMNS,
    rows: leans,
    queries: queries(
      pair,
      ["partisan"],
      "SELECT *, log_odds - 1.959964 * log_odds / z AS low, log_odds + 1.959964 * log_odds / z AS high\n" +
        "FROM narrative_partisanship WHERE z <> 0 ORDER BY abs(z) DESC",
    ),
  });
}

function divisive(pair) {
  const title = `The most divisive entities: ${named(pair)}`;
  if (!pair.divisive.length)
    return absent(title, "There are too few to rank: an entity needs five narratives that five speakers each tell.");
  const rows = pair.divisive.map((entity) => ({
    label: entity.entity,
    value: entity.divisiveness,
    text: `${decimal(entity.divisiveness)} · ${counted(entity.narratives, "narrative")}`,
    open: () =>
      openNarratives(
        `${entity.entity}: each party’s most slanted narrative`,
        entity.narrative_ids.filter(Boolean).map((narrative_id) => ({ narrative_id })),
        bothSides(pair),
      ),
  }));
  return figure({
    name: "divisive",
    title,
    caption:
      "Entities of which both parties speak, but say different things. Select a row to read each party’s most slanted narrative about it.",
    drawing: rowChart(rows, { title: "Divisiveness" }),
    notes: [
      "The mean absolute log-odds of an entity’s narratives, less that of all their tellings together. It has no test: with few narratives, a high score can be chance.",
    ],
    columns: DIVISIVE_COLUMNS,
    rows: pair.divisive,
    queries: queries(
      pair,
      ["divisive", "--limit", rows.length],
      `${from(sqlFile("entity_divisiveness"))}\nWHERE narratives >= 5 ORDER BY divisiveness DESC`,
    ),
  });
}

export function partiesView() {
  const pairs = comparisons();
  if (pairs.length) return Promise.all(pairs.flatMap((pair) => [partisan(pair), divisive(pair)]));
  if (!spoken.some(({ party }) => party !== null))
    return absent(TITLE, "None of these speeches has a party, so there is nothing to compare.");
  const small =
    chosen.party === null
      ? ""
      : ` This file also leaves out parties with under ${100 * report.smallest_party_share}% of the tellings. ` +
        `For those, run: ${command(["narratives", "partisan"], filters())}`;
  return absent(
    TITLE,
    `There is nothing to compare: that takes two parties that tell narratives in the same legislature and period.${small}`,
  );
}

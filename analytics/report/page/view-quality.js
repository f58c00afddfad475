import { rowChart, trend } from "charts.js";
import { chosen, during, filters, legislatures, setting, texts, within } from "data.js";
import { absent, choice, compare, controls, counted, dated, decimal, el, listed } from "dom.js";
import { extent } from "drawing.js";
import { figure } from "figure.js";
import { accuracyNote, f1Text, indicatorName, measured } from "indicators.js";
import { NEUTRAL, partyColour } from "parties.js";
import { command, condition, from, sqlFile, sqlValue } from "queries.js";
import { show } from "quotations.js";

const state = { indicator: "score", adjusted: false, legislature: undefined };
const MEASURES = [
  "indicator",
  "speeches",
  "sittings",
  "mean",
  "low",
  "high",
  "adjusted_mean",
  "adjusted_low",
  "adjusted_high",
];
const INTERVALS =
  "Lines are 95% intervals for variation between sittings. They leave out the model’s error. A hollow dot rests on one sitting, and so has no interval. The chair is not counted.";

const place = (legislature) => legislature ?? "No legislature";
const amount = (indicator, value) => (indicator === "score" ? decimal(value) : `${decimal(100 * value, 1)}%`);
const axis = (indicator) =>
  indicator === "score" ? { title: "Mean score, from 0 to 12" } : { title: "Share of turns", format: ".1~%" };

/** The rows of one grouping under the page's filters. `analytics/report/quality.py` explains their labels. */
function grouped({ shares }, grouping) {
  const [party, period] = [chosen.party === null ? "*" : `=${chosen.party}`, String(chosen.period ?? "*")];
  const { since, until } = filters();
  const overlaps = (step) => (!since || during(step).until >= since) && (!until || during(step).since <= until);
  return shares
    .filter(
      (row) =>
        row.grouping === grouping &&
        [null, row.legislature].includes(chosen.legislature) &&
        (row.party === party || (grouping === "party" && party === "*")) &&
        (grouping === "step" ? overlaps(row.period) : row.period === period),
    )
    .map((row) => ({ ...row, party: row.party.startsWith("=") ? row.party.slice(1) : null }))
    .sort((a, b) => legislatures.indexOf(a.legislature) - legislatures.indexOf(b.legislature));
}

function openEvidence({ evidence }, title, row, isOfGroup) {
  const found = within(evidence, filters())
    .filter(
      (one) =>
        one.legislature === row.legislature && isOfGroup(one) && ["score", one.indicator].includes(row.indicator),
    )
    .map((one) => ({ ...one, about: `${indicatorName(one.indicator)} · probability ${decimal(one.probability)}` }));
  show(
    title,
    found.length
      ? `A sample of ${counted(found.length, "sentence")}, drawn by lot. Each is the one that most supports an indicator that the model found in a turn.`
      : "This file holds a sample of evidence, and none for this group. In Postgres, the view “dqi_evidence” has it all.",
    found,
  );
}

function point(data, row, label, isOfGroup = () => true) {
  const [value, low, high] = ["mean", "low", "high"].map((name) => row[state.adjusted ? `adjusted_${name}` : name]);
  const [shown, turns] = [amount(row.indicator, value), counted(row.speeches, "turn")];
  const interval = low === null ? "" : ` (${amount(row.indicator, low)} to ${amount(row.indicator, high)})`;
  const title = [...new Set([indicatorName(row.indicator), label])].join(": ");
  return {
    label,
    value,
    low,
    high,
    shown,
    hollow: low === null,
    text: `${shown} · ${turns}`,
    description: `${title}: ${shown}${interval}, ${turns}`,
    open: () => openEvidence(data, title, row, isOfGroup),
  };
}

function queries(by, indicators, limits = filters()) {
  const groups = `SELECT * FROM dqi_groups WHERE ${condition(limits, `grouped_by = ${sqlValue(by)}`)}`;
  return {
    commands: command(
      ["dqi", "shares", "--by", by, ...(indicators.length > 1 ? [] : ["--indicator", indicators[0]])],
      limits,
    ),
    sql: `WITH dqi_groups AS (${groups})\n${from(sqlFile("dqi_shares"))}\nWHERE indicator IN ${sqlValue(indicators)}`,
  };
}

const only = (legislature) => filters(legislature === null ? {} : { legislatures: [legislature] });
const subject = () => indicatorName(state.indicator) + (state.adjusted ? ", adjusted for length," : "");

function accuracyOf(data, rows) {
  const { rules, acceptable_f1 } = data.codebook;
  const summary = (legislature) => {
    const tests = Object.keys(rules)
      .filter((name) => ["score", name].includes(state.indicator))
      .map((name) => measured(data.accuracy, legislature, name));
    if (tests.includes(null)) return "not measured for the model in use";
    const [least, most] = extent(tests.map(({ f1 }) => f1));
    const bases = [...new Set(tests.map(({ basis }) => basis))].join(", or ");
    if (tests.length > 1)
      return `F1 from ${decimal(least)} to ${decimal(most)} over the twelve indicators, in ${bases}`;
    return `${f1Text(tests[0], acceptable_f1)}, 95% interval ${decimal(tests[0].f1_low)} to ${decimal(tests[0].f1_high)}, in ${bases}`;
  };
  const alike = Map.groupBy(new Set(rows.map(({ legislature }) => legislature)), summary);
  return [...alike]
    .map(([text, names]) => `Model accuracy${alike.size > 1 ? ` for ${listed(names.map(place))}` : ""}: ${text}.`)
    .join(" ");
}

/** For a figure that has room for only one legislature. */
function oneLegislature(all, label) {
  const groups = Map.groupBy(all, ({ legislature }) => legislature);
  const names = [...groups.keys()];
  const legislature = groups.has(state.legislature) ? state.legislature : names[0];
  const picker =
    names.length > 1 &&
    controls(
      choice(
        label,
        names.map((name) => [name, place(name)]),
        legislature,
        setting(state, "legislature"),
      ),
    );
  return { legislature, rows: groups.get(legislature), picker };
}

function profile(data, all) {
  const { rules, negative, acceptable_f1 } = data.codebook;
  const { legislature, rows: own, picker } = oneLegislature(all, "In");
  const rows = own
    .filter((row) => row.indicator !== "score")
    .map((row) => ({ ...row, test: measured(data.accuracy, legislature, row.indicator) }))
    .map((row) => ({ ...row, model_f1: row.test?.f1, model_f1_from: row.test?.basis }))
    .sort((a, b) => b.mean - a.mean);
  const group = (heading, lowers) => [
    { heading },
    ...rows
      .filter((row) => negative.includes(row.indicator) === lowers)
      .map((row) => {
        const made = point(data, row, indicatorName(row.indicator));
        return {
          ...made,
          colour: lowers ? "#8a4b08" : undefined,
          text: `${made.shown} · ${f1Text(row.test, acceptable_f1)}`,
        };
      }),
  ];
  return figure({
    name: "indicators",
    title: `How they deliberate${legislature ? `: ${legislature}` : ""}${state.adjusted ? ", adjusted for length" : ""}`,
    caption: `The share of ${counted(rows[0].speeches, "turn")} with each indicator of the Discourse Quality Index, as a model estimates it, beside that model’s accuracy. Select a row to read its evidence.`,
    controls: picker,
    drawing: rowChart([...group("Raise the score", false), ...group("Lower the score", true)], {
      ...axis("share"),
      mark: "dot",
      domain: [0, 1],
    }),
    notes: [
      INTERVALS,
      accuracyNote(
        rows.map(({ test }) => test),
        acceptable_f1,
      ),
    ],
    columns: ["legislature", ...MEASURES, "model_f1", "model_f1_from"],
    rows,
    queries: queries("legislature", Object.keys(rules), only(legislature)),
  });
}

function byLegislature(data, rows) {
  return (
    rows.length > 1 &&
    figure({
      name: "quality-by-legislature",
      title: `${subject()} by legislature`,
      caption: accuracyOf(data, rows),
      drawing: rowChart(
        rows.map((row) => point(data, row, place(row.legislature))),
        { ...axis(state.indicator), mark: "dot" },
      ),
      notes: [INTERVALS],
      columns: ["legislature", ...MEASURES],
      rows,
      queries: queries("legislature", [state.indicator]),
    })
  );
}

function byParty(data, all) {
  const title = `${subject()} by party`;
  const withParties = new Set(all.filter(({ party }) => party !== null).map(({ legislature }) => legislature));
  const rows = all.filter(({ legislature }) => withParties.has(legislature));
  if (!rows.length) return absent(title, "None of these turns has a party.");
  const groups = Map.groupBy(rows, ({ legislature }) => legislature);
  const points = [...groups].flatMap(([legislature, members]) => [
    ...(all.some((row) => row.legislature !== legislature) ? [{ heading: place(legislature) }] : []),
    ...members
      .sort((a, b) => b.speeches - a.speeches)
      .map((row) => ({
        ...point(data, row, row.party ?? "No party", ({ party }) => party === row.party),
        colour: row.party === null ? NEUTRAL : partyColour(row.party),
      })),
  ]);
  return figure({
    name: "quality-by-party",
    title,
    caption: accuracyOf(data, rows),
    drawing: rowChart(points, { ...axis(state.indicator), mark: "dot" }),
    notes: [INTERVALS],
    columns: ["legislature", "party", ...MEASURES],
    rows,
    queries: queries("party", [state.indicator]),
  });
}

function byPeriod(data, all) {
  const title = `${subject()} by ${data.unit}`;
  if (!all.length) return absent(title, "None of these turns has a date.");
  const { legislature, rows, picker } = oneLegislature(all, "Trend in");
  return figure({
    name: "quality-by-period",
    title: title + (picker && legislature ? `: ${legislature}` : ""),
    caption: accuracyOf(data, rows),
    controls: picker,
    drawing: trend(
      rows
        .sort((a, b) => compare(a.period, b.period))
        .map((row) => ({
          ...point(data, row, dated(row.period), ({ date }) => date?.startsWith(row.period)),
          period: row.period,
        })),
      { ...axis(state.indicator), colour: chosen.party === null ? undefined : partyColour(chosen.party) },
    ),
    notes: [INTERVALS],
    columns: ["legislature", "period", ...MEASURES],
    rows,
    queries: queries(data.unit, [state.indicator], only(legislature)),
  });
}

export async function qualityView() {
  const data = await texts();
  const overall = grouped(data, "legislature");
  if (!overall.length)
    return absent("How they deliberate", "No member’s turn in English has been scored within these filters.");
  const { rules } = data.codebook;
  const picked = (rows) => rows.filter(({ indicator }) => indicator === state.indicator);
  const comparing = el(
    "section",
    { class: "comparing" },
    controls(
      choice(
        "Compare",
        ["score", ...Object.keys(rules)].map((name) => [name, indicatorName(name)]),
        state.indicator,
        setting(state, "indicator"),
      ),
      choice(
        "Length of turns",
        [
          [false, "as spoken"],
          [true, "adjusted for"],
        ],
        state.adjusted,
        setting(state, "adjusted"),
      ),
    ),
    el(
      "p",
      { class: "note" },
      rules[state.indicator] ??
        "The score starts at 2, gains a point for each of ten indicators and loses one for each of two.",
      " Longer turns have room for more, so adjust for length where groups differ in how long they speak.",
    ),
  );
  return Promise.all([
    profile(data, overall),
    comparing,
    byLegislature(data, picked(overall)),
    byParty(data, picked(grouped(data, "party"))),
    byPeriod(data, picked(grouped(data, "step"))),
  ]);
}

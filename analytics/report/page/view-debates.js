import { admits, chosen, filters, legislatures, report, setting, texts } from "data.js";
import { absent, choice, compare, controls, counted, dated, decimal, present, whole } from "dom.js";
import { INK, QUIET, RULE, field, isNarrow, key, layer, pageWidth, targets } from "drawing.js";
import { figure } from "figure.js";
import { accuracyNote, f1Text, indicatorName, measured } from "indicators.js";
import { NEUTRAL, partyColour } from "parties.js";
import { sqlValue } from "queries.js";
import { show } from "quotations.js";

const TITLE = "A debate, turn by turn";
const state = { debate: null };
const [ROW, HEAD] = [22, 128];

const heading = ({ debate }) => debate ?? "Untitled sitting";
const colour = ({ is_chair, party }) => (is_chair ? "#c4c7cc" : party === null ? NEUTRAL : partyColour(party));
const who = ({ speaker, party, is_chair }) =>
  `${speaker ?? "Unnamed speaker"}${is_chair ? " (chair)" : party ? ` (${party})` : ""}`;

function openTurn(data, debate, turn) {
  const source = { ...turn, date: debate.date, legislature: debate.legislature };
  const evidence = Object.keys(data.codebook.rules).map(
    (indicator, n) =>
      turn.evidence[n] && {
        ...source,
        text: turn.evidence[n],
        about:
          `${indicatorName(indicator)} · probability ${decimal(turn.probabilities[n])} · model ` +
          f1Text(measured(data.accuracy, debate.legislature, indicator), data.codebook.acceptable_f1),
      },
  );
  const summary =
    `Score ${turn.score} of 12. ` +
    (turn.is_english ? "" : "The turn is mostly not in English, so do not rely on this. ") +
    (present(evidence).length
      ? "For each indicator found, the sentence that most supports it."
      : "The model found no indicator.");
  show(who(turn), summary, [{ ...source, about: "How the turn begins", text: turn.opening }, ...present(evidence)]);
}

/** Turns run down the page, so that each has room for its speaker's name at any width. */
function strip(data, debate) {
  const { rules, negative } = data.codebook;
  const [width, narrow] = [pageWidth(), isNarrow()];
  const sides = new Map(
    debate.shown.map((turn) => [turn.is_chair ? "Chair" : (turn.party ?? "No party"), colour(turn)]),
  );
  const legend = key(
    [...sides].map(([label, hue]) => ({ label, colour: hue })),
    width,
  );
  const [left, step, top] = [
    narrow ? width - 12 * 15 - 44 : Math.min(300, width * 0.3),
    narrow ? 15 : 24,
    legend.height + HEAD,
  ];
  const names = Object.keys(rules);
  const columns = [...names.filter((name) => !negative.includes(name)), ...negative].map((name, n) => ({
    place: names.indexOf(name),
    lowers: negative.includes(name),
    x: left + (n + 0.5) * step,
    label: indicatorName(name).replace(/ \(.*/, ""),
  }));
  const [scoreLeft, scoreWidth] = [left + 12 * step + (narrow ? 20 : 34), narrow ? 24 : 108];
  const turns = debate.shown.map((turn, n) => ({
    ...turn,
    y: top + (n + 0.5) * ROW,
    colour: colour(turn),
    end: scoreLeft + (scoreWidth * turn.score) / 12,
    label: narrow ? (turn.speaker ?? "Unnamed") : who(turn),
    words: turn.opening.replace(/\s+/g, " "),
    description: `Turn ${n + 1}, ${who(turn)}: score ${turn.score}. ${names
      .filter((_, at) => turn.evidence[at])
      .map(indicatorName)
      .join(", ")}`,
    open: () => openTurn(data, debate, turn),
  }));
  const found = turns.flatMap(({ y, evidence, colour: fill }) =>
    columns
      .filter(({ place }) => evidence[place])
      .map(({ x, lowers }) => ({ x, y, fill, shape: lowers ? "triangle-down" : "circle" })),
  );
  const [y, bottom, opening] = [field("y"), top + turns.length * ROW, scoreLeft + scoreWidth + 12];
  const head = { y: top - 6, fontSize: 12, fill: QUIET };
  return {
    width,
    height: bottom + 4,
    layers: [
      ...legend.layers,
      layer("rule", columns, { x: field("x"), y: top, y2: bottom, stroke: RULE }),
      layer("text", [...columns, ...(narrow ? [{ x: scoreLeft, label: "Score" }] : [])], {
        ...head,
        x: field("x"),
        text: field("label"),
        angle: narrow ? -90 : -60,
      }),
      layer(
        "text",
        narrow
          ? []
          : [
              { x: scoreLeft + 24, label: "Score, 0 to 12" },
              { x: opening, label: "How the turn begins" },
            ],
        { ...head, y: top - 10, x: field("x"), text: field("label") },
      ),
      targets("rect", turns, { x: 0, x2: width, yc: y, height: ROW }),
      layer("text", turns, { x: 0, y, text: field("label"), limit: left - 6, fontSize: narrow ? 12 : 13 }),
      layer("symbol", found, { x: field("x"), y, fill: field("fill"), shape: field("shape"), size: narrow ? 90 : 130 }),
      layer("text", turns, { x: scoreLeft - 5, y, text: field("score"), align: "right", fontSize: 12, fill: INK }),
      layer("rect", turns, { x: scoreLeft, x2: field("end"), yc: y, height: 12, fill: field("colour") }),
      layer("text", narrow ? [] : turns, {
        x: opening,
        y,
        text: field("words"),
        limit: width - opening,
        fontSize: 12,
        fill: QUIET,
      }),
    ],
  };
}

export async function debatesView() {
  const data = await texts();
  const limits = filters();
  const offered = data.debates.chosen.filter((debate) =>
    debate.shown.some(({ party }) => admits(limits, debate.legislature, party, debate.date)),
  );
  if (!offered.length) {
    return absent(
      TITLE,
      data.debates.in_all
        ? `This file holds ${data.debates.chosen.length} of ${counted(data.debates.in_all, "debate")}, and none is within these filters.`
        : "No debate can be shown: that takes two or more scored turns of a sitting, with their positions.",
    );
  }
  const debate = offered.includes(state.debate) ? state.debate : offered[0];
  const options = offered
    .toSorted((a, b) => compare(a.legislature, b.legislature) || compare(a.date, b.date))
    .map((one) => [
      one,
      present([
        legislatures.length > 1 && one.legislature,
        one.date && dated(one.date),
        heading(one).slice(0, 80),
      ]).join(" · "),
    ]);
  const names = Object.keys(data.codebook.rules);
  const tests = names.map((name) => measured(data.accuracy, debate.legislature, name));
  const isThinned = report.filters.parties.length + report.filters.speaker_ids.length > 0;
  return figure({
    name: "debate",
    title: present([heading(debate), debate.date && dated(debate.date)]).join(" · "),
    caption:
      "Each row is a turn, in speaking order, and each mark an indicator that the model found in it. Triangles lower the score. Select a turn to read the evidence.",
    controls: controls(choice("Debate", options, debate, setting(state, "debate"))),
    notice: present([
      debate.shown.length < debate.turns &&
        `These are the first ${debate.shown.length} of its ${whole(debate.turns)} turns.`,
      isThinned && "This file has only some speakers’ turns, so others may have spoken between these.",
      chosen.party !== null &&
        !isThinned &&
        "The party filter picks debates in which that party speaks; every party’s turns are shown.",
    ]).join(" "),
    drawing: strip(data, debate),
    notes: [
      `This file holds ${data.debates.chosen.length} of ${counted(data.debates.in_all, "debate")}: those with the most speakers in each legislature and period.`,
      `${names.map((name, n) => `${indicatorName(name)}: ${f1Text(tests[n], data.codebook.acceptable_f1)}`).join("; ")}. ${accuracyNote(tests, data.codebook.acceptable_f1)}`,
    ],
    columns: ["speech_id", "position", "speaker", "party", "is_chair", "score", ...names],
    rows: debate.shown.map((turn) => ({
      ...turn,
      ...Object.fromEntries(names.map((name, n) => [name, Number(Boolean(turn.evidence[n]))])),
    })),
    queries: {
      sql:
        "SELECT speech_id, s.position, s.speaker, s.party, d.score, e.indicator, e.probability, e.text AS evidence\n" +
        "FROM speeches s JOIN dqi_scores d USING (speech_id) LEFT JOIN dqi_evidence e USING (speech_id)\n" +
        `WHERE s.sitting = ${sqlValue(debate.sitting)} AND s.debate IS NOT DISTINCT FROM ${sqlValue(debate.debate)}\nORDER BY s.position, e.indicator`,
    },
  });
}

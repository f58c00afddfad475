import { rowChart } from "charts.js";
import { NO_NARRATIVES, counts, partialNotice } from "counting.js";
import { filters, setting } from "data.js";
import { absent, choice, compare, controls, counted, signed } from "dom.js";
import { ACCENT } from "drawing.js";
import { figure } from "figure.js";
import { command } from "queries.js";
import { COUNT_COLUMNS, countRow, countsSql, tellingsText } from "view-narratives.js";

const TITLE = "The most negative and the most positive narratives";
const EACH_END = 10;
const state = { least: null };

export function sentimentView() {
  const scored = counts().told.filter(({ sentiment }) => sentiment !== null);
  if (!scored.length) return absent(TITLE, NO_NARRATIVES);
  const toldAtLeast = (least) => scored.filter(({ statements }) => statements >= least);
  const thresholds = [1, 3, 5, 10, 20, 50].filter((least) => toldAtLeast(least).length);
  const usual = thresholds.findLast((least) => least <= 20 && toldAtLeast(least).length >= 4 * EACH_END) ?? 1;
  const least = thresholds.includes(state.least) ? state.least : usual;
  const end = (sign) =>
    toldAtLeast(least)
      .filter(({ sentiment }) => sign * sentiment > 0)
      .sort(
        (a, b) =>
          sign * (b.sentiment - a.sentiment) || b.statements - a.statements || compare(a.narrative, b.narrative),
      )
      .slice(0, EACH_END);
  const [negative, positive] = [end(-1), end(1)];
  const threshold = choice(
    "Told at least",
    thresholds.map((n) => [n, counted(n, "time")]),
    least,
    setting(state, "least"),
  );
  if (!negative.length && !positive.length)
    return [absent(TITLE, "All these narratives score 0."), controls(threshold)];
  const group = (heading, rows, colour) =>
    rows.length
      ? [
          { heading },
          ...rows.map((row) => ({
            ...countRow(row),
            value: row.sentiment,
            colour,
            text: `${signed(row.sentiment)} · ${tellingsText(row)}`,
          })),
        ]
      : [];
  const words = ["narratives", "sentiment", "--min-statements", least, "--limit", EACH_END];
  return figure({
    name: "sentiment",
    title: TITLE,
    caption:
      "The mean tone of the sentences that tell each narrative, from −1 to +1. Select a row to read its quotations.",
    controls: controls(threshold),
    drawing: rowChart([...group("Most negative", negative, "#8a4b08"), ...group("Most positive", positive, ACCENT)], {
      title: "Mean VADER score",
      domain: [-1, 1],
    }),
    notes: [
      "VADER scores a whole sentence from a list of words. It measures tone, not whether the speaker approves.",
      partialNotice(),
    ],
    columns: COUNT_COLUMNS,
    rows: [...negative, ...positive],
    queries: {
      commands: [command(words, filters()), command([...words, "--positive"], filters())],
      sql: countsSql([...negative, ...positive]),
    },
  });
}

// The frame of every figure: its caption, its downloads and the queries behind it.

import { chosen, report } from "data.js";
import { dated, el, link, present } from "dom.js";
import { draw, toSvg } from "drawing.js";

/** The rule of `schema.spreadsheets`: text that a spreadsheet would take for a formula gets an apostrophe. */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^'*[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: `hustings-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadCsv(name, columns, rows) {
  const lines = [
    [...columns, "source"],
    ...rows.map((row) => [...columns.map((column) => row[column]), source().join("; ")]),
  ];
  // Without the byte-order mark, Excel misreads accents.
  download(`${name}.csv`, "text/csv", `\ufeff${lines.map((line) => line.map(cell).join(",")).join("\r\n")}\r\n`);
}

/** The filters that the file was written with, in words. */
export function reportLimits() {
  const { legislatures, parties, speakers, since, until, stances } = report.filters;
  return present([
    ...legislatures,
    ...parties,
    ...speakers,
    since && `from ${dated(since)}`,
    until && `to ${dated(until)}`,
    stances.join() !== "stated,modal" && `stance ${stances.join(" or ")}`,
  ]);
}

function source() {
  const period = report.periods[chosen.period];
  const limits = present([reportLimits(), chosen.legislature, chosen.party, period && dated(period.label)]);
  return [limits.join(", ") || "All speeches", report.citation];
}

function queriesPanel({ commands, sql, cypher }) {
  const block = (label, kind, text) =>
    text && [el("p", { class: "note" }, label), el("pre", { class: kind, tabindex: 0 }, text)];
  return el(
    "div",
    { hidden: true },
    block("Command", "command", present([commands]).join("\n")),
    block("Cypher", "cypher", cypher),
    block("SQL", "sql", sql),
  );
}

/** `caption` and `notes` may be text or elements. `rows` and `columns` are what the CSV holds. */
export async function figure({ name, title, caption, notice, controls, drawing, notes = [], columns, rows, queries }) {
  const [chart, panel] = [el("div", { class: "chart" }), queriesPanel(queries)];
  await draw(drawing, chart);
  chart.setAttribute("role", "group");
  chart.setAttribute("aria-label", `${title}. Arrow keys move, Enter opens.`);
  chart.removeAttribute("aria-roledescription");
  const toggle = ({ target }) => target.setAttribute("aria-expanded", !panel.toggleAttribute("hidden"));
  return el(
    "figure",
    { "data-name": name },
    el("figcaption", {}, el("h2", {}, title), el("p", {}, caption)),
    controls,
    notice && el("p", { class: "notice" }, notice),
    chart,
    present(notes).map((note) => el("p", { class: "note" }, note)),
    el(
      "div",
      { class: "tools" },
      link("Data (CSV)", () => downloadCsv(name, columns, rows)),
      link("Figure (SVG)", async () => download(`${name}.svg`, "image/svg+xml", await toSvg(drawing, title, source()))),
      link(queries.cypher ? "Show Cypher and SQL" : "Show SQL", toggle, { "aria-expanded": "false" }),
    ),
    panel,
  );
}

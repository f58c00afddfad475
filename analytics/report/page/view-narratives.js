import { barsOverTime, rowChart } from "charts.js";
import { NO_NARRATIVES, counts, partialNotice, timeline } from "counting.js";
import { bySpeeches, during, filters, setting, spoken, total, within } from "data.js";
import { absent, choice, controls, counted, dated, decimal, el, form, searchBox, whole } from "dom.js";
import { figure } from "figure.js";
import { command, from, scoped, sqlFile } from "queries.js";
import { openNarrative, openNarratives } from "quotations.js";

const state = { words: "", limit: 15, per: null };
const FOLLOWED = 5;
const MOST_BARS = 400;

export const COUNT_COLUMNS = [
  "narrative_id",
  "narrative",
  "agent",
  "verb",
  "patient",
  "statements",
  "speakers",
  "sentiment",
];
export const tellingsText = ({ statements, speakers }) =>
  counted(statements, "telling") + (speakers ? ` by ${counted(speakers, "speaker")}` : "");
export const countRow = (narrative) => ({
  label: narrative.narrative,
  value: narrative.statements,
  text: tellingsText(narrative),
  open: () => openNarrative(narrative),
});
export const countsSql = (rows) =>
  scoped(filters(), from(sqlFile("counts")), { ids: rows.map(({ narrative_id }) => narrative_id) });
const naming = (rows) => rows.flatMap(({ narrative_id }) => ["--narrative", narrative_id]);

function mostTold(found, search) {
  const rows = found.slice(0, state.limit);
  return figure({
    name: "narratives",
    title: state.words ? `The most told narratives with “${state.words}”` : "The most told narratives",
    caption:
      "A narrative is an agent, a verb and a patient (what is acted on) that recur together. Each time that one is said is a telling. Select a row to read its quotations.",
    controls: controls(
      search,
      choice(
        "Show",
        [15, 40, 100].map((n) => [n, `top ${n}`]),
        state.limit,
        setting(state, "limit"),
      ),
    ),
    drawing: rowChart(rows.map(countRow), { title: "Tellings", format: ",d" }),
    notes: [`${whole(rows.length)} of ${counted(found.length, "narrative")}.`, partialNotice()],
    columns: COUNT_COLUMNS,
    rows,
    queries: {
      commands: command(["narratives", ...(state.words ? naming(rows) : []), "--limit", rows.length], filters()),
      sql: countsSql(rows),
    },
  });
}

function overTime(followed) {
  const title = "Narratives over time";
  const speeches = within(spoken, filters());
  const days = speeches
    .map(({ date }) => date)
    .filter(Boolean)
    .sort();
  if (!days.length) return absent(title, "None of these speeches has a date.");
  const span = (Date.parse(days.at(-1)) - Date.parse(days[0])) / (24 * 3600 * 1000) + 1;
  const bars = { year: span / 365, month: span / 30, day: span };
  const units = Object.keys(bars).filter((unit) => unit === "year" || bars[unit] <= MOST_BARS);
  const per = units.includes(state.per) ? state.per : (units.findLast((unit) => bars[unit] <= 100) ?? "year");
  const rows = timeline(followed, per);
  const undated = total(
    speeches.filter(({ date }) => !date),
    "speeches",
  );
  return figure({
    name: "timeline",
    title,
    caption: `Tellings per 10,000 sentences in each ${per}, for the first ${followed.length === 1 ? "narrative" : `${followed.length} narratives`} above. Search there to follow others.`,
    controls:
      units.length > 1 &&
      controls(
        choice(
          "By",
          units.map((unit) => [unit, unit]),
          per,
          setting(state, "per"),
        ),
      ),
    drawing: barsOverTime(
      rows.map((row) => ({
        label: row.narrative,
        period: row.period,
        value: row.per_10000_sentences ?? 0,
        description:
          `${row.narrative}, ${dated(row.period)}: ${decimal(row.per_10000_sentences ?? 0, 1)} per 10,000 ` +
          `(${counted(row.statements, "telling")} in ${counted(row.sentences, "sentence")})`,
        open: () => openNarratives(`${row.narrative}, ${dated(row.period)}`, [row], filters(during(row.period))),
      })),
    ),
    notes: [
      `A grey mark is a ${per} with speeches; a gap has none. Where there are few sentences, one telling makes a tall bar.` +
        (bySpeeches(speeches, "legislature").length > 1
          ? " Legislatures are pooled, so a change may only be a change in which of them speak: choose one above."
          : "") +
        (undated ? ` Left out: ${counted(undated, "speech", "speeches")} without a date.` : ""),
    ],
    columns: ["narrative_id", "narrative", "period", "statements", "sentences", "per_10000_sentences"],
    rows: rows.map((row) => ({ ...row, period: during(row.period).since })),
    queries: {
      commands: command(["narratives", "timeline", "--per", per, ...naming(followed)], filters()),
      sql: scoped(filters(), from(sqlFile("timeline", { per })), {
        ids: followed.map(({ narrative_id }) => narrative_id),
      }),
    },
  });
}

export function narrativesView() {
  const { told } = counts();
  if (!told.length) return absent("The most told narratives", NO_NARRATIVES);
  const words = state.words.toLowerCase().split(/\s+/);
  const found = told.filter(({ narrative }) => words.every((word) => narrative.toLowerCase().includes(word)));
  const box = searchBox(
    "Words",
    told.map(({ narrative }) => narrative),
    state.words,
    { class: "wide" },
  );
  const search = form("Search", [box], (typed) => setting(state, "words")(typed.trim()));
  if (!found.length)
    return [controls(search), el("p", { class: "notice", role: "status" }, `No narrative here has “${state.words}”.`)];
  return Promise.all([mostTold(found, search), overTime(found.slice(0, FOLLOWED))]);
}

import { rowChart } from "charts.js";
import { NO_NARRATIVES, counts, partialNotice } from "counting.js";
import { filters, redraw, setting, texts, within } from "data.js";
import { absent, controls, counted, el, form, link, matches, searchBox, whole } from "dom.js";
import { figure } from "figure.js";
import { command } from "queries.js";
import { show } from "quotations.js";
import { COUNT_COLUMNS, countRow, countsSql } from "view-narratives.js";

const state = { typed: "" };
const NARRATIVES_IN_EACH_ROLE = 8;

export function showEntity(label) {
  state.typed = label;
  if (location.hash === "#entities") redraw();
  else location.hash = "entities";
}

function roles(entity) {
  const playing = (role) => entity.narratives.filter((narrative) => narrative[role] === entity.label);
  const groups = [
    ["What it does", playing("agent")],
    ["What is done to it", playing("patient")],
  ].filter(([, all]) => all.length);
  const top = (all) => all.slice(0, NARRATIVES_IN_EACH_ROLE);
  const rows = [...new Set(groups.flatMap(([, all]) => top(all)))];
  return figure({
    name: "entity",
    title: `What is said of “${entity.label}”`,
    caption: "Its most told narratives, as agent and as patient. Select a row to read its quotations.",
    drawing: rowChart(
      groups.flatMap(([heading, all]) => [
        { heading: `${heading} (${top(all).length} of ${whole(all.length)})` },
        ...top(all).map(countRow),
      ]),
      { title: "Tellings", format: ",d" },
    ),
    notes: [partialNotice()],
    columns: COUNT_COLUMNS,
    rows,
    queries: {
      commands: command(["narratives", "--entity", entity.label, "--limit", 0], filters()),
      sql: countsSql(rows),
    },
  });
}

async function wordings(entity) {
  const { phrases, quotations } = await texts();
  const rows = phrases.filter(({ entity_id }) => entity_id === entity.id);
  if (!rows.length) return null;
  const open =
    ({ phrase, spelling }) =>
    () => {
      const found = within(
        quotations.filter((one) => one.agent_phrase === phrase || one.patient_phrase === phrase),
        filters(),
      );
      const summary = found.length
        ? `A sample of ${counted(found.length, "sentence")} with this phrase, within the filters.`
        : "This file holds a sample of quotations, and none within the filters has this phrase. In Postgres, the view “statements” has them all.";
      show(`“${spelling ?? phrase}”`, summary, found);
    };
  const unfiltered = { legislatures: [], parties: [], speaker_ids: [], stances: [] };
  return figure({
    name: "phrases",
    title: `The phrases that count as “${entity.label}”`,
    caption:
      "An entity gathers the phrases that seem to mean the same. Check that they do: select one to read it in use.",
    drawing: rowChart(
      rows.map((row) => ({
        label: row.spelling ?? row.phrase,
        value: row.mentions,
        text: counted(row.mentions, "mention"),
        open: open(row),
      })),
      { title: "Mentions as agent or patient", format: ",d" },
    ),
    notes: [
      `${rows.length} of ${counted(rows[0].phrases, "phrase")}. Mentions are counted in every statement of the workspace, whatever the filters.`,
    ],
    columns: ["entity_id", "phrase", "spelling", "mentions"],
    rows,
    queries: {
      commands: command(["entities", "show", entity.label], unfiltered),
      sql: `SELECT * FROM entity_phrases WHERE entity_id = ${entity.id} ORDER BY mentions DESC, phrase`,
    },
  });
}

export async function entitiesView() {
  const { entities } = counts();
  if (!entities.size) return absent("Entities", NO_NARRATIVES);
  const names = [...entities.keys()];
  const entity = entities.get(matches(names, state.typed)[0]);
  const search = controls(
    form("Show", [searchBox("Entity", names, state.typed)], setting(state, "typed")),
    el("span", { class: "note" }, "In most narratives:"),
    names.slice(0, 6).map((name) => link(name, () => showEntity(name), { "data-key": `entity ${name}` })),
  );
  if (!entity)
    return [
      search,
      el("p", { class: "notice", role: "status" }, `No entity in these narratives matches “${state.typed}”.`),
    ];
  return [search, await roles(entity), await wordings(entity)];
}

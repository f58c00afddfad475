import { NO_NARRATIVES, counts, partialNotice } from "counting.js";
import { chosen, filters, redraw } from "data.js";
import { absent, controls, counted, el, form, link, matches, searchBox, whole } from "dom.js";
import { isNarrow } from "drawing.js";
import { figure } from "figure.js";
import { layOut } from "layout.js";
import { network } from "network.js";
import { NEUTRAL, comparisons, partyColour, partyDash, significantLeans } from "parties.js";
import { command, cypher, from, scoped, sqlFile } from "queries.js";
import { openNarrative } from "quotations.js";
import { showEntity } from "view-entities.js";
import { shortestPaths, strongest } from "walks.js";

const TITLE = "Who does what to whom";
const EXPAND_BY = 6;
const MOST_EDGES = 120;

/** `entity` or `path` is what was typed. `expanded` has a label for each time that one was expanded. */
let asked = { expanded: [] };
let drawn = {};

function ask(question) {
  asked = { expanded: [], ...question };
  drawn = {};
  redraw();
}

/** The edges before any expansion, with what to say of them and the query that finds them. */
function opening({ told, entities }, find) {
  const [limits, size] = [filters(), isNarrow() ? 10 : 28];
  const typed = asked.path ?? (asked.entity ? [asked.entity] : []);
  const [first, last] = typed.map(find);
  const missing = typed.find((text) => !find(text));
  if (asked.path && missing === undefined) {
    const paths = shortestPaths(entities, first, last);
    if (paths.length) {
      const found = `${counted(paths[0].links.length, "step")} from ${first} to ${last}`;
      return {
        edges: [...new Set(paths.flatMap(({ links }) => links))],
        picked: [first, last],
        status:
          paths.length > 1 ? `The ${paths.length} best told shortest paths: ${found}.` : `The shortest path: ${found}.`,
        commands: command(["graph", "path", first, last], limits),
        cypher: cypher("path", limits, { source: first, target: last }),
      };
    }
  }
  const entity = asked.entity && entities.get(first);
  const failure =
    missing !== undefined
      ? `No entity in these narratives matches “${missing}”.`
      : asked.path &&
        `No chain of narratives leads from ${first} to ${last}. Paths run from agent to patient, so try the other way round.`;
  return {
    edges: entity ? entity.narratives.slice(0, Math.ceil(size * 0.6)) : strongest(told, entities, size),
    picked: entity ? [first] : [],
    status: failure,
    failed: Boolean(failure),
    isOverview: !entity,
    commands: command(["graph", "subgraph", ...(entity ? ["--entity", first] : []), "--limit", 0], limits),
    cypher: cypher("subgraph", limits, { entity_id: entity ? entity.id : null, limit: 1000000 }),
  };
}

function legend(edges) {
  const sides = [...new Set(edges.map((edge) => edge.leans_to))].filter(Boolean).sort();
  const plain = comparisons().length ? [{ label: "No significant party lean", colour: NEUTRAL, dash: [] }] : [];
  return [
    ...sides.map((side) => ({ label: `Leans ${side}`, colour: partyColour(side), dash: partyDash(side) })),
    ...plain,
  ];
}

function statusLine(start, entity, edges) {
  const showing = entity && entity.narratives.filter((narrative) => edges.includes(narrative)).length;
  return el(
    "p",
    { role: "status", class: start.failed ? "notice" : "note" },
    start.status,
    " ",
    entity && [
      el("b", {}, entity.label),
      `: ${showing} of its ${counted(entity.narratives.length, "narrative")} shown. `,
      edges.length >= MOST_EDGES && "The figure is full. ",
      link("Its phrases and narratives", () => showEntity(entity.label)),
      " · ",
    ],
    (entity || start.status) && link("Start again", () => ask({})),
  );
}

export async function graphView() {
  const { told, entities } = counts();
  if (!told.length) return absent(TITLE, NO_NARRATIVES);
  const names = [...entities.keys()];
  const start = opening({ told, entities }, (typed) => matches(names, typed)[0]);
  const shown = [...start.edges];
  for (const label of asked.expanded) {
    const unseen = entities.get(label)?.narratives.filter((narrative) => !shown.includes(narrative)) ?? [];
    shown.push(...unseen.slice(0, Math.min(EXPAND_BY, Math.max(0, MOST_EDGES - shown.length))));
  }
  const current = entities.get(asked.expanded.at(-1) ?? (start.picked.length === 1 && start.picked[0]));
  const leans = significantLeans();
  const edges = shown.map((narrative) => {
    const leans_to = leans.get(narrative.narrative_id);
    return {
      ...narrative,
      leans_to,
      colour: leans_to ? partyColour(leans_to) : NEUTRAL,
      dash: partyDash(leans_to),
      agent_degree: entities.get(narrative.agent).degree,
      patient_degree: entities.get(narrative.patient).degree,
      description: `${narrative.narrative}: ${counted(narrative.statements, "telling")}${leans_to ? `, leans ${leans_to}` : ""}`,
      open: () => openNarrative(narrative),
    };
  });
  const labels = [...new Set(shown.flatMap(({ agent, patient }) => [agent, patient]))];
  const nodes = labels.map((label) => ({
    label,
    key: `entity ${label}`,
    degree: entities.get(label).degree,
    isPicked: start.picked.includes(label) || label === current?.label,
    description: `${label}: degree ${whole(entities.get(label).degree)}. Show more of its narratives`,
    open: () => {
      asked.expanded.push(label);
      redraw();
    },
  }));
  const [context, content] = [
    JSON.stringify([chosen, isNarrow()]),
    shown.map(({ narrative_id }) => narrative_id).join(),
  ];
  if (drawn.content !== content || drawn.context !== context) {
    drawn = {
      context,
      content,
      places: await layOut(labels, shown, (drawn.context === context && drawn.places) || null),
    };
  }
  const pairs = comparisons().map(
    ({ party, versus, legislature }, _, all) =>
      `${party} with ${versus}${all.length > 1 && legislature ? ` (${legislature})` : ""}`,
  );
  return figure({
    name: "graph",
    title: TITLE,
    caption:
      "An arrow runs from who acts to what is acted on. Select an arrow to read its quotations, or a circle to add its neighbours.",
    controls: [
      controls(
        form("Find", [searchBox("Entity", names, asked.entity, { required: true })], (entity) => ask({ entity })),
        form(
          "Find path",
          ["From", "to"].map((label, n) => searchBox(label, names, asked.path?.[n], { required: true })),
          (...path) => ask({ path }),
        ),
      ),
      (current || start.status) && statusLine(start, current, shown),
    ],
    drawing: network(nodes, edges, drawn.places, legend(edges)),
    notes: [
      `${whole(shown.length)} of ${counted(told.length, "narrative")}` +
        (start.isOverview
          ? ". It starts with the most told in the graph’s main component (two verbs at most for a pair), and those that join them. "
          : ". ") +
        `Arrow width shows how often one is told, here up to ${counted(Math.max(...shown.map(({ statements }) => statements)), "time")}. ` +
        "Circle area shows degree: the narratives that an entity is in, drawn or not. Place has no meaning. " +
        (pairs.length
          ? `Colour compares ${pairs.join("; ")}, at a false discovery rate of 5%.`
          : "No parties can be compared here, so no arrow is coloured."),
      partialNotice(),
    ],
    columns: [
      "narrative_id",
      "agent",
      "verb",
      "patient",
      "statements",
      "speakers",
      "leans_to",
      "agent_degree",
      "patient_degree",
    ],
    rows: edges,
    queries: {
      ...start,
      sql: scoped(filters(), from(sqlFile("counts")), { ids: shown.map(({ narrative_id }) => narrative_id) }),
    },
  });
}

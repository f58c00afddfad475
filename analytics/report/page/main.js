// The masthead, the filters, and which view is shown.

import { bySpeeches, chosen, legislatures, redraw, report, setting, spoken, texts, total } from "data.js";
import { absent, choice, counted, dated, el, listed, present } from "dom.js";
import { pageWidth } from "drawing.js";
import { reportLimits } from "figure.js";
import { debatesView } from "view-debates.js";
import { entitiesView } from "view-entities.js";
import { graphView } from "view-graph.js";
import { narrativesView } from "view-narratives.js";
import { partiesView } from "view-parties.js";
import { qualityView } from "view-quality.js";
import { sentimentView } from "view-sentiment.js";

const VIEWS = [
  ["graph", "Graph", graphView],
  ["narratives", "Narratives", narrativesView],
  ["parties", "Parties", partiesView],
  ["sentiment", "Sentiment", sentimentView],
  ["entities", "Entities", entitiesView],
  ["quality", "Discourse quality", qualityView],
  ["debates", "Debates", debatesView],
];
const [main, nav] = [document.querySelector("main"), document.getElementById("views")];

function masthead() {
  const days = spoken
    .map(({ date }) => date)
    .filter(Boolean)
    .sort();
  const span = (length) => [...new Set([days[0], days.at(-1)].map((day) => dated(day.slice(0, length))))];
  const where = legislatures.length > 3 ? `${legislatures.length} legislatures` : listed(legislatures);
  const title = present([where || "Speeches", days.length && span(4).join("–")]).join(", ");
  document.title = `${title} · Hustings explorer`;
  document.getElementById("title").textContent = title;
  document.getElementById("corpus").textContent = present([
    `${counted(total(spoken, "speeches"), "speech", "speeches")}, not counting the chair’s`,
    counted(total(spoken, "sentences"), "sentence"),
    counted(report.narratives_in_all, "narrative"),
    days.length && span(10).join(" to "),
    reportLimits().length && `Limited to: ${reportLimits().join(", ")}`,
  ]).join(" · ");
  document.getElementById("citation").textContent = `Source: ${report.citation}.`;
  nav.append(...VIEWS.map(([name, label]) => el("a", { href: `#${name}` }, label)));
}

/** Parties of one name in several legislatures are counted together, so their option says where they are. */
function withLegislatures(party) {
  const homes = bySpeeches(
    spoken.filter((row) => row.party === party),
    "legislature",
  );
  return [party, chosen.legislature === null && homes.length > 1 ? `${party} (${listed(homes)})` : party];
}

function filterControls() {
  const partiesIn = (name) =>
    bySpeeches(
      spoken.filter(({ legislature }) => [null, legislature].includes(name)),
      "party",
    );
  const filter = (label, options, name, change = setting(chosen, name)) =>
    (options.length > 1 || chosen[name] !== null) && choice(label, [[null, "All"], ...options], chosen[name], change);
  const named = (names) => names.map((name) => [name, name]);
  return present([
    filter("Legislature", named(legislatures), "legislature", (legislature) => {
      if (!partiesIn(legislature).includes(chosen.party)) chosen.party = null;
      setting(chosen, "legislature")(legislature);
    }),
    filter("Party", partiesIn(chosen.legislature).map(withLegislatures), "party"),
    filter(
      "Period",
      report.periods.map(({ label }, index) => [index, dated(label)]),
      "period",
    ),
  ]);
}

let [latest, drawnWidth, resizing] = [0, 0, 0];

async function drawView() {
  const turn = ++latest;
  const [name, , view] = VIEWS.find(([one]) => `#${one}` === location.hash) ?? VIEWS[0];
  main.ariaBusy = "true";
  drawnWidth = pageWidth();
  let content;
  try {
    content = await view();
  } catch (error) {
    // The last view must not stay on screen under filters that it does not obey.
    content = absent("This view could not be drawn", String(error));
    reportError(error);
  }
  if (turn !== latest) return;
  const focused = document.activeElement;
  for (const tab of nav.children) tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  document.getElementById("filters").replaceChildren(...filterControls());
  main.replaceChildren(...present([content]));
  if (!focused.isConnected) {
    const again = [...document.querySelectorAll("[data-key]")].find(
      ({ dataset }) => dataset.key === focused.dataset.key,
    );
    (again ?? nav.querySelector("[aria-current]")).focus({ preventScroll: true });
  }
  main.dataset.view = name;
  main.ariaBusy = "false";
}

masthead();
document.addEventListener("redraw", drawView);
addEventListener("hashchange", redraw);
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => pageWidth() !== drawnWidth && redraw(), 150);
});
await drawView();
setTimeout(texts, 300);

// The panel that shows the sentences behind an edge, a bar or a row.

import { filters, legislatures, narratives, texts, total, within } from "data.js";
import { counted, dated, el, link, present, whole } from "dom.js";
import { downloadCsv } from "figure.js";
import { partyColour } from "parties.js";
import { command } from "queries.js";

const ROLES = ["agent", "verb", "patient"];
const AT_ONCE = 40;
const dialog = document.getElementById("quotations");
dialog.addEventListener("click", (event) => {
  if (event.target === dialog && event.offsetX < 0) dialog.close();
});

/** Offsets count characters, as Postgres does, where JavaScript counts halves of emoji. */
function marked({ text, marks }) {
  if (!marks) return text;
  const characters = [...text];
  const cuts = [...new Set([0, ...marks.filter((mark) => mark !== null), characters.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const [start, words] = [cuts[index], characters.slice(cuts[index], end).join("")];
    const covers = (n) => marks[2 * n] !== null && marks[2 * n] <= start && end <= marks[2 * n + 1];
    const role = ROLES[[1, 0, 2].find(covers)];
    return role ? el("mark", { class: role, title: role }, words) : words;
  });
}

function blockquote(quotation) {
  const { about, speaker, party, date, legislature, stance, speech_id } = quotation;
  const facts = present([
    el("b", {}, el("bdi", {}, speaker ?? "Unnamed speaker")),
    party && el("bdi", {}, el("span", { class: "swatch", style: `background: ${partyColour(party)}` }), party),
    date ? dated(date) : "no date",
    legislatures.length > 1 && legislature && el("bdi", {}, legislature),
    stance !== "stated" && stance && `stance: ${stance}`,
    `speech ${speech_id}`,
  ]);
  return el(
    "blockquote",
    {},
    about && el("p", { class: "about" }, about),
    el("p", { class: "words" }, marked(quotation)),
    el("p", { class: "source" }, facts.flatMap((fact) => [" · ", fact]).slice(1)),
  );
}

/** `summary` must say whether `quotations` are all there are. */
export function show(title, summary, quotations, commandLine) {
  const list = el("div");
  const more = el("button", { onclick: extend }, "Show more");
  function extend() {
    list.append(...quotations.slice(list.children.length, list.children.length + AT_ONCE).map(blockquote));
    more.hidden = list.children.length === quotations.length;
  }
  extend();
  const columns = ["about", "date", "legislature", "speaker", "party", "speech_id", "text"];
  const rows = quotations.map((quotation) => ({ about: title, ...quotation }));
  dialog.replaceChildren(
    ...present([
      el(
        "div",
        { class: "top" },
        el("h3", { id: "quotations-title" }, title),
        el("button", { onclick: () => dialog.close() }, "Close"),
      ),
      el("p", { class: "summary" }, summary),
      quotations[0]?.marks &&
        el(
          "p",
          { class: "note" },
          "Marked: ",
          ROLES.map((role) => [el("mark", { class: role }, role), " "]),
        ),
      list,
      more,
      quotations.length &&
        el(
          "div",
          { class: "tools" },
          link("Quotations (CSV)", () => downloadCsv("quotations", columns, rows)),
        ),
      commandLine && el("pre", { class: "command" }, commandLine),
    ]),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}

function completeness(shown, statements) {
  if (shown === statements) return `${counted(shown, "telling")}: all there are within the filters, oldest first.`;
  if (!shown)
    return `This file holds a sample of quotations, and none of ${statements ? `these ${whole(statements)}` : "these"}. The command below gives them.`;
  const part = statements ? `${whole(shown)} of ${counted(statements, "telling")}` : counted(shown, "telling");
  return `A sample of ${part}, drawn by lot within each party and period, so not in proportion. The command below gives them all.`;
}

/** Each of `told` has a `narrative_id`, and its number of `statements` within `limits` if that is known. */
export async function openNarratives(title, told, limits = filters()) {
  const ids = told.map(({ narrative_id }) => narrative_id);
  const found = within(
    (await texts()).quotations.filter(({ narrative_id }) => ids.includes(narrative_id)),
    limits,
  );
  const about = ({ narrative_id }) => narratives.get(narrative_id).narrative;
  const labelled =
    ids.length === 1
      ? found
      : ids
          .flatMap((id) => found.filter((one) => one.narrative_id === id))
          .map((one) => ({ ...one, about: about(one) }));
  const words = ["narratives", "examples", ...ids.flatMap((id) => ["--narrative", id]), "--examples", 1000000];
  const summary = completeness(found.length, total(told, "statements") || null);
  show(title, summary, labelled, command(words, limits));
}

export const openNarrative = (narrative) => openNarratives(narrative.narrative, [narrative]);

// Sums of tellings under the page's filters. Tests and intervals are never worked out here: they come with the file.

import { admits, chosen, filters, narratives, report, spoken, tellings, total, within } from "data.js";
import { compare, counted, whole } from "dom.js";

function eachTelling(limits, visit) {
  const { narrative_id, legislature, party, date } = tellings;
  for (let index = 0; index < narrative_id.length; index++) {
    if (admits(limits, legislature[index], party[index], date[index])) visit(narrative_id[index], index);
  }
}

function count(limits) {
  const sums = new Map();
  eachTelling(limits, (id, index) => {
    if (!sums.has(id)) sums.set(id, { statements: 0, speakers: new Set(), scored: 0, sentiment: 0 });
    const sum = sums.get(id);
    sum.statements++;
    if (tellings.speaker_id[index] !== null) sum.speakers.add(tellings.speaker_id[index]);
    if (tellings.sentiment[index] !== null) sum.scored++;
    sum.sentiment += tellings.sentiment[index] ?? 0;
  });
  const rows = [...sums].map(([id, { statements, speakers, scored, sentiment }]) => ({
    ...narratives.get(id),
    statements,
    speakers: speakers.size,
    sentiment: scored ? sentiment / scored / 10000 : null,
  }));
  return rows.sort(
    (a, b) => b.statements - a.statements || b.speakers - a.speakers || compare(a.narrative, b.narrative),
  );
}

/** Each entity's narratives, by label, from the entity with the most down. One that acts on itself counts twice. */
function degrees(told) {
  const entities = new Map();
  for (const narrative of told) {
    for (const end of ["agent", "patient"]) {
      const label = narrative[end];
      if (!entities.has(label)) entities.set(label, { label, id: narrative[`${end}_id`], degree: 0, narratives: [] });
      const entity = entities.get(label);
      entity.degree++;
      if (entity.narratives.at(-1) !== narrative) entity.narratives.push(narrative);
    }
  }
  return new Map([...entities].sort((a, b) => b[1].degree - a[1].degree));
}

let latest = {};

/** The narratives and entities under the page's filters, in the order of `hustings narratives`. */
export function counts() {
  const key = JSON.stringify(chosen);
  if (latest.key !== key) {
    const told = count(filters());
    latest = { key, told, entities: degrees(told) };
  }
  return latest;
}

const DATE_LENGTHS = { year: 4, month: 7, day: 10 };

/** A row for each of the narratives and each year, month or day that has speeches. */
export function timeline(followed, per) {
  const step = (date) => date.slice(0, DATE_LENGTHS[per]);
  const told = new Map(followed.map(({ narrative_id }) => [narrative_id, new Map()]));
  eachTelling(filters(), (id, index) => {
    const [steps, date] = [told.get(id), tellings.date[index]];
    if (steps && date) steps.set(step(date), (steps.get(step(date)) ?? 0) + 1);
  });
  const steps = [
    ...Map.groupBy(
      within(spoken, filters()).filter((row) => row.date),
      (row) => step(row.date),
    ),
  ]
    .map(([period, rows]) => ({ period, sentences: total(rows, "sentences") }))
    .sort((a, b) => compare(a.period, b.period));
  return followed.flatMap(({ narrative_id, narrative }) =>
    steps.map(({ period, sentences }) => {
      const statements = told.get(narrative_id).get(period) ?? 0;
      const per_10000_sentences = sentences ? (10000 * statements) / sentences : null;
      return { narrative_id, narrative, period, statements, sentences, per_10000_sentences };
    }),
  );
}

/** What a view must say when the file holds only the most told narratives. */
export function partialNotice() {
  return (
    report.most_left_out > 0 &&
    `This file holds ${whole(narratives.size)} of ${whole(report.narratives_in_all)} narratives: the most told, and ` +
      `the most partisan. Their counts are complete. The rest, with at most ${counted(report.most_left_out, "telling")} ` +
      "each, are missing from rankings, degrees and paths here. The commands have them all."
  );
}

export const NO_NARRATIVES =
  "No narrative is told in these speeches. A narrative is an agent, verb and patient that recurs, which takes " +
  "some hundreds of speeches. Try wider filters; in Postgres, the view “statements” has all that is said.";

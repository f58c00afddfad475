// The report's contents, and the filters that the reader has set.

async function inflate(id) {
  const binary = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function unpack(table) {
  const expanded = (column) => (column.codes ? column.codes.map((code) => column.values[code]) : column);
  return Object.fromEntries(Object.entries(table).map(([name, column]) => [name, expanded(column)]));
}

function records(table) {
  const columns = Object.entries(unpack(table));
  return columns[0][1].map((_, index) => {
    const record = {};
    for (const [name, values] of columns) record[name] = values[index];
    return record;
  });
}

export const report = await inflate("figures-data");
export const tellings = unpack(report.tellings);
export const spoken = records(report.spoken);
export const narratives = new Map(records(report.narratives).map((narrative) => [narrative.narrative_id, narrative]));

let unpackedTexts;

/** Quotations and discourse quality. They are most of the file, and the first view does not wait for them. */
export function texts() {
  unpackedTexts ??= inflate("texts-data").then((data) => {
    for (const name of ["quotations", "phrases", "shares", "evidence"]) data[name] = records(data[name]);
    return data;
  });
  return unpackedTexts;
}

/** `period` is an index into `report.periods`. Null means all. */
export const chosen = { legislature: null, party: null, period: null };

/** The report's own filters, narrowed by the page's and then by `more`. They have the fields of `Filters`. */
export function filters(more = {}) {
  const { since, until } = report.periods[chosen.period] ?? report.filters;
  const base = {
    ...report.filters,
    since,
    until,
    ...(chosen.legislature !== null && { legislatures: [chosen.legislature] }),
    ...(chosen.party !== null && { parties: [chosen.party] }),
  };
  return {
    ...base,
    ...more,
    since: [base.since, more.since].filter(Boolean).sort().at(-1) ?? null,
    until: [base.until, more.until].filter(Boolean).sort().at(0) ?? null,
  };
}

/** The bounds of a year, month or day such as 2002-10, as fields for `filters`. */
export function during(step) {
  const [year, month, day] = step.split("-");
  const last = new Date(Date.UTC(year, month ?? 12, 0)).getUTCDate();
  return { since: `${year}-${month ?? "01"}-${day ?? "01"}`, until: `${year}-${month ?? 12}-${day ?? last}` };
}

export function admits({ legislatures, parties, since, until }, legislature, party, date) {
  return (
    (!legislatures.length || legislatures.includes(legislature)) &&
    (!parties.length || parties.includes(party)) &&
    (!since || (date !== null && date >= since)) &&
    (!until || (date !== null && date <= until))
  );
}

export const within = (rows, limits) => rows.filter((row) => admits(limits, row.legislature, row.party, row.date));

export function total(rows, field) {
  return rows.reduce((sum, row) => sum + row[field], 0);
}

/** The values of `field`, from the one with the most speeches down. */
export function bySpeeches(rows, field) {
  const groups = [...Map.groupBy(rows, (row) => row[field])].filter(([value]) => value !== null);
  return groups.sort((a, b) => total(b[1], "speeches") - total(a[1], "speeches")).map(([value]) => value);
}

export const legislatures = bySpeeches(spoken, "legislature");

export const redraw = () => document.dispatchEvent(new Event("redraw"));

/** A handler that stores a control's value in `state` and draws the view again. */
export const setting = (state, name) => (value) => {
  state[name] = value;
  redraw();
};
